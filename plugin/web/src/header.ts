// Runs the page's header, which shows how far indexing is and pauses it.

import type { Status } from "../../shared/generated/api";
import { showCollections } from "./scope";
import { call } from "./server";
import { byId, counted, messageOf, showNotices, showText } from "./ui/dom";

const POLL_MS = 1000;
const SAMPLE_PATH = /citecue.sample.library\.json$/;

const statusLine = byId("status", HTMLElement);
const bar = byId("progress", HTMLProgressElement);
const pause = byId("pause", HTMLButtonElement);
const fault = byId("fault", HTMLElement);
const plugin = byId("plugin", HTMLElement);
const noticesBox = byId("library-notices", HTMLElement);

let edition: Status["edition"] | null = null;
let hiddenNotices: string[] = [];
const listeners: ((status: Status) => void)[] = [];

/** Has a function called with each status that is shown. */
export function onStatus(listener: (status: Status) => void) {
  listeners.push(listener);
}

/** Returns a value that changes with each new index, and is null while there is no connection. */
export function indexEdition() {
  return edition;
}

/** Polls the status. `onChange` is called when the index changes, or the connection is lost. */
export async function followLibrary(onChange: () => void, onConnected: () => void) {
  for (;;) {
    try {
      const status = document.hidden ? null : await call("status");
      if (status) showStatus(status);
      if (status && status.edition !== edition) {
        if (edition === null) onConnected();
        showCollections(await call("collections"));
        edition = status.edition;
        onChange();
      }
    } catch (error) {
      const wasConnected = edition !== null;
      edition = null;
      if (wasConnected) onChange();
      statusLine.textContent = "Not connected";
      bar.hidden = pause.hidden = plugin.hidden = true;
      showFault(messageOf(error));
    }
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}

function showStatus(status: Status) {
  const { items, library, progress, paused, error, notices } = status;
  for (const listener of listeners) listener(status);
  showFault(error?.message ?? "");
  showLibraryNotices(notices);
  plugin.hidden = false;
  bar.hidden = !progress || (paused && !progress.share);
  pause.hidden = !progress && !paused;
  pause.textContent = paused ? "Resume indexing" : "Pause indexing";
  pause.onclick = () => call("pause", { paused: !paused }).then(showStatus, (failure) => showFault(failure.message));
  const isSample = SAMPLE_PATH.test(library ?? "");
  statusLine.textContent = progress?.summary ?? counted(items, isSample ? "sample item" : "item");
  statusLine.title = isSample ? "Choose your own library in Settings." : (library ?? "");
  if (progress) statusLine.title = progress.summary; // The line may be cut short.
  if (progress?.share) bar.value = progress.share;
  else bar.removeAttribute("value");
}

/** Shows the notices. They last until the library is mended, so only the first takes room, and they can be hidden. */
function showLibraryNotices(notices: string[]) {
  const [first = "", ...rest] = notices.filter((notice) => !hiddenNotices.includes(notice));
  byId("hide-notices", HTMLButtonElement).onclick = () => {
    hiddenNotices = notices;
    noticesBox.hidden = true;
  };
  const summary = byId("first-notice", HTMLElement);
  const heading = rest.length ? `${first} (${counted(rest.length, "more notice")})` : first;
  noticesBox.hidden = !first;
  noticesBox.classList.toggle("lone", !rest.length);
  showText(summary, heading);
  showNotices(byId("other-notices", HTMLElement), rest);
}

function showFault(message: string) {
  fault.hidden = !message;
  showText(fault, message);
}
