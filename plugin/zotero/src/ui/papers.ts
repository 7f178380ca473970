// Draws a paper and its quotes, as every view shows them.

import { authorYear, type Excerpt, type Language, sourceWithPage } from "../../../shared/display";
import type { Candidate, Item } from "../../../shared/generated/api";
import type { Backend } from "../backend/monitor";
import { selectItems, shortNameOf, type WithItem } from "../library";
import { isFileLink, openSource } from "../source";
import { text } from "../strings";
import { errorMessage } from "./answer-view";
import { button, type Content, element } from "./dom";
import { moveLabel } from "./move-label";
import { announce } from "./panel";

export const ZOTERO_LANGUAGE: Language = {
  authors: (first, second, count) => text("authors", { count, first, second }),
  noYear: "",
};

export function paperList(document: Document, cards: HTMLElement[]): HTMLElement {
  return element(document, "ol", { className: "citecue-papers" }, ...cards);
}

export function paperCard(
  document: Document,
  backend: Backend,
  { record, item }: WithItem<Item>,
  quotes: Excerpt[],
  ...controls: Content[]
): HTMLElement {
  const heading = paperHeading(document, record, () => selectItems([item]));
  const top = element(document, "div", { className: "citecue-top" }, heading, ...controls);
  return element(document, "li", {}, top, ...ownQuotes(document, backend, record, quotes));
}

export function paperHeading(document: Document, record: Item, onTitle: () => void): HTMLElement {
  const title = button(document, "citecue-title", onTitle, record.title || text("untitled"));
  const byline = element(document, "span", { className: "citecue-byline" }, bylineOf(record));
  const warning = record.retracted && element(document, "strong", {}, text("retracted"));
  return element(document, "div", { className: "citecue-heading" }, title, byline, warning);
}

/** Returns a paper's quotes, whose moves can be corrected. Its title is on show already. */
export function ownQuotes(document: Document, backend: Backend, { id }: Item, quotes: Excerpt[]): HTMLElement[] {
  return quotes
    .filter(({ kind }) => kind !== "title")
    .map((quote) => quoted(document, quote, quote.move && moveLabel(document, backend, id, quote)));
}

/** Says what a work's first quote does for the claim, and where that quote is. */
export function verdictLine(document: Document, { verdict, evidence: [quote] }: Candidate): Content {
  if (!verdict) return null;
  const words = element(document, "strong", {}, text(`verdict-${verdict}`));
  const place = quote ? [" · ", source(document, quote)] : [];
  const line = element(document, "div", { className: "citecue-verdict" }, words, ...place);
  line.dataset.verdict = verdict;
  return line;
}

function bylineOf(record: Item): string {
  return [authorYear(record, ZOTERO_LANGUAGE), record.distinction].filter(Boolean).join(", ");
}

export function quoted(document: Document, quote: Excerpt, label?: Content): HTMLElement {
  const [before, mark, after] = quote.marked ?? [quote.text];
  const words = [before, mark && element(document, "mark", {}, mark), after];
  const isFromRecord = !quote.kind || (quote.kind === "abstract" && !quote.link && !quote.page);
  const made = element(document, "blockquote", {}, label, ...words, " ", !isFromRecord && source(document, quote));
  made.dataset.move = quote.move ?? "";
  return made;
}

function source(document: Document, quote: Excerpt): HTMLElement {
  const [link, words] = [quote.link ?? "", sourceWords(quote)];
  if (!isFileLink(link)) return element(document, "span", { className: "citecue-source" }, words);
  const open = () =>
    openSource(link, quote.text).then(
      (isThere) => isThere || announce(text("source-gone")),
      (error) => announce(errorMessage(error)),
    );
  return button(document, "citecue-source", open, words);
}

/** Returns where a quote is from, in Zotero's language. If only the backend can name that, its English is used. */
function sourceWords(quote: Excerpt): string {
  const { kind, page, printed_page, cited_by, verbatim } = quote;
  const name = cited_by ? shortNameOf(cited_by) : "";
  if (kind === "manuscript" || (kind === "citation" && !name)) return sourceWithPage(quote);
  const words = text(`source-${kind}`, { page: printed_page ?? String(page ?? "none"), name });
  return verbatim === false ? `${words} ${text("altered")}` : words;
}
