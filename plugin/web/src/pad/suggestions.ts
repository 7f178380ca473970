// Shows the suggestions beside the pad. They follow the cursor, and one key cites one.

import { debounce } from "../../../shared/debounce";
import { element } from "../../../shared/element";
import type { Suggestion } from "../../../shared/generated/api";
import { Numbering, type Obstacle, SETTLING_MS } from "../../../shared/numbering";
import { SecondLook } from "../../../shared/second-look";
import { indexEdition } from "../header";
import { chosenFilter } from "../scope";
import { suggestionCard } from "../ui/card";
import { byId, messageOf, showNotices, withCode } from "../ui/dom";
import { showMissingForClaim } from "../ui/missing";
import { type Answer, answerTo, noAnswer, type Question, questionAtCursor, SHOWN } from "./asking";
import { prepareCitation } from "./citing";
import { area, chosenFormat, formatMenu } from "./editor";

const PAUSE_MS = 150;
const LONGEST_WAIT_MS = 500; // The list is refreshed this often during steady typing.
const REFUSAL_MS = 3000;
const REFUSALS: Record<Obstacle, string> = {
  behind: "the list is still catching up.",
  absent: "the list has no such number.",
  changed: "the list has just changed. Look again.",
  cited: "that citation is there already.",
};

const panel = byId("pad-works", HTMLElement);
const verdict = byId("verdict", HTMLElement);
const reading = byId("reading", HTMLElement);
const refusal = byId("refusal", HTMLElement);
const list = byId("suggestions", HTMLElement);
const notices = byId("pad-notices", HTMLElement);
const missing = byId("pad-missing", HTMLDetailsElement);

const numbering = new Numbering();
const secondLook = new SecondLook<Answer>();
let shown: Answer | null = null;
/** These works have been chosen, and their citation is on its way. The list stays as it is meanwhile. */
let chosen: Suggestion[] = [];
let buttonsMovedAt = Number.NEGATIVE_INFINITY;

export const refreshSuggestions = debounce(suggest, PAUSE_MS, LONGEST_WAIT_MS);
const undimWhenSettled = debounce(dim, SETTLING_MS / 10);
const hideRefusal = debounce(() => refusal.replaceChildren(), REFUSAL_MS);

export function setUpSuggestions(): void {
  numbering.show("", [], 0);
  for (const type of ["input", "keyup", "pointerup"]) area.addEventListener(type, followCursor);
  document.addEventListener("selectionchange", followCursor);
  formatMenu.addEventListener("change", followCursor);
  panel.onpointermove = panel.onwheel = () => secondLook.holdStill();
  byId("write", HTMLElement).onkeydown = (event) => {
    if (event.ctrlKey) secondLook.holdStill();
    const number = Number(/^Digit(\d)$/.exec(event.code)?.[1]);
    // Ctrl with Alt is AltGr, which types brackets on many keyboards.
    if (!event.ctrlKey || event.altKey || !(number >= 1 && number <= SHOWN)) return;
    event.preventDefault();
    if (!event.repeat) take(number - 1, event);
  };
}

/** Dims the list and asks for another, if anything that it depends on has changed. */
export function followCursor(): void {
  dim();
  if (numbering.isBehind(place())) refreshSuggestions();
}

/** Returns a name for all that a list of suggestions depends on. */
function place(): string {
  return JSON.stringify([area.selectionEnd, chosenFormat(), chosenFilter(), indexEdition()]) + area.value;
}

function dim(): void {
  const now = performance.now();
  const isSettled = numbering.isSettled(now) && now - buttonsMovedAt >= SETTLING_MS;
  const isBehind = numbering.isBehind(place());
  list.ariaBusy = String(isBehind || !isSettled);
  list.classList.toggle("looked-again", Boolean(shown?.isSecondLook) && !isBehind);
  missing.ariaBusy = String(isBehind);
  reading.hidden = !shown?.isProvisional || isHeld();
  if (!isSettled) undimWhenSettled();
}

function isHeld(): boolean {
  return chosen.length > 0 || numbering.isHeldAt(place());
}

async function suggest(): Promise<void> {
  if (isHeld()) return;
  const [asked, question] = [place(), questionAtCursor()];
  const first = await answerTo(question).catch((error) => noAnswer(question, "", error));
  if (isHeld()) return;
  // Going back to a first answer for words that have had their second look would shuffle the list twice.
  const hasBetter = first.isProvisional && shown?.isSecondLook && shown.claim === first.claim;
  show(hasBetter && shown ? shown : first, asked);
  if (first.isProvisional) lookAgain(question);
  else secondLook.cancel();
}

function lookAgain(question: Question): void {
  secondLook.follow({
    claim: question.claim,
    ask: () => answerTo(question, true),
    isWanted: () => !isHeld() && questionAtCursor().claim === question.claim,
    isInUse: () => numbering.isBehind(place()) || panel.contains(document.activeElement),
    show: (answer) => show(answer, place()),
    fail(error) {
      const reason = `The papers could not be read more closely: ${messageOf(error)}`;
      if (shown?.isProvisional) show({ ...shown, notices: [...shown.notices, reason], isProvisional: false }, place());
    },
  });
}

function show(answer: Answer, asked: string): void {
  const { works } = answer;
  const tops = buttonTops();
  verdict.textContent = answer.heading;
  showNotices(notices, answer.notices);
  list.classList.toggle("poor", answer.nothingFits);
  // Drawing the same list again would take the keyboard's focus away.
  if (list.querySelector(".cited") || JSON.stringify(works) !== JSON.stringify(shown?.works ?? []))
    list.replaceChildren(...works.map(card));
  showMissingForClaim(missing, answer.missing);
  missing.classList.toggle("roomy", answer.nothingFits);
  if (buttonTops().some((top, position) => top !== (tops[position] ?? top))) buttonsMovedAt = performance.now();
  shown = answer;
  const meanings = works.map((work) => `${work.id} ${work.verdict === "contradicts"}`);
  numbering.show(asked, meanings, performance.now());
  followCursor();
}

function buttonTops(): number[] {
  return Array.from(list.querySelectorAll(".insert"), (button) => button.getBoundingClientRect().top);
}

function card(suggestion: Suggestion, position: number): HTMLElement {
  const shortcut = element("kbd", {}, `Ctrl+${position + 1}`);
  const button = element("button", { className: "insert", type: "button" }, "Insert ", shortcut);
  button.onclick = (event) => take(position, event);
  return suggestionCard(suggestion, button);
}

/** Cites the work at a position, unless the writer cannot have meant it. */
function take(position: number, { type, timeStamp }: Event): void {
  area.focus();
  followCursor();
  const work = shown?.works[position];
  // The event's own time counts, which on a busy machine is well before now.
  const hasMoved = type === "click" && timeStamp - buttonsMovedAt < SETTLING_MS;
  const obstacle = numbering.obstacle(position, place(), timeStamp) ?? (hasMoved ? "changed" : null);
  if (obstacle || !work) refuse(REFUSALS[obstacle ?? "absent"]);
  else if (chosen.includes(work)) refuse(REFUSALS.cited);
  else if (chosen.push(work) === 1) citeChosen();
}

/** Cites the chosen works, with any that are chosen before the server has answered. */
async function citeChosen(): Promise<void> {
  refusal.replaceChildren();
  try {
    const insert = await prepareCitation(chosen);
    const hasGoneOn = numbering.isBehind(place());
    insert();
    for (const position of hasGoneOn ? [] : chosen.map((work) => shown?.works.indexOf(work) ?? -1)) {
      numbering.noteCited(position, place());
      list.querySelectorAll(".insert")[position]?.classList.add("cited");
    }
  } catch (error) {
    refuse(messageOf(error));
  }
  chosen = [];
  followCursor();
  refreshSuggestions(); // If nothing was cited, the list may still be due its second look.
}

function refuse(reason: string): void {
  refusal.replaceChildren(element("span", {}, ...withCode(`Not inserted: ${reason}`)));
  hideRefusal();
}
