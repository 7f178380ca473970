// Draws the link that opens a quote's file at its page.

import { element } from "../../../shared/element";
import { call } from "../server";
import { messageOf, showText } from "./dom";

export function fileLink(link: string, words: string): HTMLElement {
  if (!link.startsWith("file:")) return element("a", { href: link, title: "Open the file in Zotero" }, words);
  // A web page may not follow a file: link, so the server hands the file over.
  const fault = element("span", { role: "alert" });
  const open = element("button", { className: "source", type: "button", title: "Open the PDF in a new tab" }, words);
  open.onclick = async () => {
    fault.textContent = "";
    try {
      window.open((await call("pdf-link", { link })).url, "_blank", "noopener");
    } catch (error) {
      showText(fault, ` ${messageOf(error)}`);
    }
  };
  return element("span", {}, open, fault);
}
