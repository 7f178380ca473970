// Draws the works that the library lacks. They cannot be cited, so they have no number and no Insert button.

import "./missing.css";
import { element } from "../../../shared/element";
import type { MissingWork } from "../../../shared/generated/api";
import { doiLink, doiOf, MISSING_HEADING, missingByline, missingTitle } from "../../../shared/missing";
import { messageOf } from "./dom";
import { openPaper } from "./paper";
import { quoted } from "./quotes";

const QUOTES = 2;
// Zotero takes no request from a web page, and has no zotero:// link that adds an item.
const HOW_TO_ADD = "Copied. In Zotero, click Add Item(s) by Identifier, which is the wand, and paste it.";

const drawnWorks = new WeakMap<Element, string>();

/** Fills the box under a list of suggestions, and hides it if there is nothing to show. */
export function showMissingForClaim(box: HTMLDetailsElement, works: MissingWork[]): void {
  box.hidden = !works.length;
  if (!box.firstChild) {
    const heading = element("summary", {}, `${MISSING_HEADING}; cited for this by…`);
    box.append(heading, element("ol", { className: "cards" }));
  }
  if (box.lastElementChild && showMissing(box.lastElementChild, works)) box.scrollTop = 0;
}

/** Fills a list, and returns whether it changed. Drawing the same works again would take the keyboard's focus away. */
export function showMissing(list: Element, works: MissingWork[]): boolean {
  if (drawnWorks.get(list) === JSON.stringify(works)) return false;
  drawnWorks.set(list, JSON.stringify(works));
  list.replaceChildren(...works.map(card));
  return true;
}

function card(work: MissingWork): HTMLElement {
  const sentences = work.evidence.map(quoted);
  const rest = sentences.splice(QUOTES);
  const more = rest.length ? element("details", {}, element("summary", {}, `${rest.length} more`), ...rest) : "";
  const outcome = element("p", { className: "byline outcome", role: "status" });
  const top = element("div", { className: "top" }, heading(work), actions(work, outcome));
  return element("li", { className: "missing-work" }, top, outcome, ...sentences, more, citers(work));
}

function heading(work: MissingWork): HTMLElement {
  const [name, doi] = [missingByline(work), doiOf(work)];
  const byline = element("p", { className: "byline" }, name && element("span", {}, name));
  if (doi) byline.append(element("a", { href: doiLink(doi), target: "_blank", rel: "noreferrer" }, `doi.org/${doi}`));
  return element("div", {}, element("strong", { title: work.reference }, missingTitle(work)), byline);
}

function actions(work: MissingWork, outcome: HTMLElement): HTMLElement {
  const copier = (label: string, text: string, done: string) => {
    const button = element("button", { className: "insert", type: "button" }, label);
    button.onclick = async () => {
      try {
        await navigator.clipboard.writeText(text);
        outcome.textContent = done;
      } catch (error) {
        outcome.textContent = `Not copied (${messageOf(error)}). Select it here: ${text}`;
      }
    };
    return button;
  };
  const doi = doiOf(work);
  const buttons = [copier("Copy reference", work.reference, "Copied.")];
  if (doi) buttons.push(copier("Copy DOI for Zotero", doi, HOW_TO_ADD));
  return element("p", { className: "actions" }, ...buttons);
}

function citers({ cited_by: citekeys }: MissingWork): HTMLElement {
  const papers = citekeys.map((citekey) =>
    element(
      "button",
      { className: "citer", type: "button", ariaHasPopup: "dialog", onclick: () => openPaper(citekey) },
      `@${citekey}`,
    ),
  );
  const count = element("span", {}, `Cited by ${citekeys.length} of your papers:`);
  return element("p", { className: "byline citers" }, count, ...papers);
}
