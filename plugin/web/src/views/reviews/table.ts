// Shows one review table, with all that changes it above its rows.

import { element } from "../../../../shared/element";
import type { WholeReview } from "../../../../shared/generated/api";
import { addressOf, type Place, placeAt } from "../../address";
import { go, nameTab } from "../../router";
import { call } from "../../server";
import { counted, showNotices, showText } from "../../ui/dom";
import type { View } from "../../view";
import { offerQuestions, questionForm } from "./columns";
import { button, closeAfter, field, form, openDialog, setUpDialog } from "./controls";
import { exportButtons } from "./exports";
import { drawGrid, grid } from "./grid";
import { heedOutcomeKeys, outcome, tell } from "./outcome";
import { choosePapers } from "./papers";
import { changeReview, paintWith, read, reviewId } from "./reading";

const name = element("h2", { id: "review-name", tabIndex: -1 });
const summary = element("span", { id: "review-summary", role: "status" });
const progress = element("progress", {});
const reading = element("label", { id: "review-progress", hidden: true }, progress, "");
const notices = element("div", { className: "notices", role: "alert" });
const papers = button("", () => choosePapers(papers.id, () => shown), { id: "review-papers" });
const rename = button("Rename or delete", editTable, { id: "review-rename" });
const actions = element("span", { className: "actions" });
const tools = element("div", { className: "toolbar" });
const rows = element("div", { id: "review-rows" }, grid);

let shown: WholeReview | undefined;

export const tableView: View = { name: "table", label: "Review table", under: "tables", focus: name.id, setUp, show };

function setUp(section: HTMLElement) {
  setUpDialog();
  paintWith({ draw, fail, isShown: () => !section.hidden });
  actions.append(rename, "Export:", ...exportButtons(() => shown));
  tools.append(questionForm(), papers);
  section.onkeydown = heedOutcomeKeys;
  section.classList.add("review");
  section.append(
    element("div", { className: "toolbar" }, name, actions),
    element("p", { className: "byline" }, summary, reading),
    tools,
    notices,
    outcome,
    rows,
  );
  // Another tab, Zotero or a command may have changed the table meanwhile.
  addEventListener("focus", () => section.hidden || read());
}

function show({ id }: Place) {
  if (id !== reviewId()) {
    shown = undefined;
    name.textContent = "Review table";
    showText(summary, "Finding the papers…");
    showNotices(notices, []);
    tell("");
    actions.hidden = tools.hidden = rows.hidden = reading.hidden = true;
  }
  return read(id);
}

function draw(review: WholeReview) {
  const { source, excluded, left, pending } = review;
  const total = review.rows.length;
  const outside = excluded.length + left.length;
  const hint = total && !review.columns.length ? " Add a question to get a column." : "";
  const kept = `The search or collection no longer has ${counted(left.length, "paper")} with cells of yours. They are under “Include papers”.`;
  shown = review;
  name.textContent = review.name;
  if (placeAt(location.hash).view === tableView.name) nameTab(review.name, tableView.label);
  showText(summary, `${source}: ${review.summary}${hint}`);
  showText(papers, `Include papers${outside ? ` (${outside.toLocaleString("en")} left out)` : ""}`);
  showNotices(notices, [...review.notices, ...(left.length ? [kept] : [])]);
  reading.hidden = !pending;
  Object.assign(progress, { max: total || 1, value: total - pending });
  reading.lastChild?.replaceWith(` Read ${(total - pending).toLocaleString("en")} of ${counted(total, "paper")}`);
  actions.hidden = tools.hidden = rows.hidden = false;
  offerQuestions(review.columns);
  drawGrid(review);
}

function fail(error: unknown) {
  showNotices(notices, [error]);
  reading.hidden = true;
  if (!shown) showText(summary, "This table cannot be shown.");
}

function editTable() {
  const input = element("input", { value: shown?.name ?? "", maxLength: 300, required: true });
  const remove = async () => {
    if (!confirm(`Delete “${shown?.name}”, with your picks and words? This cannot be undone.`)) return;
    await closeAfter(
      call("delete-review", { review: reviewId() }).then(() => go(addressOf("tables"), { replace: true })),
    );
  };
  openDialog(
    rename.id,
    "This table",
    input,
    form(
      () => closeAfter(changeReview({ name: input.value })),
      field("Name", input),
      element("button", { className: "main" }, "Save"),
    ),
    element("p", { className: "actions" }, button("Delete the table", remove)),
  );
}
