// Adds a panel under the item list, which finds the listed papers that have a matching sentence of some move.

import type { Move, SearchResult } from "../../../shared/generated/api";
import { MOVES } from "../../../shared/generated/constants";
import type { Backend } from "../backend/monitor";
import { listedItems, onListChange } from "../internals";
import { backendId, isIndexed, saveAsCollection, selectItems, type WithItem, withZoteroItems } from "../library";
import type { Lifetime } from "../lifetime";
import { text } from "../strings";
import { AnswerView, errorMessage } from "../ui/answer-view";
import { button, type Content, element, remark } from "../ui/dom";
import { closeButton, panel, putBelowList } from "../ui/panel";
import { moveName, paperCard, paperList } from "../ui/papers";

const PAGE = 20;
const MOST = 200;
const LONGEST_NAME = 120; // Zotero does not sync a collection's name of over 255 characters.

interface Matches {
  papers: WithItem<SearchResult>[];
  notices: string[];
  /** This counts the items that were searched, and is null before there is anything to look for. */
  searched: number | null;
  /** This many are drawn. The rest are counted, selected and saved all the same. */
  shown: number;
}

export class MoveFilter {
  readonly #document: Document;
  readonly #query: HTMLInputElement;
  readonly #answers: AnswerView<Matches>;
  readonly #outcome: HTMLElement;
  readonly #select: HTMLButtonElement;
  readonly #save: HTMLButtonElement;
  /** This holds the ticks where the user has overruled the default, which is to tick the close matches. */
  readonly #ticks = new Map<number, boolean>();
  #move: Move | null = null;
  #shown = PAGE;
  #papers: WithItem<SearchResult>[] = [];

  constructor(
    private readonly window: MainWindow,
    private readonly backend: Backend,
    readonly lifetime: Lifetime,
  ) {
    const { document } = window;
    this.#document = document;
    this.#answers = new AnswerView(document, backend, lifetime, {
      pauseMs: 250,
      ask: () => this.#search(),
      draw: (matches) => this.#draw(matches),
      onClear: () => this.#offer([]),
    });
    this.#query = element(document, "input", { type: "search", placeholder: text("filter-placeholder") });
    this.#query.ariaLabel = text("filter-title");
    this.#query.addEventListener("input", () => this.#startOver());
    this.#outcome = element(document, "span", { role: "status" });
    this.#select = button(document, "citecue-button", () => selectItems(this.#ticked()), text("filter-select"));
    this.#save = button(document, "citecue-button", () => this.#saveTicked(), text("filter-save"));
    this.#offer([]);

    const frame = panel(document, backend, lifetime, {
      name: "filter",
      header: [this.#query, closeButton(document, () => lifetime.end()), this.#moveChoices()],
      body: this.#answers.element,
      footer: element(document, "footer", {}, this.#outcome, this.#select, this.#save),
    });
    putBelowList(window, frame, lifetime);
    onListChange(window, lifetime, this.#answers.refresh);
    this.#answers.refresh();
  }

  focus(): void {
    this.#query.select();
  }

  #moveChoices(): HTMLElement {
    const document = this.#document;
    const choices = [null, ...MOVES.filter((move) => move !== "other")].map((move) => {
      const radio = element(document, "input", { type: "radio", name: "citecue-move", checked: !move });
      radio.addEventListener("change", () => {
        this.#move = move;
        this.#startOver();
      });
      const label = element(document, "label", {}, radio, move ? moveName(move) : text("filter-any"));
      label.dataset.move = move ?? "";
      return label;
    });
    return element(document, "div", { className: "citecue-choices", role: "radiogroup" }, ...choices);
  }

  #startOver(): void {
    this.#shown = PAGE;
    this.#ticks.clear();
    this.#answers.refresh();
  }

  async #search(): Promise<Matches> {
    const [query, shown] = [this.#query.value.trim(), this.#shown];
    const nothing = { papers: [], notices: [], shown };
    if (!query && !this.#move) return { ...nothing, searched: null };
    const items = listedItems(this.window).filter(isIndexed).map(backendId);
    if (!items.length) return { ...nothing, searched: 0 }; // To the backend, an empty filter is no filter.
    const request = { query, moves: this.#move ? [this.#move] : [], limit: MOST, filter: { items } };
    const { results, notices } = await this.backend.call("search", request);
    return { papers: await withZoteroItems(results), notices, searched: items.length, shown };
  }

  #draw({ papers, notices, searched, shown }: Matches): Content[] {
    const document = this.#document;
    this.#offer(papers);
    if (searched === null) return [remark(document, text("filter-hint"))];
    if (this.#shown === PAGE) this.#answers.element.scrollTop = 0;
    const showMore = () => {
      this.#shown += PAGE;
      this.#answers.refresh();
    };
    const card = (paper: WithItem<SearchResult>) =>
      paperCard(document, paper, paper.record.sentences, this.#tickBox(paper));
    const count = papers.filter(({ record }) => record.close).length;
    const close = papers
      .slice(0, shown)
      .filter(({ record }) => record.close)
      .map(card);
    const distant = papers
      .slice(0, shown)
      .filter(({ record }) => !record.close)
      .map(card);
    return [
      remark(document, text(count < MOST ? "filter-found" : "filter-too-many", { count, searched })),
      paperList(document, close),
      distant.length > 0 && element(document, "h2", {}, text("filter-distant")),
      paperList(document, distant),
      papers.length > shown && button(document, "citecue-button", showMore, text("filter-more")),
      ...notices.map((notice) => remark(document, notice)),
    ];
  }

  #tickBox(paper: WithItem<SearchResult>): HTMLElement {
    const { item, record } = paper;
    const checked = this.#isTicked(paper);
    const box = element(this.#document, "input", { type: "checkbox", checked, ariaLabel: record.title });
    box.addEventListener("change", () => {
      this.#ticks.set(item.id, box.checked);
      this.#offer(this.#papers);
    });
    return box;
  }

  #isTicked({ item, record }: WithItem<SearchResult>): boolean {
    return this.#ticks.get(item.id) ?? record.close;
  }

  #ticked(): ZoteroItem[] {
    return this.#papers.filter((paper) => this.#isTicked(paper)).map(({ item }) => item);
  }

  #offer(papers: WithItem<SearchResult>[]): void {
    this.#papers = papers;
    const ticked = this.#ticked();
    this.#outcome.textContent = papers.length ? text("filter-ticked", { count: ticked.length }) : "";
    this.#select.disabled = !ticked.length;
    this.#save.disabled = !ticked.length || ticked.some(({ libraryID }) => !Zotero.Libraries.get(libraryID).editable);
  }

  async #saveTicked(): Promise<void> {
    const items = this.#ticked();
    const words = [this.#move && moveName(this.#move), this.#query.value.trim()].filter(Boolean).join(": ");
    const name = [...words].slice(0, LONGEST_NAME).join("");
    this.#save.disabled = true; // It stays so until the papers change, so a double click saves only once.
    this.#outcome.textContent = await saveAsCollection(name, items).then(
      () => text("filter-saved", { count: items.length, name }),
      errorMessage,
    );
  }
}
