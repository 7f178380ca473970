// Draws a table's rows. Only what has changed is drawn again, so that the focus and a selection stay.

import { element } from "../../../../shared/element";
import type { ReviewCell, ReviewColumn, ReviewRow, WholeReview } from "../../../../shared/generated/api";
import { editCell } from "./cell-dialog";
import { cellContent } from "./cells";
import { editColumn, headingId } from "./columns";
import { button } from "./controls";
import { excludeButton, heading } from "./papers";

const STEPS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const head = element("tr", {});
const body = element("tbody", {});
export const grid = element("table", { onkeydown: step }, element("thead", {}, head), body);

let shown: WholeReview | undefined;
let kept = new Map<string, HTMLElement>();

export function drawGrid(review: WholeReview) {
  const { columns, rows } = review;
  const before = kept;
  const once = (key: unknown[], make: () => HTMLElement) => {
    const text = JSON.stringify([review.id, key]);
    const made = before.get(text) ?? make();
    kept.set(text, made);
    return made;
  };
  [shown, kept] = [review, new Map()];
  grid.ariaLabel = review.name;
  grid.style.setProperty("--questions", String(columns.length));
  arrange(head, [
    once([], () => element("th", { scope: "col" }, "Paper")),
    ...columns.map((column) => once([column, columns], () => columnHeading(column, columns))),
  ]);
  const lines = rows.map((row) => {
    const { cells, ...paper } = row;
    const first = once([paper], () => element("th", { scope: "row" }, ...heading(row, excludeButton(row))));
    const rest = columns.map((column, at) => once([paper, column, cells[at]], () => cell(row, column, cells[at])));
    const line = once([row.id], () => element("tr", {}));
    arrange(line, [first, ...rest]);
    return line;
  });
  arrange(body, lines);
}

/** Gives a box these children, and moves none that is in its place already. */
function arrange(box: HTMLElement, children: HTMLElement[]) {
  const wanted = new Set<Element>(children);
  for (const child of [...box.children]) if (!wanted.has(child)) child.remove();
  let next = box.firstElementChild;
  for (const child of children)
    if (child === next) next = child.nextElementSibling;
    else box.insertBefore(child, next);
}

function columnHeading(column: ReviewColumn, columns: ReviewColumn[]) {
  const more = { id: headingId(column), title: "Rename, move or remove this column", ariaHasPopup: "dialog" };
  return element(
    "th",
    { scope: "col" },
    button(column.question, () => editColumn(column, columns), more),
  );
}

function cell(row: ReviewRow, column: ReviewColumn, content: ReviewCell | undefined) {
  const id = `cell-${row.id}-${column.id}`;
  const current = () =>
    shown?.rows.find((one) => one.id === row.id)?.cells[shown.columns.findIndex((one) => one.id === column.id)];
  const change = button("Change", () => editCell(id, row, column, current), {
    id,
    className: "quiet",
    ariaLabel: `Change “${column.question}” of ${row.byline}`,
    ariaHasPopup: "dialog",
  });
  const made = element("td", {}, ...(content ? cellContent(content, change) : []));
  made.dataset.question = column.question;
  return made;
}

/** Lets the arrow keys go from cell to cell. */
function step(event: KeyboardEvent) {
  const [down, right] = STEPS[event.key] ?? [0, 0];
  const from = (event.target as HTMLElement).closest<HTMLTableCellElement>("td, th");
  const row = from?.closest("tr");
  if (!from || !row || !(down || right) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const to = grid.rows[row.rowIndex + down]?.cells[from.cellIndex + right];
  to?.querySelector<HTMLElement>("[id]")?.focus();
  to?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
