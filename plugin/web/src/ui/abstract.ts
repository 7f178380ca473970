// Draws a paper's abstract in parts, with a menu for each sentence's move.

import { element } from "../../../shared/element";
import type { Move, WholeItem } from "../../../shared/generated/api";
import { MOVES } from "../../../shared/generated/constants";
import { call } from "../server";
import { showNotices } from "./dom";
import { inColourOf, moveName, secondMove } from "./moves";
import { corescLabel } from "./quotes";

/** Draws the abstract, which draws itself again after each correction. */
export function structuredAbstract(paper: WholeItem, onCorrected: () => void): HTMLElement {
  if (!paper.sentences.length) return element("p", { className: "part" }, "This item has no abstract.");
  const notices = element("div", { className: "notices", role: "alert" });
  const parts = element("div", {});
  let sentences = paper.sentences;
  // An arrow key changes a menu at each step, and the last step must be the one that is kept.
  let saving = Promise.resolve();

  function correct(sentence: string, move: Move | null) {
    const mine = saving.then(async () => {
      try {
        ({ sentences } = await call("corrections", { item: paper.id ?? paper.citekey, sentence, move }));
        showNotices(notices, []);
        onCorrected();
      } catch (error) {
        showNotices(notices, [error]);
      }
      if (mine === saving) parts.replaceChildren(...sections(sentences, correct));
    });
    saving = mine;
  }

  parts.append(...sections(sentences, correct));
  const origin = element("p", { className: "byline note" }, "This abstract is from the attached file.");
  return element("div", {}, notices, parts, paper.abstract_from_pdf ? origin : "");
}

/** Draws a section for each run of sentences with one move. */
function sections(sentences: WholeItem["sentences"], correct: (sentence: string, move: Move | null) => void) {
  const parts: HTMLElement[] = [];
  sentences.forEach((sentence, position) => {
    const { text, move, corrected } = sentence;
    if (move !== sentences[position - 1]?.move)
      parts.push(inColourOf(move, element("section", { className: "part" }, element("h3", {}, moveName(move)))));
    const labels = [element("small", {}, corrected ? " (corrected) " : " "), ...secondMove(sentence)];
    const line = element("p", { className: "sentence" }, text, ...labels, ...corescLabel(sentence));
    const chooser = element(
      "select",
      { id: `move-${position}`, ariaLabel: `Move of sentence ${position + 1}` },
      ...MOVES.map((one) => new Option(moveName(one), one)),
    );
    if (corrected) chooser.add(new Option("Undo correction", ""));
    chooser.value = move ?? "";
    chooser.onchange = () => correct(text, (chooser.value || null) as Move | null);
    parts.at(-1)?.append(element("div", { className: "top" }, line, chooser));
  });
  return parts;
}
