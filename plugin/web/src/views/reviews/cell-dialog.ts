// Lets the user pick another sentence for a cell, write their own words, or go back to the automatic one.

import { debounce } from "../../../../shared/debounce";
import { element } from "../../../../shared/element";
import type { ChangeCellRequest, Quote, ReviewCell, ReviewColumn, ReviewRow } from "../../../../shared/generated/api";
import { call } from "../../server";
import { counted } from "../../ui/dom";
import { answer, cellContent } from "./cells";
import { button, closeAfter, field, form, openDialog, showFault } from "./controls";
import { tell } from "./outcome";
import { read, reviewId } from "./reading";

const FOUND = 30;

/** `current` gives the cell as the table now shows it. */
export function editCell(from: string, row: ReviewRow, column: ReviewColumn, current: () => ReviewCell | undefined) {
  const where = { review: reviewId(), item: row.id, column: column.id };
  const now = element("div", { className: "now" });
  const words = element("textarea", { rows: 2, maxLength: 5000, required: true });
  const query = element("input", { type: "search", maxLength: 300, autocomplete: "off" });
  const count = element("p", { className: "byline", role: "status" });
  const list = element("ol", { className: "cards" });
  const nothing = button("Mark as not found", () => change("not_found"));
  const automatic = button("Back to the automatic one", () => change("automatic"));
  // Words that were typed and not saved wait under this key, in case the dialog is closed or the page is reloaded.
  const unsaved = `unsaved-${from}`;
  let seen: ReviewCell | undefined;

  function showCell() {
    seen = current() ?? seen;
    if (seen) now.replaceChildren(...cellContent(seen));
    nothing.hidden = seen?.state !== "sentence" && seen?.state !== "words";
    automatic.hidden = !seen?.chosen;
  }

  async function save(to: ChangeCellRequest["to"], text: string) {
    const before = seen;
    try {
      const { revision } = await call("change-cell", { ...where, to, text, revision: before?.revision });
      const restore = () =>
        call("change-cell", { ...where, to: "words", text: before?.text, revision }).then(() => read());
      sessionStorage.removeItem(unsaved);
      if (before?.state === "words" && to !== "words") tell(`Your words for ${row.byline} were replaced.`, restore);
      else tell(`“${column.question}” is saved for ${row.byline}.`);
    } finally {
      await read();
      showCell(); // After a refusal, the user sees what another tab has put there, and may then replace it.
    }
  }

  function change(to: ChangeCellRequest["to"], text = "") {
    return closeAfter(save(to, text));
  }

  function offer(quote: Quote) {
    const use = button("Use this", () => change("sentence", quote.text), { className: "insert" });
    use.ariaDescription = quote.text;
    return element("li", {}, ...answer(quote, use));
  }

  async function find() {
    const asked = query.value.trim();
    try {
      const { sentences } = await call("cell-sentences", { ...where, query: asked, limit: FOUND });
      if (asked !== query.value.trim()) return;
      const found = sentences.length < FOUND ? counted(sentences.length, "sentence") : `The first ${FOUND} sentences`;
      count.textContent = asked ? `${found} with these words.` : "The sentences that come nearest to an answer:";
      list.replaceChildren(...sentences.map(offer));
    } catch (error) {
      showFault(error);
    }
  }

  showCell();
  words.value = sessionStorage.getItem(unsaved) ?? (seen?.state === "words" ? seen.text : "");
  words.oninput = () => sessionStorage.setItem(unsaved, words.value);
  const own = form(
    () => change("words", words.value),
    field("Your own words", words),
    element("button", { className: "main", title: "Ctrl+Enter" }, "Save"),
  );
  words.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) own.requestSubmit();
  };
  query.oninput = debounce(find, 200);
  openDialog(
    from,
    `${column.question}: ${row.byline}`,
    seen?.state === "words" ? words : query,
    element("p", { className: "byline" }, row.title),
    now,
    element("p", { className: "actions" }, nothing, automatic),
    own,
    form(find, field("Find another sentence in the paper", query)),
    count,
    list,
  );
  find();
}
