// Searches the library's sentences, and shows them as a list or as the evidence table.

import { debounce } from "../../../shared/debounce";
import type { Excerpt } from "../../../shared/display";
import { element } from "../../../shared/element";
import type { CoreSc, Move, SearchResult } from "../../../shared/generated/api";
import { MOVES } from "../../../shared/generated/constants";
import { chosenFilter } from "../scope";
import { call } from "../server";
import { byId, counted, showNotices } from "../ui/dom";
import { offerFile } from "../ui/files";
import { paperHeading } from "../ui/paper";
import { inColourOf, moveBadge, moveName, quoted, quotedWithLabels } from "../ui/quotes";
import type { View } from "../view";

const PAGE = 25;

const form = byId("search-form", HTMLFormElement);
const query = byId("query", HTMLInputElement);
const asTable = byId("as-table", HTMLInputElement);
const results = byId("results", HTMLElement);
const count = byId("count", HTMLElement);
const more = byId("more", HTMLButtonElement);
const notices = byId("search-notices", HTMLElement);
const coresc = element("fieldset", { id: "coresc" });

const MAIN_MOVES = MOVES.filter((move) => move !== "other");
let limit = PAGE;
let drawn = "";

const refreshSearch = debounce(search, 200);

export const searchView: View = {
  name: "search",
  label: "Search",
  focus: "query",
  isScoped: true,
  setUp: setUpSearch,
  show: refreshSearch,
};

function setUpSearch() {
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

/** Offers a filter for each CoreSC label. There are none while that setting is off. */
function offerCoresc(labels: string[]) {
  if (!labels.length) coresc.remove();
  if (!labels.length || coresc.isConnected) return;
  const chips = labels.map((label) => {
    const box = element("input", { type: "checkbox", name: "coresc", value: label, ariaLabel: `CoreSC: ${label}` });
    return inColourOf(null, element("label", { className: "chip" }, box, label));
  });
  coresc.replaceChildren(element("legend", {}, "CoreSC"), ...chips);
  form.append(coresc);
}

function request() {
  const given = new FormData(form);
  const chosen = given.getAll("move");
  return {
    query: query.value.trim(),
    moves: MAIN_MOVES.filter((move) => chosen.includes(move)),
    coresc: given.getAll("coresc") as CoreSc[],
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
    offerCoresc(reply.coresc_labels);
    const moves = asked.moves.length ? asked.moves : MAIN_MOVES;
    // Drawing the same results again would take the keyboard's focus away.
    const drawing = JSON.stringify([papers, moves, asked.coresc, asTable.checked]);
    if (drawing !== drawn) results.replaceChildren(asTable.checked ? table(papers, moves, asked.coresc) : list(papers));
    drawn = drawing;
  } catch (error) {
    showNotices(notices, [error]);
    results.replaceChildren();
    drawn = count.textContent = "";
  }
}

function summary(asked: string, shown: number, total: number) {
  if (!shown) return "No sentence matches.";
  if (asked) return `The nearest ${counted(shown, "paper")}, best first`;
  return shown < total ? `${shown} of ${counted(total, "paper")}; an export holds them all` : counted(total, "paper");
}

function list(papers: SearchResult[]) {
  const cards = papers.map((paper) => element("li", {}, paperHeading(paper), ...paper.sentences.map(quotedWithLabels)));
  return element("ol", { className: "cards" }, ...cards);
}

/** Draws the evidence table, with a column for each CoreSC label if there are any, and else for each move. */
function table(papers: SearchResult[], moves: Move[], labels: string[]) {
  const columns = labels.length ? labels : moves;
  const names = labels.length ? labels.map((label) => `${label} (CoreSC)`) : moves.map(moveBadge);
  const head = ["Paper", ...names].map((name) => element("th", { scope: "col" }, name));
  const columnOf = (quote: Excerpt) => (labels.length ? quote.coresc : quote.move);
  // A note has no move, and so no column.
  const tagged = papers.filter(
    ({ sentences }) => !sentences.length || sentences.some((s: Excerpt) => !s.kind || s.move),
  );
  const rows = tagged.map((paper) => {
    const data = columns.map((column) => cell(paper.sentences.filter((s) => columnOf(s) === column)));
    return element("tr", {}, element("th", { scope: "row" }, paperHeading(paper)), ...data);
  });
  return element("table", {}, element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...rows));
}

/** Draws a cell, in which the abstract's sentences run on and each of the full text's stands alone with its page. */
function cell(sentences: Excerpt[]) {
  const abstract = sentences.filter((s) => !s.kind).map((s) => s.text);
  return element("td", { className: "sentence" }, abstract.join(" "), ...sentences.filter((s) => s.kind).map(quoted));
}

async function download(format: "csv" | "markdown", name: string) {
  const asked = request();
  try {
    const { text } = await call("table", { ...asked, format, limit: asked.query ? limit : undefined });
    offerFile(new Blob([text], { type: `text/${format};charset=utf-8` }), name);
  } catch (error) {
    showNotices(notices, [error]);
  }
}
