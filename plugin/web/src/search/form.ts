// Keeps the search's form and its address alike. One search is one entry of the history, however it is typed.

import { debounce } from "../../../shared/debounce";
import { element } from "../../../shared/element";
import type { CoreSc } from "../../../shared/generated/api";
import { MOVES } from "../../../shared/generated/constants";
import { currentPlace, goWith } from "../router";
import { chosenFilter } from "../scope";
import { byId } from "../ui/dom";
import { inColourOf, moveName } from "../ui/moves";

const PAUSE_MS = 200;
/** Whoever changes a query that has stood for this long has read its results, and may want them back. */
const READING_MS = 2000;

export const query = byId("query", HTMLInputElement);
const form = byId("search-form", HTMLFormElement);
const coresc = element("fieldset", { id: "coresc" });

/** This is when typing last changed the address. It is null once that search is over. */
let typedAt: number | null = null;
let filledFrom: string | null = null;

const submitSoon = debounce(() => submit(true), PAUSE_MS);

/** Returns the search that an address asks for. */
export function searchIn(params: URLSearchParams) {
  return {
    query: (params.get("q") ?? "").trim(),
    moves: MOVES.filter((move) => params.getAll("move").includes(move)),
    coresc: params.getAll("coresc") as CoreSc[],
    filter: chosenFilter(),
  };
}

export function setUpForm() {
  byId("moves", HTMLElement).append(...MOVES.map((move) => inColourOf(move, chip("move", move, moveName(move)))));
  form.oninput = ({ target }) => (target === query ? submitSoon() : submit(false));
  form.onsubmit = (event) => {
    event.preventDefault();
    endTyping();
  };
  query.onblur = endTyping;
  query.addEventListener("beforeinput", () => {
    if (query.value && query.selectionStart === 0 && query.selectionEnd === query.value.length) endTyping();
  });
}

/** Fills the form from an address. The same search again leaves alone what has been typed since. */
export function fillForm(params: URLSearchParams) {
  const fields = JSON.stringify(["q", "move", "coresc", "as"].map((name) => params.getAll(name)));
  if (fields === filledFrom) return;
  filledFrom = fields;
  submitSoon.cancel();
  typedAt = null;
  if (query.value.trim() !== searchIn(params).query) query.value = searchIn(params).query;
  tick(params);
}

/** Offers a filter for each CoreSC label. There are none while that setting is off. */
export function offerCoresc(labels: string[], params: URLSearchParams) {
  if (!labels.length) coresc.remove();
  if (!labels.length || coresc.isConnected) return;
  const chips = labels.map((label) => inColourOf(null, chip("coresc", label, label, `CoreSC: ${label}`)));
  coresc.replaceChildren(element("legend", {}, "CoreSC"), ...chips);
  form.append(coresc);
  tick(params);
}

function chip(name: string, value: string, label: string, ariaLabel: string | null = null) {
  return element("label", { className: "chip" }, element("input", { type: "checkbox", name, value, ariaLabel }), label);
}

function tick(params: URLSearchParams) {
  for (const box of form.querySelectorAll<HTMLInputElement>("[type=checkbox]"))
    box.checked = params.getAll(box.name).includes(box.value);
}

function endTyping() {
  submit(true);
  typedAt = null;
}

function submit(isTyped: boolean) {
  submitSoon.cancel();
  const { view, params } = currentPlace();
  const [was, q] = [searchIn(params).query, query.value.trim()];
  if (view !== "search" || (isTyped && q === was)) return;
  const ticked = (name: string) => new FormData(form).getAll(name) as string[];
  const goesOn = typedAt !== null && (q.startsWith(was) || performance.now() - typedAt < READING_MS);
  goWith(
    { q, move: ticked("move"), coresc: ticked("coresc"), as: ticked("as"), shown: null, others: null },
    { replace: isTyped && goesOn },
  );
  typedAt = isTyped ? performance.now() : null;
}
