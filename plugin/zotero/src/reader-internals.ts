// Holds every use of what Zotero's reader keeps private. As in internals.ts, what is missing throws Unsupported.

import { required, until } from "./internals";
import type { Position, PrintedCharacter } from "./sentence-place";

interface PdfView {
  initializedPromise?: Promise<unknown>;
  initialized?: boolean;
  _pdfPages?: Record<number, { chars: PrintedCharacter[] } | undefined>;
  _iframeWindow?: { PDFViewerApplication?: { pagesCount: number } };
  _highlightedPosition?: Position | null;
  _ensureBasicPageData?(pageIndex: number): Promise<void>;
  navigateToPosition?(position: Position, options: { block: "center" }): void;
  _render?(): void;
}

interface ReaderInstance {
  itemID: number;
  _isTabClosed?: boolean;
  _iframe?: HTMLElement;
  _iframeWindow?: Window;
  _internalReader?: {
    _primaryView?: PdfView;
    _state?: { primaryViewFindState?: object };
    _updateState?(state: object): void;
  };
}

/** This is a file that is open in Zotero's own reader. */
export class OpenFile {
  private constructor(
    private readonly instance: ReaderInstance,
    private readonly view: PdfView,
  ) {}

  /** Waits for the newest reader of an attachment. There is none if another program has opened it. */
  static async of(itemID: number): Promise<OpenFile | null> {
    const { _readers } = Zotero.Reader as { _readers?: ReaderInstance[] };
    const readers = required(_readers, "Zotero.Reader._readers");
    const newest = () => readers.filter((reader) => reader.itemID === itemID && !reader._isTabClosed).at(-1);
    await until(() => Boolean(newest()?._internalReader?._primaryView));
    const instance = newest();
    const view = instance?._internalReader?._primaryView;
    if (!instance || !view) return null;
    await view.initializedPromise;
    return new OpenFile(instance, view);
  }

  /** Returns the characters of a PDF's page, or none if there is no such page. */
  async characters(pageIndex: number): Promise<PrintedCharacter[]> {
    const { view } = this;
    if (pageIndex >= required(view._iframeWindow?.PDFViewerApplication, "PDFViewerApplication").pagesCount) return [];
    await required(view._ensureBasicPageData?.(pageIndex), "PDFView._ensureBasicPageData");
    // One copy is much quicker than thousands of looks into the reader's own scope.
    return JSON.parse(JSON.stringify(required(view._pdfPages?.[pageIndex], "PDFView._pdfPages").chars));
  }

  /** Highlights a stretch of a PDF until the next click. The reader's own `navigate` does so for two seconds only. */
  highlight(position: Position): void {
    const { view } = this;
    required(view.navigateToPosition && view._render, "PDFView.navigateToPosition");
    view._highlightedPosition = this.#passed(position);
    view.navigateToPosition?.(view._highlightedPosition, this.#passed({ block: "center" }));
    view._render?.();
  }

  /** Looks for words with the reader's Find, which highlights them. */
  find(query: string): void {
    const reader = this.instance._internalReader;
    const before = required(reader?._updateState && reader._state?.primaryViewFindState, "primaryViewFindState");
    const state = { ...before, popupOpen: true, active: true, query, index: null, result: null };
    reader?._updateState?.(this.#passed({ primaryViewFindState: state }));
  }

  #passed<T>(value: T): T {
    return Components.utils.cloneInto(value, required(this.instance._iframeWindow, "ReaderInstance._iframeWindow"));
  }
}

/** Returns the element that holds a reader, in a tab or in a window of its own. */
export function readerElement(reader: object): HTMLElement {
  return required((reader as ReaderInstance)._iframe, "ReaderInstance._iframe");
}

/** Puts a panel beside the page in a tab, and under it in a reader's own window. */
export function addToReader(reader: HTMLElement, panel: HTMLElement): void {
  panel.classList.add(reader.closest("tab-content") ? "citecue-beside" : "citecue-below");
  reader.after(panel);
}
