// Draws a paper's place in the citation graph, as a picture and as the sentences in which it cites and is cited.

import { authorYear } from "../../../shared/display";
import { element } from "../../../shared/element";
import type { Citer, Item, Quote, WholeItem } from "../../../shared/generated/api";
import { quoted } from "./quotes";
import { shape } from "./shape";

const SHOWN_A_SIDE = 8;
const ROW = 26;
const WIDTH = 720;
const MARGIN = 190; // The names go here.
const LONGEST_NAME = 26;

interface Point {
  x: number;
  y: number;
}

export function linkParts(paper: WholeItem, title: (item: Item) => Node, open: (item: Item) => void) {
  const entry = (item: Citer) => {
    return [
      title(item),
      element("span", { className: "byline" }, authorYear(item), item.guessed ? " (guessed record)" : ""),
      ...sentences(item.sentences),
    ];
  };
  const lists = {
    "Cites in your library": paper.cites.map(entry),
    "Cited by": paper.cited_by.map(entry),
    "Cited in your manuscripts": paper.cited_in.map((file) => [file.path, ...sentences(file.sentences)]),
    Related: paper.related.map((item) => entry({ ...item, sentences: [] })),
  };
  const sections = Object.entries(lists)
    .filter(([, entries]) => entries.length)
    .map(([heading, entries]) =>
      element(
        "section",
        { className: "links" },
        element("h3", {}, `${heading} (${entries.length})`),
        element("ol", { className: "cards" }, ...entries.map((parts) => element("li", {}, ...parts))),
      ),
    );
  return paper.cites.length || paper.cited_by.length ? [neighbourhood(paper, open), ...sections] : sections;
}

function sentences(quotes: Quote[]) {
  const [first, ...rest] = quotes.map((quote) => {
    const notes = [
      quote.page && `page ${quote.printed_page ?? quote.page}`,
      quote.verbatim === false && "not word for word",
    ];
    return quoted({ ...quote, source: notes.filter(Boolean).join(", ") });
  });
  const more = element("details", {}, element("summary", {}, `${rest.length} more`), ...rest);
  return first ? [first, ...(rest.length ? [more] : [])] : [];
}

/** Draws what the paper cites on the left, what cites it on the right, and faintly the citations among those. */
function neighbourhood(paper: WholeItem, open: (item: Item) => void) {
  const height = ROW * (Math.min(SHOWN_A_SIDE, Math.max(paper.cites.length, paper.cited_by.length)) + 2);
  const centre = { x: WIDTH / 2, y: (height + ROW) / 2 };
  const nodes = [paper.cites, paper.cited_by].flatMap((items, side) => {
    const most = items.toSorted((a, b) => b.sentences.length - a.sentences.length).slice(0, SHOWN_A_SIDE);
    const shown = items.filter((item) => most.includes(item));
    const x = side ? WIDTH - MARGIN : MARGIN;
    return shown.map((item, row) => ({ item, side, x, y: centre.y + ROW * (row - (shown.length - 1) / 2) }));
  });
  const among = paper.neighbour_links.flatMap((ids) => {
    const [from, to] = ids.map((id) => nodes.find(({ item }) => item.id === id));
    return from && to ? [shape("path", { class: "among", d: curve(from, to) })] : [];
  });
  const spokes = nodes.map((node) => {
    const width = Math.min(4, 1 + node.item.sentences.length / 2);
    return shape("path", { d: curve(node, centre), "stroke-width": width });
  });
  const dots = nodes.map(({ item, side, x, y }) => {
    const label = text(shortened(authorYear(item)), x + (side ? 10 : -10), y + 4, side ? "start" : "end");
    const dot = shape("g", {}, shape("title", {}, item.title), shape("circle", { cx: x, cy: y, r: 5 }), label);
    dot.addEventListener("click", () => open(item));
    return dot;
  });
  const caption = (name: string, { length }: Citer[]) =>
    length > SHOWN_A_SIDE ? `${name}: ${SHOWN_A_SIDE} of ${length}` : name;
  return shape(
    "svg",
    {
      class: "neighbourhood",
      viewBox: `0 0 ${WIDTH} ${height}`,
      role: "img",
      "aria-label": `It cites ${paper.cites.length} of your papers, and is cited by ${paper.cited_by.length}`,
    },
    ...among,
    ...spokes,
    ...dots,
    shape("circle", { class: "centre", cx: centre.x, cy: centre.y, r: 9 }),
    text(paper.cites.length ? caption("Cites", paper.cites) : "", MARGIN - 10, 16, "end"),
    text("This paper", centre.x, 16, "middle"),
    text(paper.cited_by.length ? caption("Cited by", paper.cited_by) : "", WIDTH - MARGIN + 10, 16, "start"),
  );
}

function curve(from: Point, to: Point): string {
  const bulge = Math.sign(WIDTH / 2 - from.x) * (15 + Math.abs(from.y - to.y) / 4);
  const middle = from.x === to.x ? from.x + bulge : (from.x + to.x) / 2;
  return `M ${from.x} ${from.y} C ${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
}

function shortened(name: string) {
  const characters = [...name];
  return characters.length > LONGEST_NAME
    ? `${characters.slice(0, LONGEST_NAME - 6).join("")}… ${name.slice(-4)}`
    : name;
}

function text(content: string, x: number, y: number, anchor: string): SVGElement {
  return shape("text", { x, y, "text-anchor": anchor }, content);
}
