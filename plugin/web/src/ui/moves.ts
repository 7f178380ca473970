// Draws a sentence's moves, and lets the user correct them where they stand.

import { capitalised, type Excerpt } from "../../../shared/display";
import { element } from "../../../shared/element";
import type { Item, Move } from "../../../shared/generated/api";
import { MOVES } from "../../../shared/generated/constants";
import { call } from "../server";
import { messageOf, showText } from "./dom";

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

/** Draws the other move that a sentence may make, if it has one. */
export function secondMove({ also }: Pick<Excerpt, "also">): HTMLElement[] {
  return also ? [inColourOf(also, element("span", { className: "also" }, `also ${moveName(also)}`))] : [];
}

/** Draws the moves as a button, which offers the others. The sentence stays where it is, whichever is chosen. */
export function moveCorrector(sentence: Excerpt, paper: Item): HTMLElement {
  const badge = element("button", { className: "move", type: "button", title: "Correct this move" });
  badge.dataset.focus = `${paper.id} ${sentence.text}`;
  const whole = element("span", {}, badge);
  let choices: HTMLElement | undefined;

  function draw() {
    inColourOf(sentence.move, badge).textContent = moveName(sentence.move) + (sentence.corrected ? " (corrected)" : "");
    badge.ariaExpanded = "false";
    choices = undefined;
    while (badge.nextSibling) badge.nextSibling.remove();
    whole.append(...secondMove(sentence));
  }

  function close() {
    badge.focus();
    draw();
  }

  async function correct(move: Move | null) {
    const reply = await call("corrections", { item: paper.id ?? paper.citekey, sentence: sentence.text, move });
    const { move: now, also, corrected } = reply.sentence;
    Object.assign(sentence, { move: now, also, corrected });
    close();
  }

  badge.onclick = () => {
    if (choices) return close();
    choices = moveChoices(sentence, correct);
    whole.append(choices);
    badge.ariaExpanded = "true";
  };
  whole.onkeydown = (event) => {
    if (event.key !== "Escape" || !choices) return;
    event.preventDefault();
    close();
  };
  draw();
  return whole;
}

function moveChoices({ move: present, corrected }: Excerpt, correct: (move: Move | null) => Promise<void>) {
  const fault = element("span", { role: "alert" });
  const choice = (move: Move | null, label: string) => {
    const button = element("button", { type: "button", ariaCurrent: move && move === present ? "true" : null }, label);
    button.onclick = () => correct(move).catch((error) => showText(fault, messageOf(error)));
    return inColourOf(move, button);
  };
  const buttons = MOVES.map((move) => choice(move, moveName(move)));
  if (corrected) buttons.push(choice(null, "Undo correction"));
  const group = { className: "move-choices", role: "group", ariaLabel: "The move of this sentence" };
  return element("span", group, ...buttons, fault);
}
