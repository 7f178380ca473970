// Lists the records that were guessed from PDFs, for the user to confirm, or to open and correct.

import { debounce } from "../../../shared/debounce";
import { element } from "../../../shared/element";
import type { GuessedItem } from "../../../shared/generated/api";
import { call } from "../server";
import { byId, counted, showNotices } from "../ui/dom";
import { editRecord, paperHeading } from "../ui/paper";
import type { View } from "../view";

const SHOWN = 100;

const view = byId("guesses", HTMLElement);
const link = () => byId("guesses-link", HTMLAnchorElement);
const summary = byId("guesses-summary", HTMLElement);
const list = byId("guessed", HTMLElement);
const notices = byId("guesses-notices", HTMLElement);
let drawn = "";

/** Draws the view, and shows its link only if there is something to look at. */
export const refreshGuesses = debounce(async () => {
  try {
    const { items, total } = await call("guesses", { limit: view.hidden ? 0 : SHOWN });
    link().hidden = view.hidden && !total;
    // Drawing the same list again would take the keyboard's focus away.
    if (!view.hidden && drawn !== JSON.stringify([items, total])) {
      drawn = JSON.stringify([items, total]);
      summary.textContent = total
        ? `${counted(total, "guessed record")}, the least sure first. A bibliography marks each as unverified until you confirm it.`
        : "No record is a guess.";
      list.replaceChildren(...items.map(card));
    }
    showNotices(notices, []);
  } catch (error) {
    showNotices(notices, [error]);
  }
}, 0);

export const guessesView: View = {
  name: "guesses",
  label: "Guesses",
  focus: "guesses-summary",
  isUpkeep: true,
  setUp() {
    link().hidden = true;
  },
  show: refreshGuesses,
};

function card(item: GuessedItem) {
  const edit = element("button", { className: "insert", type: "button", ariaHasPopup: "dialog" }, "Edit");
  edit.onclick = () => editRecord(item);
  const confirm = element("button", { className: "insert", type: "button" }, "Confirm");
  // The second half of a double click would land on whichever record has moved up.
  confirm.onclick = (event) => event.detail < 2 && accept(item);
  const { csl } = item;
  const facts = [item.authors.join("; "), csl["container-title"], csl.volume, csl.page, csl.DOI].filter(Boolean);
  const heading = paperHeading(item);
  heading.append(...[facts.join(" · "), item.file].map((line) => element("p", { className: "byline" }, line)));
  const actions = element("span", { className: "actions" }, edit, confirm);
  return element("li", {}, element("div", { className: "top" }, heading, actions));
}

async function accept(item: GuessedItem) {
  try {
    await call("record", { item: item.id ?? item.citekey, confirm: true });
    summary.focus({ preventScroll: true });
    refreshGuesses();
  } catch (error) {
    showNotices(notices, [error]);
  }
}
