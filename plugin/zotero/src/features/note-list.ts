// Draws a note's suggestions, and under them the works that fit and are not in the library.

import { percentage } from "../../../shared/display";
import type { Suggestion } from "../../../shared/generated/api";
import type { Backend } from "../backend/monitor";
import { selectItems, type WithItem } from "../library";
import { text } from "../strings";
import { button, type Content, element, remark } from "../ui/dom";
import type { MissingCards } from "../ui/missing";
import { ownQuotes, paperHeading, paperList, verdictLine } from "../ui/papers";
import type { Answer } from "./note-answer";

const QUOTES = 2;
const WEAK = 0.1;
const TALL_PANEL = 600; // This is in pixels.

interface Actions {
  cite(position: number): void;
  /** This has the ids of the works whose cards the writer has opened. */
  opened: Set<string>;
}

export function suggestionList(document: Document, backend: Backend, answer: Answer, actions: Actions): Content[] {
  const cards = answer.suggestions.map((found, position) => card(document, backend, found, position, actions));
  return [
    answer.heading && remark(document, text(answer.heading)),
    paperList(document, cards),
    ...answer.notices.map((notice) => remark(document, notice)),
  ];
}

/** Returns a box with a place of its own under the list, so that its coming and going moves no suggestion. */
export function missingBox(document: Document, cards: MissingCards) {
  const heading = element(document, "summary", {}, text("missing-for-claim"));
  const properties = { className: "citecue-lacking", hidden: true };
  const box = element(document, "details", properties, heading, cards.element);
  let best: string | undefined;
  const show = (answer: Answer | null) => {
    if (answer?.missing[0]?.id !== best) {
      box.scrollTop = 0;
      // In a short panel it would push out the suggestions, so there it opens by itself only if none of them fits.
      box.open = Boolean(answer?.heading) || (box.parentElement?.clientHeight ?? 0) >= TALL_PANEL;
    }
    best = answer?.missing[0]?.id;
    box.hidden = !answer?.missing.length;
    box.classList.toggle("citecue-roomy", Boolean(answer?.heading)); // Only a list that does not fit has a heading.
    cards.show(answer?.missing ?? []);
  };
  return { element: box, show };
}

/** Returns a work's card, which is cut short until a click on its title opens it. A weak work's is one line. */
function card(
  document: Document,
  backend: Backend,
  { record, item }: WithItem<Suggestion>,
  position: number,
  { cite, opened }: Actions,
): HTMLElement {
  const { id, confidence, evidence, verdict } = record;
  const key = element(document, "kbd", {}, `${Zotero.isMac ? "⌃" : "Alt+"}${position + 1}`);
  const citeButton = button(document, "citecue-button citecue-cite", () => cite(position), text("note-cite"), key);
  const chance =
    confidence !== null && element(document, "span", { className: "citecue-confidence" }, percentage(confidence));
  if (chance) chance.title = text("note-confidence");
  const heading = paperHeading(document, record, () => setOpen(!opened.has(id)));
  const top = element(document, "div", { className: "citecue-top" }, heading, chance, citeButton);
  top.addEventListener("mousedown", (event) => event.preventDefault()); // The note keeps the focus.
  heading.title = Array.from(heading.children, ({ textContent }) => textContent).join("\n");
  const made = element(
    document,
    "li",
    { className: "citecue-suggestion" },
    top,
    verdictLine(document, record),
    ...ownQuotes(document, backend, record, evidence.slice(0, QUOTES)),
    button(document, "citecue-source citecue-show", () => selectItems([item]), text("note-show")),
  );
  // A contradiction must be seen before the work is cited.
  made.classList.toggle("citecue-weak", confidence !== null && confidence < WEAK && verdict !== "contradicts");
  const setOpen = (isOpen: boolean) => {
    if (isOpen) opened.add(id);
    else opened.delete(id);
    made.classList.toggle("citecue-open", isOpen);
    heading.firstElementChild?.setAttribute("aria-expanded", String(isOpen));
  };
  setOpen(opened.has(id));
  return made;
}
