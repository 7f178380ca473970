// Says what indexing is doing, and pauses it, resumes it, or has the library read again.

import { element } from "../../../../shared/element";
import type { Status } from "../../../../shared/generated/api";
import { addressOf } from "../../address";
import { onStatus } from "../../header";
import { call } from "../../server";
import { byId, counted, showNotices } from "../../ui/dom";

const state = element("p", { id: "indexing-state", className: "about" });
const notices = element("div", { className: "notices", role: "alert" });
const pause = element("button", { type: "button" }, "Pause");
const again = element("button", { type: "button" }, "Read the library again");
const mend = element("a", { id: "mend-library", href: addressOf("settings") }, "Choose the library in Settings");

export function indexingPanel(): HTMLElement {
  mend.hidden = true;
  byId("fault", HTMLElement).after(mend);
  onStatus(showStatus);
  again.onclick = () => act(call("sync", {}));
  const problems = element("a", { href: addressOf("problems") }, "Files that could not be read");
  const actions = element("div", { className: "actions" }, pause, again, problems);
  return element("div", { className: "setting" }, element("h2", {}, "Indexing"), state, notices, actions);
}

async function act(answer: Promise<Status>) {
  try {
    showStatus(await answer);
    showNotices(notices, []);
  } catch (error) {
    showNotices(notices, [error]);
  }
}

function showStatus({ items, paused, progress, error }: Status) {
  mend.hidden = error?.code !== "library_unreadable";
  const doing = progress ? progress.summary : error ? "The last reading failed." : "It is up to date.";
  const now = paused ? "Indexing is paused. Saving a setting resumes it." : doing;
  state.textContent = `The index has ${counted(items, "item")}. ${now}`;
  pause.textContent = paused ? "Resume" : "Pause";
  pause.onclick = () => act(call("pause", { paused: !paused }));
}
