// Draws a note's suggestions, and under them the works that fit and are not in the library.

import { percentage } from "../../../shared/display";
import type { Suggestion } from "../../../shared/generated/api";
import type { WithItem } from "../library";
import { text } from "../strings";
import { button, type Content, element, remark } from "../ui/dom";
import type { MissingCards } from "../ui/missing";
import { paperCard, paperList, verdictLine } from "../ui/papers";
import type { Answer } from "./note-answer";

const QUOTES = 2;

export function suggestionList(document: Document, answer: Answer, onClick: (position: number) => void): Content[] {
  const cards = answer.suggestions.map((found, position) => card(document, found, position, () => onClick(position)));
  return [
    answer.heading && remark(document, text(answer.heading)),
    ...answer.notices.map((notice) => remark(document, notice)),
    paperList(document, cards),
  ];
}

/** Returns a box with a place of its own under the list, so that its coming and going moves no suggestion. */
export function missingBox(document: Document, cards: MissingCards) {
  const heading = element(document, "summary", {}, text("missing-for-claim"));
  const properties = { className: "citecue-lacking", open: true, hidden: true };
  const box = element(document, "details", properties, heading, cards.element);
  let best: string | undefined;
  const show = (answer: Answer | null) => {
    if (answer?.missing[0]?.id !== best) box.scrollTop = 0;
    best = answer?.missing[0]?.id;
    box.hidden = !answer?.missing.length;
    box.classList.toggle("citecue-roomy", Boolean(answer?.heading)); // Only a list that does not fit has a heading.
    cards.show(answer?.missing ?? []);
  };
  return { element: box, show };
}

function card(document: Document, found: WithItem<Suggestion>, position: number, onClick: () => void): HTMLElement {
  const { confidence, evidence } = found.record;
  const key = element(document, "kbd", {}, `${Zotero.isMac ? "⌃" : "Alt+"}${position + 1}`);
  const cite = button(document, "citecue-button citecue-cite", onClick, text("note-cite"), key);
  cite.addEventListener("mousedown", (event) => event.preventDefault()); // The note keeps the focus.
  const chance =
    confidence !== null && element(document, "span", { className: "citecue-confidence" }, percentage(confidence));
  if (chance) chance.title = text("note-confidence");
  const made = paperCard(document, found, evidence.slice(0, QUOTES), chance, cite);
  made.firstElementChild?.after(verdictLine(document, found.record));
  return made;
}
