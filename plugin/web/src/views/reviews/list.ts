// Lists the saved review tables, and makes new ones.

import "./reviews.css";
import { element } from "../../../../shared/element";
import type { CreateReviewRequest, Review } from "../../../../shared/generated/api";
import { addressOf } from "../../address";
import { go } from "../../router";
import { chosenFilter, searchedPart } from "../../scope";
import { call } from "../../server";
import { counted, showNotices } from "../../ui/dom";
import type { View } from "../../view";
import { button, field, form } from "./controls";

const INTRODUCTION =
  "A review table has a row for each paper and a column for each of your questions. " +
  "Each cell is the paper's own sentence, with its page.";

const query = element("input", { id: "new-review-query", maxLength: 5000, autocomplete: "off" });
const label = element("span", {});
const notices = element("div", { className: "notices", role: "alert" });
const list = element("ol", { id: "saved-reviews", className: "cards" });

export const tablesView: View = { name: "tables", label: "Tables", focus: query.id, isScoped: true, setUp, show };

let making: Promise<Review> | undefined;

/** Saves a new table and opens it. A second click meanwhile makes no second table. */
export async function makeReviewTable(request: CreateReviewRequest): Promise<void> {
  if (making) return;
  try {
    making = call("create-review", request);
    go(addressOf("table", {}, (await making).id));
  } finally {
    making = undefined;
  }
}

function setUp(section: HTMLElement) {
  const make = (request: CreateReviewRequest) =>
    makeReviewTable(request).then(
      () => (query.value = ""),
      (error) => showNotices(notices, [error]),
    );
  query.placeholder = "Leave it empty for all papers";
  section.classList.add("review");
  section.append(
    element("p", {}, INTRODUCTION),
    form(
      () => make({ search: { query: query.value, filter: chosenFilter() } }),
      field(label, query),
      element("button", { className: "main" }, "Make a table"),
      button("Start with no papers", () => make({})),
    ),
    notices,
    element("h2", { className: "subheading" }, "Saved tables"),
    list,
  );
}

async function show() {
  label.textContent = `Papers in ${searchedPart()} that match`;
  try {
    const { reviews } = await call("reviews");
    list.replaceChildren(...(reviews.length ? reviews.map(card) : [element("li", {}, "There are none yet.")]));
    showNotices(notices, []);
  } catch (error) {
    showNotices(notices, [error]);
  }
}

function card({ id, name, source, columns, changed }: Review) {
  const day = new Date(1000 * changed).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const facts = [source, counted(columns.length, "question"), `Changed on ${day}`];
  return element(
    "li",
    {},
    element("a", { id: `review-${id}`, className: "title", href: addressOf("table", {}, id) }, name),
    element("p", { className: "byline" }, ...facts.map((fact) => element("span", {}, fact))),
    columns.map(({ question }) => question).join(" · "),
  );
}
