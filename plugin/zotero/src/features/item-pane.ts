// Adds the item pane's section, with the structured abstract, the paper's place among citations, and similar papers.

import type { Item, Quote, Sentence } from "../../../shared/generated/api";
import type { Backend } from "../backend/monitor";
import { removeSectionButtons } from "../internals";
import { backendId, isIndexed, type WithItem, withZoteroItems } from "../library";
import type { Lifetime } from "../lifetime";
import type { Plugin } from "../plugin";
import { changeSetting, setting } from "../settings";
import { text } from "../strings";
import { AnswerView } from "../ui/answer-view";
import { type Content, element, fill, fold, remark } from "../ui/dom";
import { moveLabel } from "../ui/move-label";
import { paperCard, paperList } from "../ui/papers";
import { statusLine } from "../ui/status";
import { filingList, proposalsFor } from "./filing";

const QUOTES = 2;
const FIRST_PAPERS = 5;

type Listed = WithItem<Item & { sentences?: Quote[] }>;

export function addItemPane({ id, icon, backend, lifetime }: Plugin): void {
  const sections = new WeakMap<HTMLElement, { itemID: number; lifetime: Lifetime }>();
  const discard = (body: HTMLElement) => {
    sections.get(body)?.lifetime.end();
    sections.delete(body);
  };
  Zotero.ItemPaneManager.registerSection({
    paneID: "citecue",
    pluginID: id,
    header: { l10nID: "citecue-section", icon },
    sidenav: { l10nID: "citecue-sidenav", icon },
    onItemChange: ({ item, setEnabled }) => setEnabled(isIndexed(item)),
    // Zotero does not render again when it comes back to the last item shown, so only here is the old one discarded.
    onRender({ item, body }) {
      if (sections.get(body)?.itemID === item.id) return;
      discard(body);
      const section = { itemID: item.id, lifetime: lifetime.child() };
      sections.set(body, section);
      showPaper(body, item, backend, section.lifetime);
    },
    onDestroy: ({ body }) => discard(body),
  });
  lifetime.defer(() => {
    for (const window of Zotero.getMainWindows()) removeSectionButtons(window, "citecue-sidenav");
  });
}

function showPaper(body: HTMLElement, item: ZoteroItem, backend: Backend, lifetime: Lifetime): void {
  const [document, id] = [body.ownerDocument, backendId(item)];
  const unfolded = new Set<string>();
  const group = (name: string, papers: Listed[]) =>
    papers.length > 0 &&
    part(document, name, text(name, { count: papers.length }), ...listed(document, backend, name, papers, unfolded));
  const answers = new AnswerView(document, backend, lifetime, {
    pauseMs: 50, // An arrow key held down in the list asks nothing.
    ask: () => describe(backend, item),
    draw: ({ sentences, isFromPdf, proposals, cites, citedBy, similar }) => [
      part(
        document,
        "abstract",
        text("abstract"),
        ...sentences.map((sentence) => taggedSentence(document, backend, id, sentence)),
        !sentences.length && remark(document, text("no-abstract")),
        isFromPdf && remark(document, text("abstract-from-pdf")),
      ),
      proposals.length > 0 && part(document, "filing", text("filing-title"), filingList(document, item, proposals)),
      group("similar", similar),
      group("cites", cites),
      group("cited-by", citedBy),
    ],
  });
  const section = element(document, "div", { className: "citecue citecue-section" });
  fill(section, statusLine(document, backend, lifetime), answers.element);
  body.append(section);
  lifetime.defer(() => section.remove());
  answers.refresh();
}

async function describe(backend: Backend, item: ZoteroItem) {
  const id = backendId(item);
  const [paper, similar] = await Promise.all([backend.call(`items/${id}`), backend.call("similar", { item: id })]);
  return {
    sentences: paper.sentences,
    isFromPdf: paper.abstract_from_pdf,
    proposals: await proposalsFor(backend, item),
    cites: await withZoteroItems(paper.cites),
    citedBy: await withZoteroItems(paper.cited_by),
    similar: await withZoteroItems(similar.results),
  };
}

/** Returns a part of the section. Once it is folded it stays so for every item, as Zotero's own sections do. */
function part(document: Document, name: string, heading: string, ...contents: Content[]): HTMLElement {
  const folded = () => setting("folded").split(",").filter(Boolean);
  const onToggle = (isOpen: boolean) =>
    changeSetting("folded", [...folded().filter((other) => other !== name), ...(isOpen ? [] : [name])].join());
  const made = fold(document, heading, { isOpen: !folded().includes(name), onToggle }, ...contents);
  made.classList.add(`citecue-${name}`);
  return made;
}

/** Returns the first papers, with the rest folded under them. `unfolded` names the lists that show them all. */
function listed(
  document: Document,
  backend: Backend,
  name: string,
  papers: Listed[],
  unfolded: Set<string>,
): Content[] {
  const cards = papers.map((paper) =>
    paperCard(document, backend, paper, paper.record.sentences?.slice(0, QUOTES) ?? []),
  );
  const rest = cards.splice(FIRST_PAPERS);
  const onToggle = (isOpen: boolean) => (isOpen ? unfolded.add(name) : unfolded.delete(name));
  const more = text("more-papers", { count: rest.length });
  return [
    paperList(document, cards),
    rest.length > 0 && fold(document, more, { isOpen: unfolded.has(name), onToggle }, paperList(document, rest)),
  ];
}

function taggedSentence(document: Document, backend: Backend, id: string, sentence: Sentence): HTMLElement {
  const label = moveLabel(document, backend, id, sentence);
  const finer =
    sentence.coresc && element(document, "span", { className: "citecue-source" }, ` CoreSC: ${sentence.coresc}`);
  const paragraph = element(document, "p", { className: "citecue-sentence" }, label, sentence.text, finer);
  paragraph.dataset.move = sentence.move ?? "";
  return paragraph;
}
