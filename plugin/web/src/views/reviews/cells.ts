// Draws what a cell holds, so that the paper's sentence is never taken for the user's words.

import { sourceWithPage } from "../../../../shared/display";
import { element } from "../../../../shared/element";
import type { Quote, ReviewCell } from "../../../../shared/generated/api";
import { fileLink } from "../../ui/file-link";

/** Draws the cell's text, and under it a line that says where that is from and ends with `controls`. */
export function cellContent({ state, quote, text, chosen }: ReviewCell, ...controls: Node[]): HTMLElement[] {
  if (quote) return answer(quote, ...(chosen ? [badge("Your pick")] : []), ...controls);
  if (state === "words") return [element("p", { className: "own" }, text), foot(badge("Your words"), ...controls)];
  const absence = element("span", { className: "absent" }, state === "pending" ? "Reading…" : text);
  return [foot(absence, ...(chosen && state === "not_found" ? [badge("Your pick")] : []), ...controls)];
}

export function answer(quote: Quote, ...controls: Node[]): HTMLElement[] {
  const [before = quote.text, words = "", after = ""] = quote.marked ?? [];
  const source = sourceWithPage(quote);
  return [
    element("p", { className: "sentence" }, before, words && element("mark", { className: "answer" }, words), after),
    foot(element("cite", {}, quote.link ? fileLink(quote.link, source) : source), ...controls),
  ];
}

function badge(words: string) {
  return element("mark", { className: "chosen" }, words);
}

function foot(...parts: Node[]) {
  return element("p", { className: "byline" }, ...parts);
}
