// Keeps the ticks of the filter's papers, and has the buttons that act on those that are ticked.

import type { SearchResult } from "../../../shared/generated/api";
import type { Backend } from "../backend/monitor";
import { backendId, saveAsCollection, selectItems, type WithItem } from "../library";
import { startTable } from "../review-tables";
import { text } from "../strings";
import { errorMessage } from "../ui/answer-view";
import { button, element } from "../ui/dom";

const LONGEST_NAME = 120; // Zotero does not sync a collection's name of over 255 characters.

export class Ticks {
  readonly footer: HTMLElement;
  readonly #outcome: HTMLElement;
  readonly #select: HTMLButtonElement;
  readonly #save: HTMLButtonElement;
  readonly #table: HTMLButtonElement;
  /** This holds the ticks where the user has overruled the default, which is to tick the matches. */
  readonly #chosen = new Map<number, boolean>();
  #papers: WithItem<SearchResult>[] = [];

  constructor(
    private readonly document: Document,
    private readonly backend: Backend,
    /** A new collection or table is named after this. */
    private readonly question: () => string,
  ) {
    this.#outcome = element(document, "span", { role: "status" });
    this.#select = button(document, "citecue-button", () => selectItems(this.#ticked()), text("filter-select"));
    this.#save = button(document, "citecue-button", () => this.#saveTicked(), text("filter-save"));
    this.#table = button(document, "citecue-button", () => this.#startTable(), text("filter-table"));
    this.footer = element(document, "footer", {}, this.#outcome, this.#select, this.#save, this.#table);
    this.offer([]);
  }

  reset(): void {
    this.#chosen.clear();
  }

  offer(papers: WithItem<SearchResult>[]): void {
    this.#papers = papers;
    const ticked = this.#ticked();
    this.#outcome.textContent = papers.length ? text("filter-ticked", { count: ticked.length }) : "";
    this.#select.disabled = this.#table.disabled = !ticked.length;
    this.#save.disabled = !ticked.length || ticked.some(({ libraryID }) => !Zotero.Libraries.get(libraryID).editable);
  }

  box(paper: WithItem<SearchResult>): HTMLElement {
    const { item, record } = paper;
    const checked = this.#isTicked(paper);
    const box = element(this.document, "input", { type: "checkbox", checked, ariaLabel: record.title });
    box.addEventListener("change", () => {
      this.#chosen.set(item.id, box.checked);
      this.offer(this.#papers);
    });
    return box;
  }

  #isTicked({ item, record }: WithItem<SearchResult>): boolean {
    return this.#chosen.get(item.id) ?? record.close;
  }

  #ticked(): ZoteroItem[] {
    return this.#papers.filter((paper) => this.#isTicked(paper)).map(({ item }) => item);
  }

  #name(): string {
    return [...this.question()].slice(0, LONGEST_NAME).join("");
  }

  async #saveTicked(): Promise<void> {
    const [items, name] = [this.#ticked(), this.#name()];
    this.#rest(this.#save);
    this.#outcome.textContent = await saveAsCollection(name, items).then(
      () => text("filter-saved", { count: items.length, name }),
      errorMessage,
    );
  }

  async #startTable(): Promise<void> {
    const papers = { name: this.#name(), items: this.#ticked().map(backendId) };
    this.#rest(this.#table);
    this.#outcome.textContent = await startTable(this.backend, papers).then(() => text("tables-opened"), errorMessage);
  }

  /** Disables a button until the papers change, so that a double click acts only once. */
  #rest(pressed: HTMLButtonElement): void {
    this.#select.focus(); // A disabled button would swallow Escape.
    pressed.disabled = true;
  }
}
