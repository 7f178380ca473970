// Draws the papers that are most like one, folded until the user asks for them.

import { element } from "../../../shared/element";
import type { Item } from "../../../shared/generated/api";
import { call } from "../server";
import { showNotices } from "./dom";

const SHOWN = 8;
/** Whoever goes from one similar paper to the next wants the list each time, and again on the way back. */
const UNFOLDED_KEY = "citecue-similar-unfolded";

export function similarPapers(paper: Item, heading: (item: Item) => Node): HTMLElement {
  const notices = element("div", { className: "notices", role: "status" });
  const list = element("ol", { className: "cards" });
  const box = element("details", { className: "similar" }, element("summary", {}, "Similar papers"), notices, list);
  box.ontoggle = async () => {
    sessionStorage.setItem(UNFOLDED_KEY, box.open ? "yes" : "");
    if (!box.open || list.firstChild) return;
    try {
      const { results, notices: remarks } = await call("similar", { item: paper.id ?? paper.citekey, limit: SHOWN });
      list.replaceChildren(...results.map((item) => element("li", {}, heading(item))));
      showNotices(notices, results.length || remarks.length ? remarks : ["There is no paper to compare it with."]);
    } catch (error) {
      showNotices(notices, [error]);
    }
  };
  box.open = Boolean(sessionStorage.getItem(UNFOLDED_KEY));
  return box;
}
