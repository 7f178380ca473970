// Shows in the reader the library's papers on the selected passage.

import type { Backend } from "../backend/monitor";
import { backendId, withZoteroItems } from "../library";
import type { Lifetime } from "../lifetime";
import type { Plugin } from "../plugin";
import { addToReader, readerElement } from "../reader-internals";
import { text } from "../strings";
import { AnswerView, errorMessage } from "../ui/answer-view";
import { button, element, remark } from "../ui/dom";
import { announce, closeButton, onEscape, panel } from "../ui/panel";
import { paperCard, paperList } from "../ui/papers";

const SHOWN = 8;

export function addReaderSearch({ id, backend, lifetime }: Plugin): void {
  const panels = new WeakMap<HTMLElement, Lifetime>();

  const show = (instance: SelectionEvent["reader"], passage: string, attachment: ZoteroItem) => {
    if (lifetime.ended) return;
    try {
      const reader = readerElement(instance);
      panels.get(reader)?.end();
      const shown = lifetime.child();
      panels.set(reader, shown);
      showPapers(reader, passage, backendId(attachment.topLevelItem), backend, shown, () => {
        shown.end();
        instance.focus();
      });
    } catch (error) {
      announce(errorMessage(error));
    }
  };

  const offer = ({ reader, doc, params, append }: SelectionEvent) => {
    const [passage, attachment] = [params.annotation.text?.trim(), Zotero.Items.get(reader.itemID)];
    if (!passage || !attachment) return;
    const classes = "toolbar-button wide-button citecue-find"; // The first two are the reader's own.
    const find = button(doc, classes, () => show(reader, passage, attachment), text("reader-find"));
    find.dataset.tabstop = "1"; // The reader's Tab key visits only what has this.
    append(find);
  };
  Zotero.Reader.registerEventListener("renderTextSelectionPopup", offer, id);
}

function showPapers(
  reader: HTMLElement,
  passage: string,
  beingRead: string,
  backend: Backend,
  lifetime: Lifetime,
  close: () => void,
) {
  const document = reader.ownerDocument;
  const answers = new AnswerView(document, backend, lifetime, {
    pauseMs: 0,
    async ask() {
      const { results, nothing_fits } = await backend.call("similar", { text: passage, limit: SHOWN + 1 });
      return {
        papers: await withZoteroItems(results.filter(({ id }) => id !== beingRead).slice(0, SHOWN)),
        nothing_fits,
        isBehind: backend.isBehind,
      };
    },
    draw({ papers, nothing_fits, isBehind }) {
      const cards = papers.map((paper) =>
        paperCard(document, backend, paper, "evidence" in paper.record ? paper.record.evidence : []),
      );
      const doubt = isBehind ? "still-reading" : papers.length ? "nothing-fits" : "reader-none";
      return [
        element(document, "p", { className: "citecue-passage" }, passage),
        (nothing_fits || !papers.length) && remark(document, text(doubt)),
        paperList(document, cards),
      ];
    },
  });
  const header = [element(document, "h2", {}, text("reader-title")), closeButton(document, close)];
  const frame = panel(document, backend, lifetime, { name: "reader", header, body: answers.element });
  addToReader(reader, frame);
  for (const target of [frame, reader]) onEscape(target, lifetime, close);
  frame.focus();
  answers.refresh();
  // Zotero has no event for one reader's closing.
  const watch = setInterval(
    () => (!reader.isConnected || document.defaultView?.closed !== false) && lifetime.end(),
    2_000,
  );
  lifetime.defer(() => clearInterval(watch));
}
