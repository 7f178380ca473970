// Searches the library, and shows the papers that match, with the nearest others folded under them.

import "./search.css";
import type { SearchResult, SearchResults } from "../../../shared/generated/api";
import { addressOf, type Place } from "../address";
import { currentPlace, go, goWith, noteInAddress, refreshView } from "../router";
import { chosenName, scopeParams, searchedPart } from "../scope";
import { fillForm, offerCoresc, query, searchIn, setUpForm } from "../search/form";
import { evidenceTable, paperList } from "../search/results";
import { call } from "../server";
import { byId, counted, messageOf, showNotices, showText } from "../ui/dom";
import { fromBase64, offerFile } from "../ui/files";
import { shownIn } from "../ui/paging";
import type { View } from "../view";
import { makeReviewTable } from "./reviews/list";

const PAGE = 25;
const OTHERS = 10;
const SUFFIXES = { csv: "csv", xlsx: "xlsx", markdown: "md" };

const answer = byId("answer", HTMLElement);
const results = byId("results", HTMLElement);
const count = byId("count", HTMLElement);
const widen = byId("widen", HTMLButtonElement);
const actions = byId("search-actions", HTMLElement);
const more = byId("more", HTMLButtonElement);
const others = byId("others", HTMLDetailsElement);
const nearest = byId("nearest", HTMLElement);
const notices = byId("search-notices", HTMLElement);
const outcome = byId("search-outcome", HTMLElement);

let latest: Place | undefined;
let searching: Promise<unknown> = Promise.resolve();
let askedLast = "";
let lastNotices: string[] = [];
const drawn = new Map<HTMLElement, unknown>();

export const searchView: View = {
  name: "search",
  label: "Search",
  focus: "query",
  isScoped: true,
  setUp(section) {
    setUpForm();
    section.onkeydown = stepThroughPapers;
    widen.onclick = () => {
      goWith({ library: null, collection: null });
      query.focus();
    };
    more.onclick = showMore;
    others.ontoggle = () => currentPlace().view === "search" && noteInAddress({ others: others.open ? "open" : null });
    for (const format of ["csv", "xlsx", "markdown"] as const)
      byId(`export-${format}`, HTMLButtonElement).onclick = () => download(format);
    byId("review-search", HTMLButtonElement).onclick = () =>
      makeReviewTable({ search: searchIn(currentPlace().params) }).catch((error) => showNotices(outcome, [error]));
    byId("open-map", HTMLButtonElement).onclick = () => {
      const { query: q, moves: move, coresc } = searchIn(currentPlace().params);
      go(addressOf("map", { q, move, coresc, ...scopeParams() }));
    };
  },
  show(place) {
    latest = place;
    fillForm(place.params);
    const asked = JSON.stringify(searchIn(place.params));
    if (asked !== askedLast) {
      answer.ariaBusy = "true";
      showNotices(outcome, []);
    }
    askedLast = asked;
    // Searches wait for each other, and one that is out of date by its turn is never sent.
    searching = searching.then(() => (place === latest ? search(place) : undefined));
    return lastSearch();
  },
};

/** Waits until the list is drawn, by this search or by any that takes its place. */
async function lastSearch(): Promise<void> {
  const awaited = searching;
  await awaited;
  if (awaited !== searching) await lastSearch();
}

async function search(place: Place) {
  const limit = shownIn(place, PAGE) + OTHERS;
  try {
    const reply = await call("search", { ...searchIn(place.params), limit, others: OTHERS });
    if (place !== latest) return;
    draw(reply, place);
    lastNotices = reply.notices;
    showNotices(notices, lastNotices);
  } catch (error) {
    if (place !== latest) return;
    showNotices(notices, [error]);
    showText(count, "");
    drawPapers(results, [], place);
    actions.hidden = more.hidden = others.hidden = true;
    widen.hidden = !chosenName();
  }
  answer.ariaBusy = "false";
}

function draw(reply: SearchResults, place: Place) {
  const matches = reply.results.filter(({ close }) => close).slice(0, shownIn(place, PAGE));
  const rest = reply.results.filter(({ close }) => !close);
  const left = reply.matches - matches.length;
  showText(count, summary(reply, searchIn(place.params).query));
  count.classList.toggle("unanswered", !matches.length);
  widen.hidden = matches.length > 0 || !chosenName();
  actions.hidden = !matches.length;
  more.hidden = left <= 0;
  more.textContent = `Show more (${left.toLocaleString("en")} left)`;
  others.hidden = left > 0 || !rest.length;
  others.open = currentPlace().params.has("others");
  showText(byId("others-heading", HTMLElement), `The nearest ${counted(rest.length, "other paper")}, not matching`);
  offerCoresc(reply.coresc_labels, place.params);
  drawPapers(results, matches, place);
  drawPapers(nearest, rest, place);
}

function summary({ matches, summary }: SearchResults, asked: string) {
  const name = chosenName();
  if (matches || !asked) return name ? `In “${name}”: ${summary}` : summary;
  return `Nothing in ${searchedPart()} seems to answer this. ${summary}`;
}

function drawPapers(box: HTMLElement, papers: SearchResult[], { params }: Place) {
  const { moves, coresc } = searchIn(params);
  const asTable = params.get("as") === "table";
  // Drawing the same papers again would drop the text that the user has selected.
  const drawing = [papers, asTable && [moves, coresc]];
  if (JSON.stringify(drawing) === JSON.stringify(drawn.get(box))) return;
  drawn.set(box, drawing);
  box.replaceChildren(papers.length ? (asTable ? evidenceTable(papers, moves, coresc) : paperList(papers)) : "");
}

/** Shows three times as many, so that a few clicks reach the last of thousands. */
async function showMore() {
  const shown = shownIn(currentPlace(), PAGE);
  noteInAddress({ shown: String(3 * shown) });
  await refreshView();
  results.querySelectorAll<HTMLElement>(".title")[shown]?.focus();
}

/** Lets the arrow keys go from the query to the first paper, and from each paper to the next. */
function stepThroughPapers(event: KeyboardEvent) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const stops = [query, ...answer.querySelectorAll<HTMLElement>(".title")].filter((stop) => stop.checkVisibility());
  const at = stops.indexOf(event.target as HTMLElement);
  if (at < 0 || !stops[at + step]) return;
  event.preventDefault();
  stops[at + step]?.focus();
}

async function download(format: keyof typeof SUFFIXES) {
  const name = `evidence.${SUFFIXES[format]}`;
  showNotices(outcome, []);
  try {
    const reply = await call("table", { ...searchIn(currentPlace().params), format });
    const text = new Blob([reply.text], { type: `text/${format};charset=utf-8` });
    offerFile(reply.content ? fromBase64(reply.content) : text, name);
    const remarks = reply.notices.filter((notice) => !lastNotices.includes(notice));
    showNotices(outcome, [`${name}, with ${counted(reply.rows, "paper")}, is among your downloads.`, ...remarks]);
  } catch (error) {
    showNotices(outcome, [`${name} could not be made. ${messageOf(error)}`]);
  }
}
