// Searching the library's sentences, as a list or as the evidence table.

import { call, whenQuiet } from "./api.js";
import {
  byId,
  counted,
  element,
  inColourOf,
  MOVES,
  moveBadge,
  moveName,
  offerFile,
  quoted,
  showNotices,
} from "./dom.js";
import { chosenFilter } from "./library.js";
import { paperHeading } from "./paper.js";

const PAGE = 25;

const form = byId("search-form", HTMLFormElement);
const query = byId("query", HTMLInputElement);
const asTable = byId("as-table", HTMLInputElement);
const results = byId("results", HTMLElement);
const count = byId("count", HTMLElement);
const more = byId("more", HTMLButtonElement);
const notices = byId("search-notices", HTMLElement);

const MAIN_MOVES = MOVES.filter((move) => move !== "other");
let limit = PAGE;
let drawn = "";

export const refreshSearch = whenQuiet(search, 200);

export function setUpSearch() {
  const chips = MAIN_MOVES.map((move) => {
    const box = element("input", { type: "checkbox", name: "move", value: move });
    return inColourOf(move, element("label", { className: "chip" }, box, moveName(move)));
  });
  byId("moves", HTMLElement).append(...chips);
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = () => {
    limit = PAGE;
    refreshSearch();
  };
  more.onclick = () => {
    limit += 2 * PAGE;
    refreshSearch();
  };
  byId("export-csv", HTMLButtonElement).onclick = () => download("csv", "evidence.csv");
  byId("export-markdown", HTMLButtonElement).onclick = () => download("markdown", "evidence.md");
}

function request() {
  const chosen = new FormData(form).getAll("move");
  return {
    query: query.value.trim(),
    moves: MAIN_MOVES.filter((move) => chosen.includes(move)),
    filter: chosenFilter(),
  };
}

async function search() {
  if (!form.checkVisibility()) return;
  const asked = request();
  try {
    const reply = await call("search", { ...asked, limit });
    const papers = reply.results;
    count.textContent = summary(asked.query, papers.length, reply.total);
    more.hidden = asked.query ? papers.length < limit : papers.length === reply.total;
    showNotices(notices, reply.notices);
    const moves = asked.moves.length ? asked.moves : MAIN_MOVES;
    // Drawing the same results again would take the keyboard's focus away.
    const drawing = JSON.stringify([papers, moves, asTable.checked]);
    if (drawing !== drawn) results.replaceChildren(asTable.checked ? table(papers, moves) : list(papers));
    drawn = drawing;
  } catch (error) {
    showNotices(notices, [error]);
    results.replaceChildren();
    drawn = count.textContent = "";
  }
}

/**
 * @param {string} asked
 * @param {number} shown
 * @param {number} total
 */
function summary(asked, shown, total) {
  if (!shown) return "No sentence matches.";
  if (asked) return `The nearest ${counted(shown, "paper")}, best first`;
  return shown < total ? `${shown} of ${counted(total, "paper")}; an export holds them all` : counted(total, "paper");
}

/** @param {Paper[]} papers */
function list(papers) {
  const cards = papers.map((paper) => element("li", {}, paperHeading(paper), ...paper.sentences.map(quoted)));
  return element("ol", { className: "cards" }, ...cards);
}

/**
 * @param {Paper[]} papers
 * @param {Move[]} moves
 */
function table(papers, moves) {
  const head = ["Paper", ...moves.map(moveBadge)].map((name) => element("th", { scope: "col" }, name));
  // A passage of a full text has no move, and so no column.
  const tagged = papers.filter(({ sentences }) => !sentences.length || sentences.some(({ kind }) => !kind));
  const rows = tagged.map((paper) => {
    const cells = moves.map((move) =>
      paper.sentences
        .filter((s) => s.move === move)
        .map((s) => s.text)
        .join(" "),
    );
    const data = cells.map((text) => element("td", { className: "sentence" }, text));
    return element("tr", {}, element("th", { scope: "row" }, paperHeading(paper)), ...data);
  });
  return element("table", {}, element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...rows));
}

/**
 * @param {"csv" | "markdown"} format
 * @param {string} name
 */
async function download(format, name) {
  const asked = request();
  try {
    const { text } = await call("table", { ...asked, format, limit: asked.query ? limit : null });
    offerFile(new Blob([text], { type: `text/${format};charset=utf-8` }), name);
  } catch (error) {
    showNotices(notices, [error]);
  }
}
