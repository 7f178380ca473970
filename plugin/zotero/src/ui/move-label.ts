// Draws a sentence's move as a button, whose menu corrects it.

import type { Excerpt } from "../../../shared/display";
import type { Move } from "../../../shared/generated/api";
import { MOVES } from "../../../shared/generated/constants";
import type { Backend } from "../backend/monitor";
import { text } from "../strings";
import { errorMessage } from "./answer-view";
import { button, widget } from "./dom";
import { announce } from "./panel";

export function moveName(move: Move | null): string {
  return text(`move-${move ?? "untagged"}`);
}

/** Returns the label of a sentence of the paper with this id. A correction holds for that paper alone. */
export function moveLabel(document: Document, backend: Backend, item: string, sentence: Excerpt): HTMLElement {
  const correct = (move: Move | null) =>
    backend.call("corrections", { item, sentence: sentence.text, move }).catch((e) => announce(errorMessage(e)));
  const name = [moveName(sentence.move), sentence.also && moveName(sentence.also)].filter(Boolean).join(" + ");
  const label = button(document, "citecue-move", () => offerMoves(label, sentence, correct), name);
  label.title = text(sentence.corrected ? "corrected" : "correct");
  label.ariaHasPopup = "menu";
  label.classList.toggle("citecue-corrected", sentence.corrected === true);
  return label;
}

function offerMoves(anchor: HTMLElement, sentence: Excerpt, correct: (move: Move | null) => void): void {
  const document = anchor.ownerDocument;
  const choice = (move: Move) => {
    const attributes = { type: "radio", label: moveName(move), ...(move === sentence.move && { checked: "true" }) };
    return widget(document, "menuitem", attributes, () => correct(move));
  };
  const menu = document.createXULElement("menupopup");
  menu.className = "citecue-moves";
  menu.append(...MOVES.map(choice));
  if (sentence.corrected) {
    const undo = widget(document, "menuitem", { label: text("undo-correction") }, () => correct(null));
    menu.append(widget(document, "menuseparator", {}), undo);
  }
  // It is removed later, as macOS sends a native menu's command after it has closed.
  menu.addEventListener("popuphidden", () => setTimeout(() => menu.remove()));
  document.documentElement.append(menu);
  menu.openPopup(anchor, "after_start");
}
