// Lists the works that the library's papers cite most, and that the library lacks.

import { debounce } from "../../../shared/debounce";
import { currentPlace, noteInAddress } from "../router";
import { call } from "../server";
import { byId, counted, showNotices } from "../ui/dom";
import { showMissing } from "../ui/missing";
import { shownIn } from "../ui/paging";
import type { View } from "../view";

const PAGE = 20;

const view = byId("missing", HTMLElement);
const summary = byId("missing-summary", HTMLElement);
const list = byId("most-cited", HTMLElement);
const notices = byId("missing-notices", HTMLElement);
const more = byId("more-missing", HTMLButtonElement);
const retry = byId("retry-missing", HTMLButtonElement);

const refreshMissing = debounce(async () => {
  if (view.hidden) return;
  try {
    const { works, total, notices: remarks } = await call("missing", { limit: shownIn(currentPlace(), PAGE) });
    const found = `Your papers cite ${counted(total, "work")} that your library lacks. The most cited come first.`;
    summary.textContent = total ? found : "No work is known to be missing.";
    showMissing(list, works);
    showNotices(notices, remarks);
    more.hidden = works.length >= total;
    retry.hidden = true;
  } catch (error) {
    summary.textContent = "The missing works could not be listed.";
    showMissing(list, []);
    showNotices(notices, [error]);
    more.hidden = true;
    retry.hidden = false;
  }
}, 0);

export const missingView: View = {
  name: "missing",
  label: "Missing",
  focus: "missing-summary",
  isUpkeep: true,
  show: refreshMissing,
};

retry.onclick = () => refreshMissing();
more.onclick = () => {
  noteInAddress({ shown: String(shownIn(currentPlace(), PAGE) + PAGE) });
  refreshMissing();
};
