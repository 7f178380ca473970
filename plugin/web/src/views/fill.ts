// Fills the marks of a .docx or .odt. The server keeps nothing, so the file goes with each request.

import "./fill.css";
import { debounce } from "../../../shared/debounce";
import { authorYear } from "../../../shared/display";
import { element } from "../../../shared/element";
import type { Candidate } from "../../../shared/generated/api";
import { addressOf } from "../address";
import { go } from "../router";
import { chosenFilter, scopeParams, searchedPart } from "../scope";
import { call } from "../server";
import { byId, counted, showNotices, withCode } from "../ui/dom";
import { fromBase64, offerFile, toBase64 } from "../ui/files";
import type { View } from "../view";
import { type OfficeMark, pickFor, standsAlone } from "./picker";

const SHOWN = 6;
const LARGEST_MIB = 100;
const SECONDS_A_REQUEST = 3;

const input = byId("file", HTMLInputElement);
const tally = byId("tally", HTMLElement);
const list = byId("marks", HTMLElement);
const notices = byId("fill-notices", HTMLElement);
const takeButton = byId("take-confident", HTMLButtonElement);
const saveButton = byId("save-copy", HTMLButtonElement);

let file: { name: string; content: string } | null = null;
let marks: OfficeMark[] = [];
/** This holds the works chosen for each mark, by their ids. */
let choices: Map<string, Candidate>[] = [];
let position = 0;
let isUnsaved = false;

const refreshFill = debounce(async () => {
  if (file && list.checkVisibility()) await findMarks(file);
}, 200);

export const fillView: View = {
  name: "fill",
  label: "Fill a file",
  focus: "choose",
  isScoped: true,
  setUp: setUpFill,
  show: refreshFill,
};

function setUpFill() {
  byId("choose", HTMLButtonElement).onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.[0]) fillFile(input.files[0]);
    input.value = ""; // The same file can then be chosen again, once it is edited.
  };
  byId("picker", HTMLElement).onkeydown = (event) => {
    if (event.key === "Escape" && !event.defaultPrevented) focusMark();
  };
  takeButton.onclick = takeConfident;
  saveButton.onclick = saveCopy;
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
}

export async function fillFile(given: File) {
  if (isUnsaved && !confirm(`You have not downloaded your choices for ${file?.name}. Discard them?`)) return;
  go(addressOf("fill", scopeParams()));
  [file, marks, choices, position, isUnsaved] = [null, [], [], 0, false];
  showNotices(notices, []);
  draw();
  tally.textContent = `Reading ${given.name}…`;
  try {
    file = { name: given.name, content: await toBase64(given, LARGEST_MIB) };
    refreshFill();
  } catch (error) {
    fail(error);
  }
}

async function findMarks(asked: NonNullable<typeof file>) {
  try {
    while (asked === file) {
      const reply = await call("fill", { ...asked, limit: SHOWN, seconds: SECONDS_A_REQUEST, filter: chosenFilter() });
      if (asked !== file) return;
      if (reply.complete) {
        marks = reply.marks.filter((mark) => "place" in mark);
        choices = marks.map((_, at) => choices[at] ?? new Map());
        showNotices(notices, reply.notices);
        return draw();
      }
      tally.textContent = `Finding works for ${asked.name}: ${reply.progress.done} of ${reply.progress.total}`;
    }
  } catch (error) {
    if (asked === file) fail(error);
  }
}

function fail(error: unknown) {
  if (!marks.length) file = null;
  draw();
  showNotices(notices, [error]);
}

function draw() {
  drawMarks();
  const [mark, chosen] = [marks[position], choices[position]];
  pickFor(mark && chosen ? { mark, chosen, onChange: changed } : null);
}

function changed() {
  isUnsaved = choices.some((chosen) => chosen.size);
  drawMarks();
}

function drawMarks() {
  const filled = choices.filter((chosen) => chosen.size).length;
  const count = marks.length ? `${filled} of ${counted(marks.length, "mark")} filled` : "there is no [?] mark to fill";
  tally.textContent = file ? `${file.name}: ${count}` : "";
  byId("drop", HTMLElement).hidden = marks.length > 0;
  takeButton.hidden = saveButton.hidden = !marks.length;
  saveButton.disabled = !filled;
  list.replaceChildren(...marks.map(markRow));
}

function markRow(mark: OfficeMark, at: number) {
  const names = [...(choices[at]?.values() ?? [])].map((work) => authorYear(work)).join("; ");
  const shown = element("mark", { className: names && "chosen" }, names ? `(${names})` : (mark.placeholder ?? "[?]"));
  const button = element(
    "button",
    { type: "button", ariaCurrent: at === position ? "true" : null },
    element("span", { className: "byline" }, mark.place),
    element(
      "span",
      { className: "sentence" },
      standsAlone(mark) ? `${mark.sentence} ` : "",
      mark.before,
      shown,
      mark.after,
    ),
  );
  const reason = mark.obstacle ?? (!names && forScope(mark.reason));
  button.onclick = ({ detail: clicks }) => {
    position = at;
    draw();
    focusMark();
    if (!clicks) byId("look-for", HTMLElement).focus(); // By Tab, the works would come after all the other marks.
  };
  return element(
    "li",
    {},
    button,
    reason ? element("p", { className: "byline why" }, element("span", {}, ...withCode(reason))) : "",
  );
}

function focusMark() {
  list.querySelectorAll("button")[position]?.focus();
}

/** The server does not know the chosen collection's name, and speaks of the library. */
function forScope(reason: string | null | undefined) {
  return reason?.replace(/^Nothing in your library/, () => `Nothing in ${searchedPart()}`);
}

function takeConfident() {
  let taken = 0;
  for (const [at, { confident, obstacle, suggestions }] of marks.entries()) {
    if (!confident || obstacle || !suggestions[0] || choices[at]?.size) continue;
    if (suggestions[0].verdict === "contradicts") continue; // A second look may have found that since.
    choices[at]?.set(suggestions[0].id, suggestions[0]);
    taken += 1;
  }
  changed();
  draw();
  showNotices(notices, [`Took the best match for ${counted(taken, "mark")}. Look them over before you download.`]);
}

async function saveCopy() {
  if (!file) return;
  const name = file.name.replace(/(\.[^.]*)?$/, ".filled$1");
  const citations = marks
    .map(({ start }, at) => ({ start, items: [...(choices[at]?.keys() ?? [])] }))
    .filter(({ items }) => items.length);
  const works = new Map(choices.flatMap((chosen) => [...chosen]));
  const shown = Array.from(works.values(), ({ id, title, authors, year }) => ({ id, title, authors, year }));
  const left = marks.length - citations.length;
  const remaining = left ? ` It still has ${counted(left, "[?] mark")}.` : "";
  try {
    const reply = await call("copy", { ...file, citations, shown });
    offerFile(fromBase64(reply.content), name);
    isUnsaved = false;
    showNotices(notices, [`${name} is among your downloads.${remaining}`, ...reply.notices]);
  } catch (error) {
    showNotices(notices, [error]);
  }
}
