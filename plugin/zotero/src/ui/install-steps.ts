// Tells a newcomer how to install the program that the plugin needs.

import { text } from "../strings";
import { button, type Content, element, remark } from "./dom";

const PYTHON = "https://www.python.org/downloads/";
const PIPX = "https://pipx.pypa.io/stable/installation/";

export function installSteps(document: Document): HTMLElement {
  const system = Zotero.isWin ? "windows" : Zotero.isMac ? "mac" : "linux";
  const link = (url: string) => button(document, "citecue-source", () => Zotero.launchURL(url), new URL(url).host);
  const step = (...contents: Content[]) => element(document, "li", {}, ...contents);
  return element(
    document,
    "div",
    { className: "citecue-install" },
    element(document, "strong", {}, text("install-title")),
    element(document, "p", {}, text("install-why")),
    element(
      document,
      "ol",
      {},
      step(text("install-tools"), " ", link(PYTHON), " · ", link(PIPX)),
      step(text("install-terminal", { system })),
      step(text("install-run"), command(document, "pipx install .")),
      step(text("install-return")),
    ),
    remark(document, text("install-elsewhere")),
  );
}

export function command(document: Document, line: string): HTMLElement {
  const copy = () => Zotero.Utilities.Internal.copyTextToClipboard(line);
  return element(
    document,
    "div",
    { className: "citecue-command" },
    element(document, "code", {}, line),
    button(document, "citecue-button", copy, text("copy")),
  );
}
