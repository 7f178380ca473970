// Adds a table's columns, and renames, moves or removes one.

import { element } from "../../../../shared/element";
import type { ChangeColumnRequest, ReviewColumn } from "../../../../shared/generated/api";
import { call } from "../../server";
import { button, closeAfter, field, form, openDialog } from "./controls";
import { tell } from "./outcome";
import { changeReview, read, reviewId } from "./reading";

const USUAL = ["sample size", "data set", "method", "main result", "limitations"];

export const newQuestion = element("input", {
  id: "new-question",
  ariaLabel: "A question for a new column",
  placeholder: "Ask each paper a question",
  maxLength: 300,
  required: true,
  autocomplete: "off",
});
const usual = element("span", { className: "actions usual" });

export function questionForm() {
  const submit = async () => {
    const asked = newQuestion.value;
    if ((await add(asked)) && newQuestion.value === asked) newQuestion.value = "";
  };
  return form(submit, newQuestion, element("button", { className: "main" }, "Add column"), usual);
}

/** Offers the usual questions that the table lacks. */
export function offerQuestions(columns: ReviewColumn[]) {
  const lacking = USUAL.filter((one) => !columns.some(({ question }) => question.toLowerCase() === one));
  const offers = lacking.map((one) => button(`+ ${one}`, () => add(one), { ariaLabel: `Add the column ${one}` }));
  if (offers.map((one) => one.textContent).join("") === usual.textContent) return;
  const at = [...usual.children].indexOf(document.activeElement ?? usual);
  usual.replaceChildren(...offers);
  if (at >= 0) (offers[at] ?? newQuestion).focus();
}

export function headingId({ id }: ReviewColumn) {
  return `column-${id}`;
}

export function editColumn(column: ReviewColumn, columns: ReviewColumn[]) {
  const at = columns.indexOf(column);
  const question = element("input", { value: column.question, maxLength: 300, required: true });
  const change = async (changes: Partial<ChangeColumnRequest>) => {
    await call("change-column", { review: reviewId(), column: column.id, ...changes });
    await read();
  };
  const move = (words: string, position: number) =>
    button(words, () => closeAfter(change({ position })), { disabled: !columns[position] });
  const restore = async () => {
    await changeReview({ questions: [column.question] });
    await change({ position: at });
    document.getElementById(headingId(column))?.focus();
  };
  const remove = async () => {
    await closeAfter(change({ remove: true }).then(() => tell(`The column “${column.question}” is removed.`, restore)));
    const neighbour = columns[at + 1] ?? columns[at - 1];
    if (!document.getElementById(headingId(column)))
      document.getElementById(neighbour ? headingId(neighbour) : newQuestion.id)?.focus();
  };
  openDialog(
    headingId(column),
    `The column “${column.question}”`,
    question,
    form(
      () => closeAfter(change({ question: question.value })),
      field("Question", question),
      element("button", { className: "main" }, "Save"),
    ),
    element("p", { className: "byline" }, "Another question is asked of each paper anew. Your picks and words stay."),
    element(
      "p",
      { className: "actions" },
      move("Move left", at - 1),
      move("Move right", at + 1),
      button("Remove", remove),
    ),
  );
}

async function add(question: string) {
  try {
    await changeReview({ questions: [question] });
    tell("");
    return true;
  } catch (error) {
    tell(error);
    return false;
  }
}
