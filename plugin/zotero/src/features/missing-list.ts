// Adds a panel under the item list, with the works that the library's papers cite most and that it lacks.

import type { MissingWorks } from "../../../shared/generated/api";
import type { Backend } from "../backend/monitor";
import type { Lifetime } from "../lifetime";
import { text } from "../strings";
import { AnswerView } from "../ui/answer-view";
import { button, element, remark } from "../ui/dom";
import { MissingCards } from "../ui/missing";
import { closeButton, panel, putBelowList } from "../ui/panel";

const PAGE = 20;

export class MissingList {
  readonly #frame: HTMLElement;

  constructor(
    window: MainWindow,
    backend: Backend,
    readonly lifetime: Lifetime,
  ) {
    const { document } = window;
    const cards = new MissingCards(document, backend, () => Zotero.Libraries.userLibraryID);
    let limit = PAGE;
    const showMore = () => {
      limit += PAGE;
      answers.refresh();
    };
    const answers: AnswerView<MissingWorks & { isBehind: boolean }> = new AnswerView(document, backend, lifetime, {
      pauseMs: 0,
      ask: async () => ({ ...(await backend.call("missing", { limit })), isBehind: backend.isBehind }),
      draw({ works, total, notices, isBehind }) {
        cards.show(works);
        return [
          remark(document, !total && isBehind ? text("still-reading") : text("missing-found", { count: total })),
          ...notices.map((notice) => remark(document, notice)),
          cards.element,
          works.length < total && button(document, "citecue-button", showMore, text("filter-more")),
        ];
      },
    });
    const header = [element(document, "h2", {}, text("missing-title")), closeButton(document, () => lifetime.end())];
    this.#frame = panel(document, backend, lifetime, { name: "missing", header, body: answers.element });
    putBelowList(window, this.#frame, lifetime);
    answers.clear(text("missing-loading"));
    answers.refresh();
  }

  focus(): void {
    this.#frame.focus();
  }
}
