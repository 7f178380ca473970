// Says what the last change to a table did, and offers to take it back.

import { element } from "../../../../shared/element";
import { showNotices } from "../../ui/dom";
import { button } from "./controls";

const SHOWN_MS = 8000;

export const outcome = element("div", { id: "review-outcome", className: "notices", role: "status" });

let undoButton: HTMLElement | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Shows a message or an error. An error, or a message with something to undo, stays until it is closed. */
export function tell(message: unknown, undo?: () => Promise<unknown>) {
  clearTimeout(timer);
  outcome.replaceChildren();
  undoButton = undo && button("Undo", () => undo().then(() => tell("Undone."), tell), { title: "Ctrl+Z" });
  if (!message) return;
  showNotices(outcome, [message]);
  if (!undo && typeof message === "string") timer = setTimeout(() => tell(""), SHOWN_MS);
  else
    outcome.firstElementChild?.append(
      ...(undoButton ? [undoButton] : []),
      button("Close", () => tell("")),
    );
}

/** Takes the keys that undo the change and close its message, wherever in the table the focus is. */
export function heedOutcomeKeys(event: KeyboardEvent) {
  if (event.key === "Escape") tell("");
  const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
  if (!isUndo || !undoButton || (event.target instanceof HTMLInputElement && event.target.value)) return;
  event.preventDefault();
  undoButton.click();
}
