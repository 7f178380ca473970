// The writing pad: suggestions follow the cursor, and one key inserts them.

import { call, whenQuiet } from "./api.js";
import { suggestionCard } from "./card.js";
import { citing } from "./citations.js";
import { byId, element, showNotices } from "./dom.js";
import { chosenFilter } from "./library.js";

const SHOWN = 6;
const DRAFT = "citecue-draft";
const FORMAT = "citecue-format";

const draft = byId("draft", HTMLTextAreaElement);
const format = byId("format", HTMLSelectElement);
const verdict = byId("verdict", HTMLElement);
const list = byId("suggestions", HTMLElement);
const notices = byId("pad-notices", HTMLElement);

/** @type {Suggestion[]} */
let suggestions = [];
/** @type {string[]} */
let warnings = [];

export const refreshPad = whenQuiet(suggest, 200);

export function setUpPad() {
  restore();
  // Two tabs share one draft, so that neither overwrites the other.
  addEventListener("storage", ({ key }) => (key === DRAFT || key === FORMAT) && restore());
  draft.oninput = format.onchange = () => {
    save();
    refreshPad();
  };
  draft.onkeyup = draft.onpointerup = refreshPad;
  // Ctrl with Alt is AltGr, which types brackets on many keyboards.
  byId("write", HTMLElement).onkeydown = (event) => {
    const chosen = event.ctrlKey && !event.altKey && suggestions[Number(event.code.replace("Digit", "")) - 1];
    if (!chosen) return;
    event.preventDefault();
    insert(chosen);
  };
}

function restore() {
  draft.value = localStorage.getItem(DRAFT) ?? "";
  format.value = localStorage.getItem(FORMAT) ?? "markdown";
}

function save() {
  try {
    localStorage.setItem(FORMAT, format.value);
    localStorage.setItem(DRAFT, draft.value);
    warnings = [];
  } catch {
    warnings = ["This draft is too long for the browser to keep. Copy it elsewhere before you close the page."];
  }
}

async function suggest() {
  const [before, after] = [draft.value.slice(0, draft.selectionEnd), draft.value.slice(draft.selectionEnd)];
  if (!draft.value.trim()) return show([], "Write a sentence to see what you could cite for it.", []);
  try {
    const reply = await call("suggest", { before, after, format: format.value, limit: SHOWN, filter: chosenFilter() });
    const heading = reply.nothing_fits ? "Nothing in your library seems to fit. The nearest:" : "Cite at the cursor";
    show(reply.suggestions, reply.suggestions.length ? heading : "There is nothing to suggest here.", reply.notices);
    list.classList.toggle("poor", reply.nothing_fits);
  } catch (error) {
    show([], "", [error]);
  }
}

/**
 * @param {Suggestion[]} found
 * @param {string} heading
 * @param {unknown[]} remarks
 */
function show(found, heading, remarks) {
  verdict.textContent = heading;
  showNotices(notices, [...warnings, ...remarks]);
  // Drawing the same list again would take the keyboard's focus away.
  if (JSON.stringify(found) !== JSON.stringify(suggestions)) list.replaceChildren(...found.map(card));
  suggestions = found;
}

/**
 * @param {Suggestion} suggestion
 * @param {number} position
 */
function card(suggestion, position) {
  const button = element(
    "button",
    { className: "insert", type: "button", onclick: () => insert(suggestion) },
    "Insert ",
    element("kbd", {}, `Ctrl+${position + 1}`),
  );
  return suggestionCard(suggestion, button);
}

/** @param {Item} item */
function insert(item) {
  const { start, end, text } = citing(draft.value, draft.selectionEnd, /** @type {Format} */ (format.value), item);
  draft.focus();
  draft.setSelectionRange(start, end);
  if (text) document.execCommand("insertText", false, text); // the only way that Undo can take back
}
