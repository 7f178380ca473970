// Holds every use of what Zotero keeps private: the note editor, the item list's state, and the layout of its windows.
// When a new Zotero lacks something, these throw Unsupported, and only the feature that asked goes without.

import type { Lifetime } from "./lifetime";
import type { Cursor, Insertion, NoteNode } from "./note";

const LONGEST_LOAD_MS = 60_000;
const WIDE_EDITOR = 700; // This is in pixels.

export class Unsupported extends Error {}

export function required<T>(value: T | null | undefined, name: string): T {
  if (value === undefined || value === null) throw new Unsupported(name);
  return value;
}

interface Transaction {
  replaceWith(from: number, to: number, content: NoteNode): Transaction;
  insertText(text: string, position: number): Transaction;
  scrollIntoView(): Transaction;
  setMeta(key: string, value: boolean): Transaction;
}

interface EditorView {
  composing: boolean;
  dom: HTMLElement;
  state: {
    doc: NoteNode;
    selection: { $to: Cursor };
    schema: { nodes: { citation?: { create(attributes: object): NoteNode } } };
    tr: Transaction;
  };
  dispatch(transaction: Transaction): void;
  focus(): void;
}

interface EditorFrame extends Window {
  browsingContext?: { embedderElement: HTMLElement | null };
  wrappedJSObject: { _currentEditorInstance?: { _editorCore?: { view?: EditorView } } };
}

interface EditorInstance {
  _item?: ZoteroItem;
  _iframeWindow?: EditorFrame;
  _readOnly?: boolean;
  _disableUI?: boolean;
}

/** This is one note that is open for writing. Zotero makes a new instance for each note that an editor shows. */
export class NoteEditor {
  static readonly #known = new WeakMap<EditorInstance, NoteEditor>();

  private constructor(
    private readonly instance: EditorInstance,
    private readonly frame: EditorFrame,
    /** Key presses in the note pass through it. */
    readonly element: HTMLElement,
  ) {}

  static open(): NoteEditor[] {
    const { Notes } = Zotero as unknown as { Notes: { _editorInstances?: EditorInstance[] } };
    const instances = required(Notes._editorInstances, "Zotero.Notes._editorInstances");
    return instances.flatMap((instance) => {
      const frame = required(instance._iframeWindow, "EditorInstance._iframeWindow");
      const element = Components.utils.isDeadWrapper(frame) ? null : frame.browsingContext?.embedderElement;
      // Zotero lists an editor for a moment after its window has closed.
      if (!element?.isConnected || element.ownerDocument.defaultView?.closed !== false) return [];
      if (instance._readOnly || instance._disableUI) return [];
      const editor = NoteEditor.#known.get(instance) ?? new NoteEditor(instance, frame, element);
      NoteEditor.#known.set(instance, editor);
      return [editor];
    });
  }

  get note(): ZoteroItem {
    return required(this.instance._item, "EditorInstance._item");
  }

  /** Returns ProseMirror's view. It also throws while the editor is still loading. */
  get view(): EditorView {
    const { _currentEditorInstance } = this.frame.wrappedJSObject;
    return required(_currentEditorInstance?._editorCore?.view, "_currentEditorInstance._editorCore.view");
  }

  /** Puts a panel beside the text where there is room, as in a tab or the stacked layout, and under it elsewhere. */
  attach(panel: HTMLElement): void {
    const isWide = this.element.closest(".note-tab") || this.element.clientWidth > WIDE_EDITOR;
    const column = isWide ? this.element.closest("#note-editor") : null;
    panel.classList.add(column ? "citecue-beside" : "citecue-below");
    (column ?? this.element).after(panel);
  }

  /** Inserts a citation as one step for Undo, apart from the typing before it. */
  insert({ from, to, lead, trail, citation }: Insertion): void {
    const { view } = this;
    const attributes = Components.utils.cloneInto({ nodeID: Zotero.Utilities.randomString(), citation }, this.frame);
    const node = required(view.state.schema.nodes.citation, "schema.nodes.citation").create(attributes);
    const change = view.state.tr.replaceWith(from, to, node);
    if (trail) change.insertText(trail, from + node.nodeSize);
    if (lead) change.insertText(lead, from);
    view.dispatch(change.setMeta("closeHistory$", true).scrollIntoView());
  }

  focus(): void {
    this.frame.focus();
    this.view.focus();
  }
}

interface ItemsView {
  _rowCache?: object;
  tree?: { invalidate(): void; _columns?: { getAsArray(): { dataKey: string; hidden?: boolean }[] } };
  onRefresh?: { addListener(listener: () => void): void; removeListener(listener: () => void): void };
  getSortedItems?(): ZoteroItem[];
  getSortField?(): string;
  sort?(): Promise<void>;
}

interface TreeRow {
  ref: { libraryID: number; key?: string };
  isCollection(): boolean;
  isLibrary(): boolean;
  isGroup(): boolean;
}

function itemsView(window: MainWindow): ItemsView {
  return required((window.ZoteroPane as { itemsView?: ItemsView | false }).itemsView || null, "ZoteroPane.itemsView");
}

/** Waits for the item lists, which throw if a column is added while they first load. */
export async function listsLoaded(): Promise<void> {
  await until(() => Zotero.getMainWindows().every(hasList));
}

export async function reopenMainWindow(): Promise<MainWindow> {
  Zotero.openMainWindow();
  await until(() => Zotero.getMainWindows().some(hasList));
  return required(Zotero.getMainWindow(), "the main window");
}

function hasList(window: MainWindow): boolean {
  return Boolean((window.ZoteroPane as { itemsView?: ItemsView } | undefined)?.itemsView?.tree);
}

export async function until(isSo: () => boolean): Promise<void> {
  const deadline = Date.now() + LONGEST_LOAD_MS;
  while (!isSo() && Date.now() < deadline) await new Promise((resume) => setTimeout(resume, 100));
}

/** Returns what the item list holds now, whatever collections, searches and tags are selected. */
export function listedItems(window: MainWindow): ZoteroItem[] {
  const view = itemsView(window);
  return required(view.getSortedItems?.(), "itemsView.getSortedItems");
}

/** Returns the one library or collection that is selected. It returns null for anything else, such as a saved search. */
export function selectedPlace(window: MainWindow): { libraryID: number; key?: string } | null {
  const pane = window.ZoteroPane as { getCollectionTreeRows?(): TreeRow[]; getCollectionTreeRow?(): TreeRow };
  const rows = pane.getCollectionTreeRows?.() ?? [required(pane.getCollectionTreeRow?.(), "getCollectionTreeRow")];
  const [row] = rows;
  if (!row || rows.length > 1) return null;
  if (row.isCollection()) return row.ref;
  return row.isLibrary() || row.isGroup() ? { libraryID: row.ref.libraryID } : null;
}

export function onListChange(window: MainWindow, lifetime: Lifetime, listener: () => void): void {
  const event = required(itemsView(window).onRefresh, "itemsView.onRefresh");
  event.addListener(listener);
  lifetime.defer(() => event.removeListener(listener));
}

export function showsAny(window: MainWindow, columns: string[]): boolean {
  const all = hasList(window) ? required(itemsView(window).tree?._columns, "itemsView.tree._columns").getAsArray() : [];
  return all.some(({ dataKey, hidden }) => !hidden && columns.includes(dataKey));
}

/** Draws the visible rows again. The public refreshColumns rebuilds the whole list. */
export function redrawList(window: MainWindow): void {
  if (!hasList(window)) return;
  const view = itemsView(window);
  required(view._rowCache, "itemsView._rowCache");
  view._rowCache = {};
  view.tree?.invalidate();
}

export async function sortListIfBy(window: MainWindow, columns: string[]): Promise<void> {
  const view = itemsView(window);
  if (columns.includes(required(view.getSortField?.(), "itemsView.getSortField"))) await view.sort?.();
}

export function addBelowList(window: MainWindow, ...parts: HTMLElement[]): void {
  required(window.document.getElementById("zotero-items-pane"), "#zotero-items-pane").after(...parts);
}

export function focusList(window: MainWindow): void {
  window.document.querySelector<HTMLElement>("#zotero-items-tree .virtualized-table")?.focus();
}

/** Adds a button after the toolbar's last. Zotero moves the focus there by a fixed table, which this extends. */
export function addToListToolbar(window: MainWindow, button: HTMLElement, lifetime: Lifetime): void {
  const last = required(window.document.getElementById("zotero-tb-note-add"), "#zotero-tb-note-add");
  button.setAttribute("tabindex", "-1");
  last.after(button);
  lifetime.listen(last, "keydown", (event: KeyboardEvent) => {
    if (event.key !== Zotero.arrowNextKey) return;
    event.preventDefault();
    event.stopPropagation();
    button.focus();
  });
  lifetime.listen(button, "keydown", (event: KeyboardEvent) => {
    const { key, shiftKey, ctrlKey, altKey, metaKey } = event;
    if (key === Zotero.arrowNextKey) event.preventDefault();
    if ((key !== "Tab" && key !== Zotero.arrowPreviousKey) || ctrlKey || altKey || metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (key !== "Tab" && !last.hasAttribute("disabled")) last.focus();
    else last.dispatchEvent(new window.KeyboardEvent("keydown", { key, shiftKey, bubbles: true }));
  });
}

/** Removes a section's buttons. Zotero itself forgets those in the side pane of a tab that has been closed. */
export function removeSectionButtons(window: MainWindow, l10nID: string): void {
  for (const button of window.document.querySelectorAll(`item-pane-sidenav [data-l10n-id="${l10nID}"]`)) {
    button.parentElement?.remove();
  }
}
