// Adds papers to a table, excludes them, and lists those that are not in it.

import { debounce } from "../../../../shared/debounce";
import { authorYear } from "../../../../shared/display";
import { element } from "../../../../shared/element";
import type { Candidate, ReviewPaper, WholeReview } from "../../../../shared/generated/api";
import { addressOf } from "../../address";
import { call } from "../../server";
import { button, field, form, openDialog, showFault } from "./controls";
import { tell } from "./outcome";
import { changeReview } from "./reading";

const FOUND = 10;
const LEFT = "No longer in the search or collection. Your cells are kept.";

export function titleId(id: string) {
  return `row-${id}`;
}

/** Draws the title, which opens the paper, and a byline that ends with `controls`. */
export function heading(paper: ReviewPaper, ...controls: Node[]) {
  const href = addressOf("paper", {}, paper.id);
  const title = element("a", { id: titleId(paper.id), className: "title", href }, paper.title || paper.citekey);
  const warning = paper.retracted ? [element("mark", {}, "Retracted")] : [];
  return [title, element("p", { className: "byline" }, ...warning, element("span", {}, paper.byline), ...controls)];
}

export function excludeButton(paper: ReviewPaper) {
  const undo = async () => {
    await changeReview({ include: [paper.id] });
    document.getElementById(titleId(paper.id))?.focus();
  };
  const made = button("Exclude", exclude, { className: "quiet", ariaLabel: `Exclude ${paper.byline}` });
  async function exclude() {
    const row = made.closest("tr");
    const next = (row?.nextElementSibling ?? row?.previousElementSibling)?.querySelector(".title")?.id;
    try {
      await changeReview({ exclude: [paper.id] });
      tell(`${paper.byline} is excluded.`, undo);
      document.getElementById(next ?? "review-papers")?.focus();
    } catch (error) {
      tell(error);
    }
  }
  return made;
}

/** `current` gives the table as it is now shown. */
export function choosePapers(from: string, current: () => WholeReview | undefined) {
  const query = element("input", { type: "search", maxLength: 300, autocomplete: "off" });
  const count = element("p", { className: "byline", role: "status" });
  const list = element("ol", { className: "cards" });
  const { excluded = [], left = [] } = current() ?? {};

  /** Its button stays in place after a click, so that the focus does too. */
  function choice(ids: string[], title: string, ...facts: string[]) {
    const isIn = () => Boolean(current()?.rows.some(({ id }) => ids.includes(id)));
    const toggle = button("", change, { className: "insert", ariaDescription: title });
    const mark = () => {
      toggle.textContent = isIn() ? "Included" : "Include";
      toggle.ariaPressed = String(isIn());
    };
    async function change() {
      await changeReview({ [isIn() ? "exclude" : "include"]: ids.slice(0, 1) }).then(() => showFault(), showFault);
      mark();
    }
    mark();
    const byline = element("p", { className: "byline" }, ...facts.map((fact) => element("span", {}, fact)));
    return element("li", {}, element("div", { className: "top" }, element("div", {}, title, byline), toggle));
  }

  async function find() {
    const typed = query.value.trim();
    try {
      const found = typed ? (await call("complete", { typed, before: "", limit: FOUND })).suggestions : [];
      if (typed !== query.value.trim()) return;
      const ofLibrary = (one: Candidate) =>
        choice([one.id ?? "", ...(one.duplicates ?? [])], one.title, authorYear(one));
      const outside = (papers: ReviewPaper[], why: string) =>
        papers.map(({ id, title, byline }) => choice([id], title, byline, why));
      list.replaceChildren(
        ...(typed ? found.map(ofLibrary) : [...outside(left, LEFT), ...outside(excluded, "Excluded")]),
      );
      count.textContent = typed && !found.length ? "No author or title has that." : "";
    } catch (error) {
      showFault(error);
    }
  }

  query.oninput = debounce(find, 200);
  openDialog(from, "Include papers", query, form(find, field("An author, a title or a citekey", query)), count, list);
  find();
}
