// Offers works for one [?] mark. They are those suggested for it, or those that match what is typed.

import { debounce } from "../../../shared/debounce";
import { element } from "../../../shared/element";
import type { Candidate, Mark, OfficePlace } from "../../../shared/generated/api";
import { SETTLING_MS } from "../../../shared/numbering";
import { SecondLook } from "../../../shared/second-look";
import { chosenFilter, searchedPart } from "../scope";
import { call } from "../server";
import { suggestionCard } from "../ui/card";
import { byId, messageOf, showText } from "../ui/dom";
import { showMissingForClaim } from "../ui/missing";

const FOUND = 8;
const NO_LETTER = /\P{L}/gu;
/** A mark still stands alone with this many letters around it, as in "see also [?]". */
const MOST_LETTERS_AROUND = 20;

/** This is a mark in a .docx or .odt, which has a place in a paragraph and no line. */
export type OfficeMark = Mark & OfficePlace;

const panel = byId("picker", HTMLElement);
const verdict = byId("fit", HTMLElement);
const typed = byId("look-for", HTMLInputElement);
const list = byId("candidates", HTMLElement);
const missing = byId("mark-missing", HTMLDetailsElement);

let current: { mark: OfficeMark; chosen: Map<string, Candidate>; onChange: () => void } | null = null;

let shown: Candidate[] = [];
let requotedAt = Number.NEGATIVE_INFINITY;

const secondLook = new SecondLook<Candidate[]>();
const lookSoon = debounce(lookFor, 200);
const askAboutMarkSoon = debounce(askAboutMark, 200);
panel.onpointermove = panel.onwheel = () => secondLook.holdStill();
typed.oninput = () => {
  list.ariaBusy = "true";
  lookSoon();
};

/** Shows the works for a mark, or hides the panel if there is no mark. */
export function pickFor(picking: typeof current) {
  if (picking?.chosen !== current?.chosen) {
    typed.value = "";
    showMissingForClaim(missing, []);
  }
  current = picking;
  panel.hidden = !picking;
  typed.hidden = Boolean(picking?.mark.obstacle);
  lookFor();
}

/** Returns whether the mark has a cell or paragraph to itself, so that its sentence is the text around that. */
export function standsAlone({ before, after, sentence }: OfficeMark) {
  const own = (before + after).replace(NO_LETTER, "");
  return own.length <= MOST_LETTERS_AROUND && !own.includes((sentence ?? "").replace(NO_LETTER, ""));
}

async function lookFor() {
  const [asked, words] = [current, typed.value];
  if (!asked) return;
  const { mark } = asked;
  if (!words.trim()) askAboutMarkSoon();
  if (mark.obstacle) return show([], mark.obstacle);
  if (!words.trim()) {
    const fits = mark.confident || mark.suggestions[0]?.fits;
    const heading = fits ? "Cite one or several" : `Nothing in ${searchedPart()} seems to fit. The nearest:`;
    return show(mark.suggestions, mark.suggestions.length ? heading : "There is nothing to suggest here.");
  }
  const context = contextOf(mark);
  const isWanted = () => asked === current && words === typed.value;
  try {
    const reply = await call("complete", { typed: words, ...context, limit: FOUND, filter: chosenFilter() });
    if (!isWanted()) return;
    show(reply.suggestions, reply.suggestions.length ? "Matches" : "No author or title has that.");
    if (reply.provisional) lookAgain(mark);
  } catch (error) {
    if (isWanted()) show([], messageOf(error));
  }
}

/** Asks for what the marks come without: the works that fit and are not in the library, and a second look. */
async function askAboutMark() {
  const mark = current?.mark;
  if (!mark) return;
  // If this fails, the mark's own works still stand, and the header says what is wrong with the server.
  const reply = await call("suggest", { ...contextOf(mark), format: "plain", filter: chosenFilter() }).catch(
    () => null,
  );
  if (mark !== current?.mark) return;
  showMissingForClaim(missing, reply?.missing ?? []);
  if (reply?.provisional) lookAgain(mark);
}

/** Gives the works on screen the quotes and verdicts of a second look. Their order is the file's, and stays. */
function lookAgain(mark: OfficeMark) {
  const works = shown;
  if (!works.length) return;
  const filter = { items: works.map(({ id, citekey }) => id ?? citekey) };
  const request = { ...contextOf(mark), format: "plain" as const, limit: works.length, filter, second_look: true };
  secondLook.follow({
    ask: async () => (await call("suggest", request)).suggestions,
    isWanted: () => works === shown && mark === current?.mark,
    isInUse: () => list.contains(document.activeElement),
    show(read) {
      const before = JSON.stringify(works);
      for (const one of read)
        Object.assign(works.find((work) => work.id === one.id) ?? {}, { evidence: one.evidence, verdict: one.verdict });
      if (JSON.stringify(works) === before) return;
      show(works, verdict.textContent);
      requotedAt = performance.now();
      for (const button of list.querySelectorAll(".insert")) button.animate({ opacity: [0.45, 0.45] }, SETTLING_MS);
    },
    fail(error) {
      showText(verdict, `The papers could not be read more closely: ${messageOf(error)}`);
    },
  });
}

function contextOf(mark: OfficeMark) {
  return standsAlone(mark) ? { before: mark.sentence ?? "" } : { before: mark.before, after: mark.after };
}

/** Shows works. What is chosen stays in the list too, so that it can be taken back. */
function show(works: Candidate[], heading: string) {
  if (!current) return;
  const { chosen, onChange } = current;
  const others = [...chosen.values()].filter(({ id }) => !works.some((work) => work.id === id));
  showText(verdict, heading);
  shown = works;
  const cards = [...works, ...others].map((work) => {
    const button = element("button", { className: "insert", type: "button" }, "Cite");
    button.ariaPressed = String(chosen.has(work.id));
    button.onclick = ({ timeStamp }) => {
      if (timeStamp - requotedAt < SETTLING_MS) return; // A longer quote may have moved another work's button here.
      if (!chosen.delete(work.id)) chosen.set(work.id, work);
      button.ariaPressed = String(chosen.has(work.id));
      onChange();
    };
    return suggestionCard(work, button);
  });
  list.replaceChildren(...cards);
  list.ariaBusy = "false";
}
