// Says how the backend is, and what to do about it. The line is empty while all is well.

import { percentage } from "../../../shared/display";
import type { IndexingProgress, Status } from "../../../shared/generated/api";
import { homeFolder, isThisLibrary } from "../backend/home";
import type { Backend } from "../backend/monitor";
import type { Lifetime } from "../lifetime";
import { text } from "../strings";
import { button, type Content, element, fill, remark } from "./dom";
import { command, installSteps } from "./install-steps";

export function statusLine(document: Document, backend: Backend, lifetime: Lifetime): HTMLElement {
  const line = element(document, "div", { className: "citecue-status", role: "status" });
  const notices = element(document, "details", { className: "citecue-notices", hidden: true });
  const show = () => {
    fill(line, ...describe(document, backend));
    showNotices(notices, backend.health.state === "running" ? (backend.health.status.notices ?? []) : []);
  };
  backend.onHealth(lifetime, show);
  show();
  return element(document, "div", { className: "citecue-health" }, line, notices);
}

/** Shows the notices. They last until the user mends their library, so they take one line until they are opened. */
function showNotices(details: HTMLElement, notices: string[]): void {
  const document = details.ownerDocument;
  const summary = text("status-notices", { count: notices.length });
  details.hidden = !notices.length;
  if (details.textContent === summary + notices.join("")) return;
  fill(details, element(document, "summary", {}, summary), ...notices.map((notice) => remark(document, notice)));
}

function describe(document: Document, backend: Backend): Content[] {
  const { health } = backend;
  const start = () => button(document, "citecue-button", () => backend.start(), text("start"));
  if (!PathUtils.isAbsolute(homeFolder())) return [text("status-bad-home", { home: homeFolder() })];
  switch (health.state) {
    case "connecting":
    case "starting":
      return [text(`status-${health.state}`)];
    case "missing":
      return [installSteps(document)];
    case "stopped":
      return [text("status-stopped"), start()];
    case "failed":
      return [text("status-failed"), start(), health.output && element(document, "samp", {}, health.output)];
    case "running":
      return running(document, backend, health.status);
  }
}

function running(document: Document, backend: Backend, { library, paused, progress, error }: Status): Content[] {
  if (library && !isThisLibrary(library)) {
    const switching = `citecue index --library ${quoted(Zotero.DataDirectory.dir)} --home ${quoted(homeFolder())}`;
    return [text("status-other-library", { library }), command(document, switching)];
  }
  if (paused) {
    // If the backend has gone, this line says so next.
    const resume = () => backend.call("pause", { paused: false }).catch(backend.check);
    const words = progress?.share
      ? text("status-paused-at", { share: percentage(progress.share) })
      : text("status-paused");
    return [words, button(document, "citecue-button", resume, text("resume"))];
  }
  if (progress && backend.isBehind) return indexing(document, progress);
  return [error && text("status-error", { message: error.message })];
}

function indexing(document: Document, progress: IndexingProgress): Content[] {
  const { id, stage, done, total, seconds_left, step, steps, share } = progress;
  const minutes = Math.round((seconds_left ?? 0) / 60);
  const words = [
    text("status-step", { step, steps, stage: text("stage", { id, label: stage }) }),
    total && text("status-count", { done, total }),
    minutes && text("status-minutes", { minutes }),
  ];
  const bar = element(document, "progress", { ariaLabel: text("status-indexing"), ...(share && { value: share }) });
  const line = words.filter(Boolean).join(" · ");
  return [element(document, "span", { title: line }, line), bar];
}

function quoted(path: string): string {
  return Zotero.isWin ? `"${path}"` : `'${path.replaceAll("'", "'\\''")}'`;
}
