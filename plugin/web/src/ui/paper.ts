// Draws a paper's heading in a list, and the whole paper in a dialog.

import "./paper.css";
import { authorYear } from "../../../shared/display";
import { element } from "../../../shared/element";
import type { Item, WholeItem } from "../../../shared/generated/api";
import { addressOf } from "../address";
import { Position } from "../position";
import { go, leavePaper, nameTab } from "../router";
import { call } from "../server";
import { structuredAbstract } from "./abstract";
import { byId, showNotices } from "./dom";
import { keepFocusIn } from "./focus";
import { linkParts } from "./links";
import { recordForm } from "./record";
import { similarPapers } from "./similar";

const dialog = byId("paper", HTMLDialogElement);
const title = byId("paper-title", HTMLElement);
const body = byId("paper-body", HTMLElement);
const position = new Position(body);

let wasCorrected = false;
let shownEntry = "";
let opening: Promise<void> | undefined;

/** Sets up the dialog. `onCorrected` is called when it closes, if anything was corrected in it. */
export function setUpPaper(onCorrected: () => void) {
  keepFocusIn(body);
  const close = () => {
    position.leave();
    dialog.close();
    leavePaper();
  };
  byId("close", HTMLButtonElement).onclick = close;
  dialog.oncancel = close;
  dialog.onclose = () => {
    if (!dialog.open && shownEntry) leavePaper(); // A browser may close it with no cancel event.
    if (wasCorrected) onCorrected();
    wasCorrected = false;
  };
}

/** Draws the title, which opens the dialog, and a byline that starts with `extras`. */
export function paperHeading(item: Item, ...extras: Node[]) {
  return element("div", {}, paperTitle(item), byline(item, extras));
}

/** Draws a title that works as a button does. It is a link underneath, so that it can be opened in another tab. */
function paperTitle(item: Item) {
  const href = addressOf("paper", {}, item.id ?? item.citekey);
  const link = element("a", { className: "title", href, role: "button", ariaHasPopup: "dialog" });
  link.append(item.title || item.citekey);
  link.dataset.focus = href;
  link.onkeydown = (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    go(href);
  };
  return link;
}

/** Opens the dialog with the form for the paper's record unfolded. */
export async function editRecord(item: Item) {
  open(item);
  await opening;
  body.querySelector(".record")?.setAttribute("open", "");
  body.querySelector("textarea")?.focus();
}

function open(item: Item) {
  openPaper(item.id ?? item.citekey);
}

/** Opens the dialog for the paper with this id or citekey. */
export function openPaper(reference: string) {
  go(addressOf("paper", {}, reference));
}

/** Shows the paper that an entry of the history names, or closes the dialog if it names none. */
export function showPaper(reference: string, entry: string) {
  if (dialog.open) position.leave();
  shownEntry = reference && entry;
  if (!reference) return dialog.close();
  opening = load(reference, entry);
}

async function load(reference: string, entry: string) {
  const paper = await call(`items/${encodeURIComponent(reference)}`).catch((error: Error) => error);
  if (entry !== shownEntry) return;
  if (paper instanceof Error) {
    title.textContent = "This paper cannot be shown";
    showNotices(body, [paper]);
  } else draw(paper);
  if (!dialog.open) dialog.showModal();
  body.focus();
  position.enter(entry, undefined);
}

function byline(item: Item, extras: Node[]) {
  const facts = [authorYear(item), item.distinction, `@${item.citekey}`];
  const parts = facts.filter(Boolean).map((text) => element("span", {}, text));
  const link = item.link ? [element("a", { href: item.link }, "Show in Zotero")] : [];
  const warnings = [item.retracted && "Retracted", item.guessed && "Guessed record"].filter(Boolean);
  const marks = warnings.map((warning) => element("mark", {}, String(warning)));
  return element("p", { className: "byline" }, ...marks, ...extras, ...parts, ...link);
}

function draw(paper: WholeItem) {
  const parts = [structuredAbstract(paper, () => (wasCorrected = true))];
  if (paper.correctable) parts.unshift(recordForm(paper, showCorrected));
  else if (paper.csl.note) parts.push(element("p", { className: "byline note" }, String(paper.csl.note)));
  title.textContent = paper.title || paper.citekey;
  nameTab(title.textContent);
  body.replaceChildren(
    byline(paper, []),
    ...parts,
    similarPapers(paper, paperHeading),
    ...linkParts(paper, paperTitle, open),
  );
}

function showCorrected(paper: WholeItem) {
  wasCorrected = true;
  draw(paper);
  body.querySelector("summary")?.focus();
}
