// Adds a panel under the item list, with the library's other papers that are most like some chosen ones.

import type { Item } from "../../../shared/generated/api";
import type { Backend } from "../backend/monitor";
import { backendId, selectItems, type WithItem, withZoteroItems } from "../library";
import type { Lifetime } from "../lifetime";
import { text } from "../strings";
import { AnswerView } from "../ui/answer-view";
import { button, element, remark } from "../ui/dom";
import { closeButton, panel, putBelowList } from "../ui/panel";
import { paperCard, paperList } from "../ui/papers";

const SHOWN = 20;
const MOST_ASKED = 25;
const LONGEST_REPLY = 100;

export class SimilarList {
  readonly #frame: HTMLElement;

  constructor(
    window: MainWindow,
    backend: Backend,
    readonly lifetime: Lifetime,
    items: ZoteroItem[],
  ) {
    const { document } = window;
    const ids = items.map(backendId);
    const answers = new AnswerView<{ papers: WithItem<Item>[]; isBehind: boolean }>(document, backend, lifetime, {
      pauseMs: 0,
      ask: async () => ({ papers: await withZoteroItems(await similarTo(backend, ids)), isBehind: backend.isBehind }),
      draw({ papers, isBehind }) {
        if (!papers.length) return [remark(document, text(isBehind ? "still-reading" : "reader-none"))];
        const select = () => selectItems(papers.map(({ item }) => item));
        const cards = papers.map((paper) => paperCard(document, backend, paper, []));
        return [
          ids.length > MOST_ASKED && remark(document, text("similar-sampled", { count: MOST_ASKED })),
          paperList(document, cards),
          button(document, "citecue-button", select, text("filter-select")),
        ];
      },
    });
    const title = text("alike-heading", { count: items.length, title: items[0]?.getDisplayTitle() ?? "" });
    const header = [element(document, "h2", {}, title), closeButton(document, () => lifetime.end())];
    this.#frame = panel(document, backend, lifetime, { name: "alike", header, body: answers.element });
    putBelowList(window, this.#frame, lifetime);
    answers.refresh();
  }

  focus(): void {
    this.#frame.focus();
  }
}

/** Returns the other papers that rank highest for these, taken together. Of many, an even sample is asked about. */
async function similarTo(backend: Backend, ids: string[]): Promise<Item[]> {
  const count = Math.min(ids.length, MOST_ASKED);
  const asked = Array.from({ length: count }, (_, at) => ids[Math.floor((at * ids.length) / count)] ?? "");
  const [chosen, limit] = [new Set(ids), Math.min(SHOWN + ids.length - 1, LONGEST_REPLY)];
  const found = new Map<string, { record: Item; score: number }>();
  const replies = await Promise.allSettled(asked.map((item) => backend.call("similar", { item, limit })));
  // An item that is not indexed yet must not cost the others their answer.
  const [first] = replies;
  if (first?.status === "rejected" && replies.every(({ status }) => status === "rejected")) throw first.reason;
  for (const reply of replies) {
    const others = reply.status === "fulfilled" ? reply.value.results.filter(({ id }) => !chosen.has(id)) : [];
    others.forEach((record, rank) => {
      found.set(record.id, { record, score: (found.get(record.id)?.score ?? 0) + 1 / (SHOWN + rank) });
    });
  }
  const best = [...found.values()].sort((one, other) => other.score - one.score);
  return best.slice(0, SHOWN).map(({ record }) => record);
}
