// The works on offer for one [?] mark: those suggested, or those that match what is typed.

import { call, whenQuiet } from "./api.js";
import { suggestionCard } from "./card.js";
import { byId, element } from "./dom.js";
import { chosenFilter } from "./library.js";

const FOUND = 8;

const panel = byId("picker", HTMLElement);
const verdict = byId("fit", HTMLElement);
const typed = byId("look-for", HTMLInputElement);
const list = byId("candidates", HTMLElement);

/** @type {{ mark: Mark, chosen: Map<string, Suggestion>, onChange: () => void } | null} */
let current = null;

typed.oninput = whenQuiet(lookFor, 200);

/** @param {typeof current} picking null when there is no mark */
export function pickFor(picking) {
  if (picking?.chosen !== current?.chosen) typed.value = "";
  current = picking;
  panel.hidden = !picking;
  lookFor();
}

async function lookFor() {
  const asked = current;
  if (!asked) return;
  const { before, after, suggestions } = asked.mark;
  if (!typed.value.trim()) {
    const heading = suggestions[0]?.fits ? "Cite one or several" : "Nothing in your library seems to fit. The nearest:";
    return show(suggestions, suggestions.length ? heading : "There is nothing to suggest here.");
  }
  try {
    const reply = await call("complete", { typed: typed.value, before, after, limit: FOUND, filter: chosenFilter() });
    if (asked === current)
      show(reply.suggestions, reply.suggestions.length ? "Matches" : "No author or title has that.");
  } catch (error) {
    show([], error instanceof Error ? error.message : String(error));
  }
}

/**
 * What is chosen stays in the list, so that it can be taken back.
 * @param {Suggestion[]} works
 * @param {string} heading
 */
function show(works, heading) {
  if (!current) return;
  const { chosen, onChange } = current;
  const others = [...chosen.values()].filter(({ id }) => !works.some((work) => work.id === id));
  verdict.textContent = heading;
  const cards = [...works, ...others].map((work) => {
    const button = element("button", { className: "insert", type: "button" }, "Cite");
    button.ariaPressed = String(chosen.has(work.id));
    button.onclick = () => {
      if (!chosen.delete(work.id)) chosen.set(work.id, work);
      button.ariaPressed = String(chosen.has(work.id));
      onChange();
    };
    return suggestionCard(work, button);
  });
  list.replaceChildren(...cards);
}
