// Draws a search's papers, as a list or as the evidence table. Both show every paper and every sentence.

import type { Excerpt } from "../../../shared/display";
import { element } from "../../../shared/element";
import type { Move, SearchResult } from "../../../shared/generated/api";
import { MOVES } from "../../../shared/generated/constants";
import { moveBadge } from "../ui/moves";
import { paperHeading } from "../ui/paper";
import { correctable } from "../ui/quotes";

interface Column {
  heading: Node | string;
  takes(sentence: Excerpt): boolean;
}

const OTHER_TEXT: Column = { heading: "Other text", takes: () => true };

export function paperList(papers: SearchResult[]) {
  const cards = papers.map((paper) =>
    element("li", {}, paperHeading(paper), ...paper.sentences.map((sentence) => correctable(sentence, paper))),
  );
  return element("ol", { className: "cards" }, ...cards);
}

/** Draws the columns of the export, but for empty ones that were not asked for. A sentence stands in only one. */
export function evidenceTable(papers: SearchResult[], moves: Move[], labels: string[]) {
  const allowed = moves.length ? moves : MOVES.filter((move) => move !== "other");
  const named = labels.length ? labels.map((label) => corescColumn(label, allowed)) : allowed.map(moveColumn);
  // A title, a note or a sentence of another move may be what makes a paper match.
  const placeOf = (sentence: Excerpt) =>
    named.find(({ takes }) => takes(sentence)) ??
    named.find(({ takes }) => takes({ ...sentence, move: sentence.also ?? null })) ??
    OTHER_TEXT;
  const used = new Set(papers.flatMap((paper) => paper.sentences.map(placeOf)));
  const asked = moves.length || labels.length ? named : [];
  const columns = [...named, OTHER_TEXT].filter((column) => asked.includes(column) || used.has(column));
  const head = ["Paper", ...columns.map(({ heading }) => heading)].map((name) => element("th", { scope: "col" }, name));
  const rows = papers.map((paper) => {
    const cells = columns.map((column) => {
      const sentences = paper.sentences.filter((sentence) => placeOf(sentence) === column);
      return element("td", {}, ...sentences.map((sentence) => correctable(sentence, paper)));
    });
    return element("tr", {}, element("th", { scope: "row" }, paperHeading(paper)), ...cells);
  });
  const parts = [element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...rows)];
  const box = element("div", { className: "evidence-box" }, element("table", { className: "evidence" }, ...parts));
  box.style.setProperty("--columns", String(head.length));
  return box;
}

function moveColumn(move: Move): Column {
  return { heading: moveBadge(move), takes: (sentence) => sentence.move === move };
}

function corescColumn(label: string, moves: Move[]): Column {
  const takes = ({ coresc, move }: Excerpt) => coresc === label && moves.some((one) => one === move);
  return { heading: `${label} (CoreSC)`, takes };
}
