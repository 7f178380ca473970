// Adds a panel under the item list, which finds the listed papers that have a matching sentence of some move.

import type { Move, SearchResult } from "../../../shared/generated/api";
import { MOVES } from "../../../shared/generated/constants";
import type { Backend } from "../backend/monitor";
import { listedItems, onListChange } from "../internals";
import { backendId, isIndexed, type WithItem, withZoteroItems } from "../library";
import type { Lifetime } from "../lifetime";
import { text } from "../strings";
import { AnswerView } from "../ui/answer-view";
import { button, type Content, element, fill, fold, remark } from "../ui/dom";
import { moveName } from "../ui/move-label";
import { closeButton, panel, putBelowList } from "../ui/panel";
import { paperCard, paperList } from "../ui/papers";
import { Ticks } from "./filter-ticks";

const PAGE = 20;
const OTHERS = 5;

interface Matches {
  papers: WithItem<SearchResult>[];
  notices: string[];
  /** This says what was found, or else what to do. */
  summary: string;
  /** This many are drawn. The rest are counted, selected and saved all the same. */
  shown: number;
}

export class MoveFilter {
  readonly #document: Document;
  readonly #query: HTMLInputElement;
  readonly #answers: AnswerView<Matches>;
  readonly #scopeLine: HTMLElement;
  readonly #ticks: Ticks;
  #move: Move | null = null;
  #shown = PAGE;
  #showsOthers = false;
  /** Only these are searched. Without them it is what the item list shows. */
  #scope: ZoteroItem[] | null = null;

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
      onClear: () => this.#ticks.offer([]),
    });
    this.#query = element(document, "input", { type: "search", placeholder: text("filter-placeholder") });
    this.#query.ariaLabel = text("filter-title");
    this.#query.addEventListener("input", () => this.#startOver());
    this.#scopeLine = element(document, "div", { className: "citecue-scope" });
    const question = () => [this.#move && moveName(this.#move), this.#query.value.trim()].filter(Boolean).join(": ");
    this.#ticks = new Ticks(document, backend, question);

    const frame = panel(document, backend, lifetime, {
      name: "filter",
      header: [this.#query, closeButton(document, () => lifetime.end()), this.#moveChoices(), this.#scopeLine],
      body: this.#answers.element,
      footer: this.#ticks.footer,
    });
    putBelowList(window, frame, lifetime);
    onListChange(window, lifetime, () => this.#scope || this.#answers.refresh());
    let wasSyncing = backend.isSyncing;
    backend.onHealth(lifetime, () => {
      if (wasSyncing && !backend.isSyncing) this.#answers.askSoon(); // What was too soon to say can be said now.
      wasSyncing = backend.isSyncing;
    });
    this.#answers.refresh();
  }

  focus(): void {
    this.#query.select();
  }

  searchOnly(items: ZoteroItem[] | null): void {
    if (items === this.#scope) return;
    const widen = () => {
      this.searchOnly(null);
      this.focus();
    };
    const all = button(this.#document, "citecue-source", widen, text("filter-whole-list"));
    fill(this.#scopeLine, ...(items ? [text("filter-scope", { count: items.length }), " ", all] : []));
    this.#scope = items;
    this.#startOver();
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
    this.#showsOthers = false;
    this.#ticks.reset();
    this.#answers.refresh();
  }

  async #search(): Promise<Matches> {
    const [query, shown, { isBehind, isSyncing }] = [this.#query.value.trim(), this.#shown, this.backend];
    const nothing = (message: string) => ({ papers: [], notices: [], shown, summary: text(message) });
    if (!query && !this.#move) return nothing(isBehind ? "filter-welcome" : "filter-hint");
    const items = (this.#scope ?? listedItems(this.window)).filter(isIndexed).map(backendId);
    if (!items.length) return nothing("filter-empty"); // To the backend, an empty filter is no filter.
    const request = { query, moves: this.#move ? [this.#move] : [], others: OTHERS, filter: { items } };
    const { results, matches, without_text, summary, notices } = await this.backend.call("search", request);
    const papers = await withZoteroItems(results);
    // Until the library is read, it is too soon to say that nothing answers, or that a paper has no text.
    if (isBehind || (isSyncing && !matches))
      return { papers, notices: [], shown, summary: text("filter-so-far", { count: matches }) };
    const counts = { summary, count: matches, searched: items.length, textless: without_text };
    return { papers, notices, shown, summary: text("filter-summary", counts) };
  }

  #draw({ papers, notices, summary, shown }: Matches): Content[] {
    const document = this.#document;
    this.#ticks.offer(papers);
    if (this.#shown === PAGE && !this.#answers.element.contains(document.activeElement))
      this.#answers.element.scrollTop = 0;
    const showMore = () => {
      this.#shown += PAGE;
      this.#answers.refresh();
    };
    const list = (some: WithItem<SearchResult>[]) =>
      paperList(
        document,
        some.map((paper) => paperCard(document, this.backend, paper, paper.record.sentences, this.#ticks.box(paper))),
      );
    const matches = papers.filter(({ record }) => record.close);
    const others = papers.filter(({ record }) => !record.close);
    const onToggle = (isOpen: boolean) => {
      this.#showsOthers = isOpen;
    };
    const heading = text("filter-others", { count: others.length });
    return [
      element(document, "p", { className: "citecue-remark", role: "status" }, summary),
      ...notices.map((notice) => remark(document, notice)),
      list(matches.slice(0, shown)),
      matches.length > shown && button(document, "citecue-button", showMore, text("filter-more")),
      others.length > 0 && fold(document, heading, { isOpen: this.#showsOthers, onToggle }, list(others)),
    ];
  }
}
