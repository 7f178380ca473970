// Draws the frame of our views in the library, beside a note and in the reader.

import type { Backend } from "../backend/monitor";
import { addBelowList, focusList } from "../internals";
import type { Lifetime } from "../lifetime";
import { text } from "../strings";
import { button, type Content, element, widget } from "./dom";
import { statusLine } from "./status";

interface Parts {
  name: string;
  header: Content[];
  body: HTMLElement;
  /** This goes under the body, and stays in view while that scrolls. */
  below?: HTMLElement;
  footer?: HTMLElement;
}

/** Returns a panel. The status comes last, so that its coming and going never moves what the user is about to click. */
export function panel(document: Document, backend: Backend, lifetime: Lifetime, parts: Parts): HTMLElement {
  const made = element(
    document,
    "section",
    { className: `citecue citecue-panel citecue-${parts.name}`, ariaLabel: text(`${parts.name}-title`) },
    element(document, "header", {}, ...parts.header),
    parts.body,
    parts.below,
    statusLine(document, backend, lifetime),
    parts.footer,
  );
  made.tabIndex = -1;
  lifetime.defer(() => made.remove());
  return made;
}

export function onEscape(target: EventTarget, lifetime: Lifetime, act: () => void): void {
  lifetime.listen(
    target,
    "keydown",
    ({ key, isComposing }: KeyboardEvent) => key === "Escape" && !isComposing && act(),
  );
}

/** Puts a panel under the item list until its lifetime ends, which Escape brings about. */
export function putBelowList(window: MainWindow, frame: HTMLElement, lifetime: Lifetime): void {
  const { document } = window;
  onEscape(frame, lifetime, () => lifetime.end());
  const splitter = widget(document, "splitter", { orient: "vertical", resizebefore: "none", resizeafter: "closest" });
  const box = widget(document, "vbox", { class: "citecue-under-list" });
  box.append(frame);
  addBelowList(window, splitter, box);
  lifetime.defer(() => {
    if (frame.contains(document.activeElement)) focusList(window);
    splitter.remove();
    box.remove();
  });
}

export function closeButton(document: Document, close: () => void): HTMLElement {
  const made = button(document, "citecue-icon", close, "×");
  made.title = made.ariaLabel = text("close");
  return made;
}

/** Shows a message in a popup, for a feature that has no place of its own left to say that it cannot work. */
export function announce(message: string): void {
  const popup = new Zotero.ProgressWindow();
  popup.changeHeadline("CiteCue");
  new popup.ItemProgress("", message).setError();
  popup.show();
  popup.startCloseTimer(15_000);
}
