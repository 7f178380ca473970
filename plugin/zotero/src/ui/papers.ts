// Draws a paper and its quotes, as every view shows them.

import { authorYear, type Excerpt, type Language, sourceWithPage } from "../../../shared/display";
import type { Candidate, Item, Move } from "../../../shared/generated/api";
import { openLink, selectItems, shortNameOf, type WithItem } from "../library";
import { text } from "../strings";
import { button, type Content, element } from "./dom";

export const ZOTERO_LANGUAGE: Language = {
  authors: (first, second, count) => text("authors", { count, first, second }),
  noYear: "",
};

export function paperList(document: Document, cards: HTMLElement[]): HTMLElement {
  return element(document, "ol", { className: "citecue-papers" }, ...cards);
}

export function paperCard(
  document: Document,
  { record, item }: WithItem<Item>,
  quotes: Excerpt[],
  ...controls: Content[]
) {
  const title = button(document, "citecue-title", () => selectItems([item]), record.title || text("untitled"));
  const byline = element(document, "span", { className: "citecue-byline" }, bylineOf(record));
  const warning = record.retracted && element(document, "strong", {}, text("retracted"));
  const heading = element(document, "div", { className: "citecue-heading" }, title, byline, warning);
  const top = element(document, "div", { className: "citecue-top" }, heading, ...controls);
  const shown = quotes.filter(({ kind }) => kind !== "title").map((quote) => quoted(document, quote));
  return element(document, "li", {}, top, ...shown);
}

/** Says what a work's first quote does for the claim, and where that quote is. */
export function verdictLine(document: Document, { verdict, evidence: [quote] }: Candidate): HTMLElement | string {
  if (!verdict) return "";
  const words = element(document, "strong", {}, text(`verdict-${verdict}`));
  const line = element(document, "div", { className: "citecue-verdict" }, words, quote && ` · ${sourceWords(quote)}`);
  line.dataset.verdict = verdict;
  return line;
}

export function moveName(move: Move | null): string {
  return text(`move-${move ?? "untagged"}`);
}

function bylineOf(record: Item): string {
  return [authorYear(record, ZOTERO_LANGUAGE), record.distinction].filter(Boolean).join(", ");
}

export function quoted(document: Document, quote: Excerpt): HTMLElement {
  const label = quote.move && element(document, "span", { className: "citecue-move" }, moveName(quote.move));
  const [before, mark, after] = quote.marked ?? [quote.text];
  const words = [before, mark && element(document, "mark", {}, mark), after];
  const made = element(document, "blockquote", {}, label, ...words, " ", source(document, quote));
  made.dataset.move = quote.move ?? "";
  return made;
}

function source(document: Document, quote: Excerpt): Content {
  const { kind, link } = quote;
  if (!kind || (kind === "abstract" && !link && !quote.page)) return null;
  const words = sourceWords(quote);
  if (!link?.startsWith("zotero://open-pdf/")) return element(document, "span", { className: "citecue-source" }, words);
  return button(document, "citecue-source", () => openLink(link), words);
}

/** Returns where a quote is from, in Zotero's language. If only the backend can name that, its English is used. */
function sourceWords(quote: Excerpt): string {
  const { kind, page, cited_by, verbatim } = quote;
  const name = cited_by ? shortNameOf(cited_by) : "";
  if (kind === "manuscript" || (kind === "citation" && !name)) return sourceWithPage(quote);
  const words = text(`source-${kind}`, { page: page ?? 0, name });
  return verbatim === false ? `${words} ${text("altered")}` : words;
}
