// Shows which records are taken for one work and which are kept apart, and lets the user overrule either.

import "./duplicates.css";
import type { Reply } from "../../../shared/client";
import { debounce } from "../../../shared/debounce";
import { element } from "../../../shared/element";
import type { Group, Item } from "../../../shared/generated/api";
import { currentPlace, noteInAddress } from "../router";
import { call } from "../server";
import { byId, showNotices } from "../ui/dom";
import { shownIn } from "../ui/paging";
import { paperHeading } from "../ui/paper";
import type { View } from "../view";

const PAGE = 100;
const FOUND = 8;
const NAMED_AUTHORS = 2;

const view = byId("duplicates", HTMLElement);
const notices = byId("duplicates-notices", HTMLElement);
const typed = byId("join-query", HTMLInputElement);
const found = byId("join-found", HTMLElement);
const joinButton = byId("join-chosen", HTMLButtonElement);
const more = byId("more-duplicates", HTMLButtonElement);

/** This is a record, or the key of one that has left the library. */
type Choice = Item | { id: string; citekey: string };

/** The user has picked these works to join. */
const chosen: Map<string, Choice> = new Map();
let matches: Choice[] = [];
let drawn = "";
let isChanging = false;
let hasFailed = false;

const refreshDuplicates = debounce(async () => {
  if (view.hidden) return;
  try {
    draw(await call("duplicates", { limit: limit() }));
    if (hasFailed) showRemarks([]);
  } catch (error) {
    showRemarks([error]);
  }
}, 0);

export const duplicatesView: View = {
  name: "duplicates",
  label: "Duplicates",
  focus: "join-query",
  isUpkeep: true,
  setUp: setUpDuplicates,
  show: refreshDuplicates,
};

function setUpDuplicates() {
  typed.oninput = debounce(lookFor, 200);
  joinButton.onclick = () => change("join", [...chosen.values()]);
  more.onclick = () => {
    noteInAddress({ shown: String(limit() + 2 * PAGE) });
    refreshDuplicates();
  };
}

function limit() {
  return shownIn(currentPlace(), PAGE);
}

function showRemarks(remarks: unknown[]) {
  hasFailed = remarks[0] instanceof Error;
  showNotices(notices, remarks);
}

function draw(reply: Reply<"duplicates">) {
  const { merged, apart, total_merged, total_apart } = reply;
  // Drawing the same lists again would take the keyboard's focus away.
  if (drawn === JSON.stringify(reply)) return;
  drawn = JSON.stringify(reply);
  byId("merged-heading", HTMLElement).textContent = `Merged into one work (${total_merged.toLocaleString("en")})`;
  byId("apart-heading", HTMLElement).textContent = `Alike, but kept apart (${total_apart.toLocaleString("en")})`;
  byId("merged", HTMLElement).replaceChildren(...merged.map(mergedCard));
  byId("apart", HTMLElement).replaceChildren(...apart.map(apartCard));
  more.hidden = merged.length === total_merged && apart.length === total_apart;
}

function mergedCard({ items, reason }: Group) {
  const isPair = items.length === 2;
  const rows = items.map((item) => record(item, isPair ? "" : action("Split off", "split", [item])));
  return groupCard(reason, action(isPair ? "Split" : "Split all", "split", items), rows);
}

function apartCard({ items, reason }: Group) {
  const rows = items.map((item) => record(item, ""));
  return groupCard(reason, action("Join", "join", items), rows);
}

function groupCard(reason: string, button: Node, rows: Node[]) {
  return element("li", {}, element("div", { className: "top reason" }, element("p", {}, reason), button), ...rows);
}

/** Draws a record, with the fields that can tell it from one with the same title. */
function record(item: Item, button: Node | string) {
  const { csl } = item;
  const numbers = { volume: csl.volume, issue: csl.issue, edition: csl.edition, pages: csl.page, DOI: csl.DOI };
  const facts = [
    item.authors.slice(0, NAMED_AUTHORS).join("; "),
    String(csl.type ?? "")
      .split("-")
      .reverse()
      .join(" "), // CSL has "article-journal" for a journal article.
    csl["container-title"],
    ...Object.entries(numbers).map(([name, value]) => value && `${name} ${value}`),
  ];
  const heading = paperHeading(item);
  heading.append(element("p", { className: "byline" }, facts.filter(Boolean).join(" · ")));
  return element("div", { className: "top" }, heading, button);
}

function action(label: string, route: "split" | "join", items: Item[]) {
  const button = element("button", { className: "insert", type: "button" }, label);
  // The second half of a double click would land on whichever group has moved up.
  button.onclick = (event) => event.detail < 2 && change(route, items);
  return button;
}

function chooser(item: Choice) {
  const button = element("button", { className: "insert", type: "button" }, "Choose");
  button.ariaPressed = String(chosen.has(item.id));
  button.onclick = () => {
    if (!chosen.delete(item.id)) chosen.set(item.id, item);
    button.ariaPressed = String(chosen.has(item.id));
    showChosen();
  };
  return button;
}

function showChosen() {
  joinButton.disabled = chosen.size < 2;
  joinButton.textContent = chosen.size < 2 ? "Join the chosen" : `Join the ${chosen.size} chosen`;
}

async function lookFor() {
  const words = typed.value.trim();
  try {
    matches = words ? (await call("complete", { typed: words, before: "", limit: FOUND })).suggestions : [];
    showRemarks(words && !matches.length ? ["No author, title or citekey has that."] : []);
    const key = words.replace(/^@/, "");
    const isKey = /^\S+$/.test(key) && (key !== words || !matches.length);
    if (isKey && !matches.some(({ citekey }) => citekey === key)) matches.push({ id: key, citekey: key });
    drawMatches();
  } catch (error) {
    showRemarks([error]);
  }
}

/** Draws the matches. What is chosen stays in the list too, so that the user sees all that Join would join. */
function drawMatches() {
  const works = [...chosen.values(), ...matches.filter(({ id }) => !chosen.has(id))];
  found.replaceChildren(
    ...works.map((one) => element("li", {}, "csl" in one ? record(one, chooser(one)) : formerKey(one))),
  );
}

function formerKey(choice: Choice) {
  const hint = `If @${choice.citekey} was the key of a work that has left your library, join it to its successor.`;
  return element("div", { className: "top" }, element("p", { className: "byline" }, hint), chooser(choice));
}

async function change(route: "split" | "join", items: Choice[]) {
  if (isChanging) return;
  isChanging = true;
  view.ariaBusy = "true";
  try {
    await call(route, { items: items.map(({ id }) => id) });
    draw(await call("duplicates", { limit: limit() })); // The first reply has the default limit, which may not be ours.
    const keys = items.map(({ citekey }) => `@${citekey}`).join(", ");
    showRemarks([route === "join" ? `Joined into one work: ${keys}.` : `Split apart: ${keys}.`]);
    for (const { id } of items) chosen.delete(id);
    [matches, typed.value] = [[], ""];
    drawMatches();
    showChosen();
    notices.focus({ preventScroll: true });
  } catch (error) {
    showRemarks([error]);
  }
  isChanging = false;
  view.ariaBusy = null;
}
