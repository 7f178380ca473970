// Draws a paper's sentences, with their moves and sources.

import { type Excerpt, sourceWithPage } from "../../../shared/display";
import { element } from "../../../shared/element";
import type { Item } from "../../../shared/generated/api";
import { fileLink } from "./file-link";
import { moveBadge, moveCorrector, secondMove } from "./moves";

/** Draws a sentence of an abstract with its move before it, and one from anywhere else with its source after it. */
export function quoted(excerpt: Excerpt): HTMLElement {
  return sentence(excerpt, isOfAbstract(excerpt) ? [moveBadge(excerpt.move), ...secondMove(excerpt)] : []);
}

/** Draws a paper's sentence with all its labels. Its move can be corrected, in an abstract or in a full text. */
export function correctable(excerpt: Excerpt, paper: Item): HTMLElement {
  if (excerpt.kind === "title") return element("p", { className: "byline" }, "Found by its title.");
  const hasMove = excerpt.move && (isOfAbstract(excerpt) || excerpt.kind === "body");
  const line = hasMove ? sentence(excerpt, [moveCorrector(excerpt, paper)]) : quoted(excerpt);
  line.append(...corescLabel(excerpt));
  return line;
}

function isOfAbstract({ kind = "abstract" }: Excerpt) {
  return kind === "abstract";
}

function sentence(excerpt: Excerpt, moves: HTMLElement[]) {
  const { text, marked, link } = excerpt;
  const source = sourceWithPage(excerpt);
  const title = "The citation of this work";
  const [before = text, mark = "", after = ""] = marked ?? [];
  const words = [before, mark && element("strong", { className: "cites", title }, mark), after];
  const line = element("p", { className: "sentence" }, ...moves, ...words);
  // A sentence that names no source is from the paper's own abstract.
  if (link || (source && source !== "abstract"))
    line.append(" ", element("cite", {}, link ? fileLink(link, source) : source));
  return line;
}

/** Draws the CoreSC label, if there is one. It names its scheme, because four of the labels are also moves. */
export function corescLabel({ coresc }: Excerpt): HTMLElement[] {
  return coresc ? [element("span", { className: "coresc" }, `CoreSC: ${coresc}`)] : [];
}
