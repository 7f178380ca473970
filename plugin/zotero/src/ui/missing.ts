// Draws the works that the library lacks. They cannot be cited, but can be copied, and added by their DOI.

import type { MissingWork } from "../../../shared/generated/api";
import { doiOf, missingByline, missingTitle } from "../../../shared/missing";
import { SETTLING_MS } from "../../../shared/numbering";
import type { Backend } from "../backend/monitor";
import { selectItems, withZoteroItems } from "../library";
import { addByDoi } from "../lookup";
import { text } from "../strings";
import { errorMessage } from "./answer-view";
import { button, type Content, element, fill } from "./dom";
import { paperList, quoted, ZOTERO_LANGUAGE } from "./papers";

const QUOTES = 2;

export class MissingCards {
  readonly element: HTMLElement;
  /** A card is kept for as long as its work is listed, and with it what became of a click on it. */
  #cards = new Map<string, HTMLElement>();
  #changedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly document: Document,
    private readonly backend: Backend,
    /** Works are added to this library. */
    private readonly libraryID: () => number,
  ) {
    this.element = paperList(document, []);
  }

  show(works: MissingWork[]): void {
    const named = works.map((work) => [JSON.stringify(work), work] as const);
    if (named.map(([name]) => name).join() === [...this.#cards.keys()].join()) return;
    this.#cards = new Map(named.map(([name, work]) => [name, this.#cards.get(name) ?? this.#card(work)]));
    fill(this.element, ...this.#cards.values());
    this.#changedAt = Date.now();
  }

  #card(work: MissingWork): HTMLElement {
    const { document } = this;
    const doi = doiOf(work);
    const outcome = element(document, "div", { className: "citecue-outcome", role: "status" });
    const title = element(document, "span", { className: "citecue-title", title: work.reference }, missingTitle(work));
    const facts = [missingByline(work, ZOTERO_LANGUAGE), doi ?? text("missing-no-doi")].filter(Boolean).join(" · ");
    const byline = element(document, "span", { className: "citecue-byline" }, facts);
    const copy = () => {
      Zotero.Utilities.Internal.copyTextToClipboard(work.reference);
      fill(outcome, text("missing-copied"));
    };
    const actions = [
      doi && this.#addButton(doi, outcome),
      button(document, "citecue-button", copy, text("missing-copy")),
    ];
    const sentences = work.evidence.map((quote) => quoted(document, quote));
    const rest = sentences.splice(QUOTES);
    const more = element(document, "summary", {}, text("missing-more", { count: rest.length }));
    return element(
      document,
      "li",
      {},
      element(document, "div", { className: "citecue-heading" }, title, byline),
      element(document, "div", { className: "citecue-actions" }, ...actions, outcome),
      ...sentences,
      rest.length > 0 && element(document, "details", {}, more, ...rest),
      this.#citers(work.cited_by, outcome),
    );
  }

  #addButton(doi: string, outcome: HTMLElement): HTMLElement {
    const add = async ({ detail: clicks }: MouseEvent) => {
      if (clicks > 1) return;
      // This click was aimed at what stood here before, and it would send a DOI away.
      if (Date.now() - this.#changedAt < SETTLING_MS) return fill(outcome, text("missing-changed"));
      fill(outcome, text("missing-adding"));
      fill(outcome, ...(await this.#add(doi).catch((error) => [errorMessage(error)])));
    };
    const made = button(this.document, "citecue-button citecue-add", add, text("missing-add"));
    made.title = text("missing-add-hint");
    return made;
  }

  /** Adds a work, and returns what to tell the user. It names the item, as a PDF may give the wrong DOI. */
  async #add(doi: string): Promise<Content[]> {
    const libraryID = this.libraryID();
    const addition = await addByDoi(doi, libraryID);
    const message = text(`missing-${addition.outcome}`, { library: Zotero.Libraries.get(libraryID).name, doi });
    if (!("item" in addition)) return [message];
    const title = addition.item.getDisplayTitle() || text("untitled");
    return [message, " ", button(this.document, "citecue-source", () => selectItems([addition.item]), title)];
  }

  #citers(citekeys: string[], outcome: HTMLElement): HTMLElement {
    const select = async (citekey: string) => {
      try {
        const [found] = await withZoteroItems([await this.backend.call(`items/${encodeURIComponent(citekey)}`)]);
        if (found) selectItems([found.item]);
        else fill(outcome, text("missing-citer-gone"));
      } catch (error) {
        fill(outcome, errorMessage(error));
      }
    };
    const papers = citekeys.map((citekey) => button(this.document, "citecue-source", () => select(citekey), citekey));
    const count = element(this.document, "span", {}, text("missing-cited-by", { count: citekeys.length }));
    return element(this.document, "div", { className: "citecue-citers" }, count, ...papers);
  }
}
