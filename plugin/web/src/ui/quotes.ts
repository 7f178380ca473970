// Draws a paper's sentences, with their moves and sources.

import { capitalised, type Excerpt, sourceWithPage } from "../../../shared/display";
import { element } from "../../../shared/element";
import type { Move } from "../../../shared/generated/api";
import { fileLink } from "./file-link";

export function moveName(move: Move | null): string {
  return move ? capitalised(move) : "Not tagged yet";
}

/** Gives a node the colour of a move, and returns it. */
export function inColourOf(move: Move | null, node: HTMLElement): HTMLElement {
  node.dataset.move = move ?? "";
  return node;
}

export function moveBadge(move: Move | null): HTMLElement {
  return inColourOf(move, element("span", { className: "move" }, moveName(move)));
}

/** Draws a sentence of an abstract with its move before it, and any sentence of a file with its source after it. */
export function quoted(excerpt: Excerpt): HTMLElement {
  const { text, marked, move, kind = "abstract", link } = excerpt;
  const source = sourceWithPage(excerpt);
  const title = "The citation of this work";
  const [before = text, mark = "", after = ""] = marked ?? [];
  const words = [before, mark && element("strong", { className: "cites", title }, mark), after];
  const badge = kind === "abstract" ? moveBadge(move) : "";
  if (badge && !link && !excerpt.page) return element("p", { className: "sentence" }, badge, ...words);
  const origin = link ? fileLink(link, source) : source;
  return element("p", { className: "sentence" }, badge, ...words, " ", element("cite", {}, origin));
}

/** Draws a sentence as `quoted` does, and adds the move of a full text's sentence and any CoreSC label. */
export function quotedWithLabels(excerpt: Excerpt): HTMLElement {
  const line = quoted(excerpt);
  if (excerpt.kind === "body" && excerpt.move) line.prepend(moveBadge(excerpt.move));
  line.append(...corescLabel(excerpt));
  return line;
}

/** Draws the CoreSC label, if there is one. It names its scheme, because four of the labels are also moves. */
export function corescLabel({ coresc }: Excerpt): HTMLElement[] {
  return coresc ? [element("span", { className: "coresc" }, `CoreSC: ${coresc}`)] : [];
}
