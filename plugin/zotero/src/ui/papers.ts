// A paper and its quotes, as every view shows them.

import type { Item, Move, Quote } from "../backend/replies";
import { type Found, openLink, selectItems } from "../library";
import { text } from "../strings";
import { button, type Content, element } from "./dom";

export function paperList(document: Document, cards: HTMLElement[]): HTMLElement {
  return element(document, "ol", { className: "citecue-papers" }, ...cards);
}

export function paperCard(document: Document, { record, item }: Found<Item>, quotes: Quote[], ...controls: Content[]) {
  const title = button(document, "citecue-title", () => selectItems([item]), record.title || text("untitled"));
  const byline = element(document, "span", { className: "citecue-byline" }, authorsAndYear(record));
  const warning = record.retracted && element(document, "strong", {}, text("retracted"));
  const heading = element(document, "div", { className: "citecue-heading" }, title, byline, warning);
  const top = element(document, "div", { className: "citecue-top" }, heading, ...controls);
  const shown = quotes.filter(({ kind }) => kind !== "title").map((quote) => quoted(document, quote));
  return element(document, "li", {}, top, ...shown);
}

export function moveName(move: Move | null): string {
  return text(`move-${move ?? "untagged"}`);
}

function authorsAndYear({ authors, year, distinction }: Item): string {
  const [first, second] = authors.map((name) => name.split(",")[0] ?? name);
  const names = first && text("authors", { count: authors.length, first, second: second ?? "" });
  return [[names, year].filter(Boolean).join(" "), distinction].filter(Boolean).join(", ");
}

function quoted(document: Document, quote: Quote): HTMLElement {
  const label = quote.move && element(document, "span", { className: "citecue-move" }, moveName(quote.move));
  const [before, mark, after] = quote.marked ?? [quote.text];
  const words = [before, mark && element(document, "mark", {}, mark), after];
  const caveat =
    quote.verbatim === false && element(document, "span", { className: "citecue-source" }, " ", text("altered"));
  const made = element(document, "blockquote", {}, label, ...words, " ", source(document, quote), caveat);
  made.dataset.move = quote.move ?? "";
  return made;
}

function source(document: Document, { kind, page, link, source }: Quote): Content {
  if (!kind || kind === "abstract") return null;
  // The backend words a source in English. Of that, only who or what cites the paper has no field of its own.
  const name = source?.replace(/^as cited (by|in) |, not word for word$/g, "") ?? "";
  const words = text(`source-${kind}`, { page: page ?? 0, name });
  if (!link?.startsWith("zotero://open-pdf/")) return element(document, "span", { className: "citecue-source" }, words);
  return button(document, "citecue-source", () => openLink(link), words);
}
