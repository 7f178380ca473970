// Shows the collections that are proposed for unfiled items. Filing one takes a click in Zotero.

import { debounce } from "../../../shared/debounce";
import { percentage } from "../../../shared/display";
import { element } from "../../../shared/element";
import type { UnfiledItem } from "../../../shared/generated/api";
import { chosenLibrary } from "../scope";
import { call } from "../server";
import { byId, counted, showNotices } from "../ui/dom";
import { paperHeading } from "../ui/paper";
import type { View } from "../view";

const SHOWN = 200;

const view = byId("unfiled", HTMLElement);
const summary = byId("unfiled-summary", HTMLElement);
const list = byId("proposals", HTMLElement);
const notices = byId("unfiled-notices", HTMLElement);

const refreshUnfiled = debounce(async () => {
  if (view.hidden) return;
  // An unfiled item is in no collection, so only a chosen collection's library counts.
  const filter = chosenLibrary() ? { libraries: [chosenLibrary()] } : {};
  try {
    const { results, total, declined, notices: remarks } = await call("file", { limit: SHOWN, filter });
    const fitting = `${counted(total, "unfiled item")} may fit a collection`;
    const parts = [
      total && (total > SHOWN ? `${fitting}; these are the surest.` : `${fitting}.`),
      results[0]?.key && "To file one, open it in Zotero, where CiteCue's section has the button.",
      declined && `Nothing fits ${counted(declined, "item")}.`,
    ];
    summary.textContent = parts.filter(Boolean).join(" ");
    list.replaceChildren(...results.map(card));
    showNotices(notices, remarks);
  } catch (error) {
    summary.textContent = "";
    list.replaceChildren();
    showNotices(notices, [error]);
  }
}, 0);

export const unfiledView: View = {
  name: "unfiled",
  label: "Unfiled",
  focus: "unfiled-summary",
  isUpkeep: true,
  isScoped: true,
  show: refreshUnfiled,
};

function card(item: UnfiledItem) {
  const proposals = item.proposals.flatMap(({ path, confidence, resembles }) => [
    element("p", {}, "→ ", element("strong", {}, path), ` ${percentage(confidence)}`),
    ...resembles.map(({ title }) => element("p", { className: "sentence" }, element("cite", {}, `like ${title}`))),
  ]);
  return element("li", {}, paperHeading(item), ...proposals);
}
