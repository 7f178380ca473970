// Adds a panel under the item list, with the saved review tables, which can be opened or saved as notes.

import type { Review } from "../../../shared/generated/api";
import type { Backend } from "../backend/monitor";
import type { Lifetime } from "../lifetime";
import { openTable, saveAsNote } from "../review-tables";
import { text } from "../strings";
import { AnswerView, errorMessage } from "../ui/answer-view";
import { button, element, fill, remark } from "../ui/dom";
import { closeButton, panel, putBelowList } from "../ui/panel";
import { paperList } from "../ui/papers";

export class TableList {
  readonly #document: Document;
  readonly #frame: HTMLElement;
  /** Each table's line for what became of a click outlasts the drawing of the list. */
  readonly #outcomes = new Map<string, HTMLElement>();
  readonly #saving = new Set<string>();

  constructor(
    window: MainWindow,
    private readonly backend: Backend,
    readonly lifetime: Lifetime,
  ) {
    const { document } = window;
    this.#document = document;
    const answers = new AnswerView<Review[]>(document, backend, lifetime, {
      pauseMs: 0,
      ask: async () => (await backend.call("reviews")).reviews,
      draw: (tables) => [
        !tables.length && remark(document, text("tables-none")),
        paperList(
          document,
          tables.map((table) => this.#card(table)),
        ),
      ],
    });
    const header = [element(document, "h2", {}, text("tables-title")), closeButton(document, () => lifetime.end())];
    this.#frame = panel(document, backend, lifetime, { name: "tables", header, body: answers.element });
    putBelowList(window, this.#frame, lifetime);
    lifetime.listen(window, "activate", answers.askSoon); // The user is back from the browser, where tables are edited.
    answers.refresh();
  }

  focus(): void {
    this.#frame.focus();
  }

  #card({ id, name, columns }: Review): HTMLElement {
    const document = this.#document;
    const outcome =
      this.#outcomes.get(id) ?? element(document, "div", { className: "citecue-outcome", role: "status" });
    this.#outcomes.set(id, outcome);
    const open = () => openTable(this.backend, id).catch((error) => fill(outcome, errorMessage(error)));
    const questions = columns.map(({ question }) => question).join(" · ");
    const heading = element(
      document,
      "div",
      { className: "citecue-heading" },
      element(document, "span", { className: "citecue-title" }, name),
      element(document, "span", { className: "citecue-byline" }, questions),
    );
    const actions = [
      button(document, "citecue-button", open, text("tables-open")),
      button(document, "citecue-button", ({ detail }) => detail < 2 && this.#save(id, outcome), text("tables-save")),
    ];
    return element(
      document,
      "li",
      {},
      element(document, "div", { className: "citecue-top" }, heading, ...actions),
      outcome,
    );
  }

  async #save(id: string, outcome: HTMLElement): Promise<void> {
    if (this.#saving.has(id)) return;
    this.#saving.add(id);
    try {
      const onProgress = (done: number, total: number) => fill(outcome, text("tables-reading", { done, total }));
      const saved = await saveAsNote(this.backend, id, this.lifetime, onProgress);
      if (!saved) return;
      const show = button(
        this.#document,
        "citecue-source",
        () => Zotero.Notes.open(saved.note.id),
        text("tables-open-note"),
      );
      fill(outcome, text("tables-saved"), " ", show, ...saved.notices.map((notice) => remark(this.#document, notice)));
    } catch (error) {
      fill(outcome, errorMessage(error));
    } finally {
      this.#saving.delete(id);
    }
  }
}
