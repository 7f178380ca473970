// Draws a paper's heading in a list, and its structured abstract and citations in a dialog.

import { authorYear } from "../../../shared/display";
import { element } from "../../../shared/element";
import type { Item, Move, Sentence, WholeItem } from "../../../shared/generated/api";
import { MOVES } from "../../../shared/generated/constants";
import { addressOf } from "../address";
import { go, leavePaper } from "../router";
import { call } from "../server";
import { byId, showNotices } from "./dom";
import { linkParts } from "./links";
import { corescLabel, inColourOf, moveName } from "./quotes";
import { recordForm } from "./record";

const dialog = byId("paper", HTMLDialogElement);
const body = byId("paper-body", HTMLElement);
let wasCorrected = false;
let opening: Promise<void> | undefined;

/** Sets up the dialog. `onCorrected` is called when it closes, if anything was corrected in it. */
export function setUpPaper(onCorrected: () => void) {
  byId("close", HTMLButtonElement).onclick = () => dialog.close();
  dialog.onclose = () => {
    if (!dialog.open) leavePaper();
    if (wasCorrected) onCorrected();
    wasCorrected = false;
  };
}

/** Draws the title, which opens the dialog, and a byline that starts with `extras`. */
export function paperHeading(item: Item, ...extras: Node[]) {
  const title = element(
    "button",
    { className: "title", type: "button", ariaHasPopup: "dialog" },
    item.title || item.citekey,
  );
  title.onclick = () => open(item);
  return element("div", {}, title, byline(item, extras));
}

/** Opens the dialog with the form for the paper's record unfolded. */
export async function editRecord(item: Item) {
  open(item);
  await opening;
  body.querySelector(".record")?.setAttribute("open", "");
  body.querySelector("textarea")?.focus();
}

function open(item: Item) {
  return openPaper(item.id ?? item.citekey);
}

/** Opens the dialog for the paper with this id or citekey. */
export function openPaper(reference: string) {
  go(addressOf("paper", {}, reference));
}

/** Shows the paper that the address names, or closes the dialog if it names none. */
export function showPaper(reference: string) {
  if (!reference) return dialog.close();
  opening = show(call(`items/${encodeURIComponent(reference)}`)).then(() => {
    dialog.showModal();
    dialog.scrollTop = 0;
    byId("close", HTMLButtonElement).focus();
  });
}

function byline(item: Item, extras: Node[]) {
  const facts = [authorYear(item), item.distinction, `@${item.citekey}`];
  const parts = facts.filter(Boolean).map((text) => element("span", {}, text));
  const link = item.link ? [element("a", { href: item.link }, "Show in Zotero")] : [];
  const warnings = [item.retracted && "Retracted", item.guessed && "Guessed record"].filter(Boolean);
  const marks = warnings.map((warning) => element("mark", {}, String(warning)));
  return element("p", { className: "byline" }, ...marks, ...extras, ...parts, ...link);
}

async function show(coming: Promise<WholeItem> | WholeItem) {
  try {
    const paper = await coming;
    const parts = paper.sentences.length
      ? abstractParts(paper)
      : [element("p", { className: "part" }, "This item has no abstract.")];
    if (paper.abstract_from_pdf)
      parts.push(element("p", { className: "byline note" }, "This abstract is from the attached file."));
    if (paper.correctable) parts.unshift(recordForm(paper, showCorrected));
    else if (paper.csl.note) parts.push(element("p", { className: "byline note" }, String(paper.csl.note)));
    body.replaceChildren(
      element("h2", { id: "paper-title" }, paper.title),
      byline(paper, []),
      ...parts,
      ...linkParts(paper, open),
    );
  } catch (error) {
    showNotices(body, [error]);
  }
}

async function showCorrected(paper: WholeItem) {
  wasCorrected = true;
  await show(paper);
  body.querySelector("summary")?.focus();
}

/** Draws a section for each run of sentences with one move. */
function abstractParts(paper: WholeItem) {
  const parts: HTMLElement[] = [];
  paper.sentences.forEach((sentence, position) => {
    if (sentence.move !== paper.sentences[position - 1]?.move) {
      parts.push(
        inColourOf(
          sentence.move,
          element("section", { className: "part" }, element("h3", {}, moveName(sentence.move))),
        ),
      );
    }
    const text = element(
      "p",
      { className: "sentence" },
      sentence.text,
      element("small", {}, sentence.corrected ? " (corrected)" : ""),
      ...corescLabel(sentence),
    );
    parts.at(-1)?.append(element("div", { className: "top" }, text, moveChooser(paper, sentence, position)));
  });
  return parts;
}

function moveChooser(paper: WholeItem, sentence: Sentence, position: number) {
  const chooser = element(
    "select",
    { ariaLabel: `Move of sentence ${position + 1}` },
    ...MOVES.map((move) => new Option(moveName(move), move)),
  );
  if (sentence.corrected) chooser.add(new Option("Undo correction", ""));
  chooser.value = sentence.move ?? "";
  chooser.onchange = async () => {
    wasCorrected = true;
    const move = (chooser.value || null) as Move | null;
    await show(call("corrections", { item: paper.id, sentence: sentence.text, move }));
    body.querySelectorAll<HTMLElement>(".part select")[position]?.focus();
  };
  return chooser;
}
