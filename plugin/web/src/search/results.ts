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

/** Draws a column for each CoreSC label if there are any, and else for each move. */
export function evidenceTable(papers: SearchResult[], moves: Move[], labels: string[]) {
  const asked = labels.length ? labels.map(corescColumn) : moves.map(moveColumn);
  // A title, a note or a sentence of another move may be what makes a paper match.
  const rest = [...(asked.length ? [] : MOVES.map(moveColumn)), OTHER_TEXT];
  const placeOf = (sentence: Excerpt) =>
    asked.find(({ takes }) => takes(sentence)) ??
    asked.find(({ takes }) => takes({ ...sentence, move: sentence.also ?? null })) ??
    rest.find(({ takes }) => takes(sentence));
  const used = new Set(papers.flatMap((paper) => paper.sentences.map(placeOf)));
  const columns = [...asked, ...rest.filter((column) => used.has(column))];
  const head = ["Paper", ...columns.map(({ heading }) => heading)].map((name) => element("th", { scope: "col" }, name));
  const rows = papers.map((paper) => {
    const cells = columns.map((column) => {
      const sentences = paper.sentences.filter((sentence) => placeOf(sentence) === column);
      return element("td", {}, ...sentences.map((sentence) => correctable(sentence, paper)));
    });
    return element("tr", {}, element("th", { scope: "row" }, paperHeading(paper)), ...cells);
  });
  const parts = [element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...rows)];
  return element("table", { className: "evidence" }, ...parts);
}

function moveColumn(move: Move): Column {
  return { heading: moveBadge(move), takes: (sentence) => sentence.move === move };
}

function corescColumn(label: string): Column {
  return { heading: `${label} (CoreSC)`, takes: (sentence) => sentence.coresc === label };
}
