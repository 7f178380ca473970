// Declares the parts of Zotero's plugin scope that we use. What Zotero keeps private is described in internals.ts.

interface ZoteroItem {
  id: number;
  key: string;
  libraryID: number;
  deleted: boolean;
  firstCreator: string;
  topLevelItem: ZoteroItem;
  isRegularItem(): boolean;
  isNote(): boolean;
  getField(name: string, unformatted: true, orItsVariant: true): string | number;
  getExtraField(name: string): string;
  getDisplayTitle(): string;
  getCreators(): { firstName: string; lastName: string }[];
  addToCollection(id: number): void;
  setNote(html: string): void;
  saveTx(options?: { skipSelect: boolean }): Promise<unknown>;
}

interface ZoteroLibrary {
  libraryType: "user" | "group" | "feed";
  name: string;
  groupID?: number;
  editable: boolean;
}

interface ZoteroCollection {
  save(options: { skipSelect: boolean }): Promise<unknown>;
  addItems(ids: number[]): Promise<void>;
}

/** This is a record as a translator gives it, before it is saved. */
interface TranslatedItem {
  DOI?: string;
}

interface ZoteroTranslation {
  setIdentifier(identifier: { DOI: string }): void;
  getTranslators(): Promise<object[]>;
  setTranslator(translators: object[]): void;
  translate(options: { libraryID: false; saveAttachments: false }): Promise<TranslatedItem[]>;
}

interface ZoteroItemSaver {
  new (options: {
    libraryID: number;
    attachmentMode: number;
    /** With 1, its tags are automatic ones. */
    forceTagType: 1;
    saveOptions: { skipSelect: boolean };
  }): { saveItems(records: TranslatedItem[], onAttachment: () => void): Promise<ZoteroItem[]> };
  ATTACHMENT_MODE_IGNORE: number;
}

interface MainWindow extends Window {
  MozXULElement: { insertFTLIfNeeded(file: string): void };
  KeyboardEvent: typeof KeyboardEvent;
  Zotero_Tabs: { select(id: string): void };
  ZoteroPane: {
    selectItems(ids: number[]): Promise<unknown>;
    getSelectedItems(): ZoteroItem[];
    viewAttachment(id: number, event: null, isQuiet: false, options: { location: object | undefined }): Promise<void>;
  };
}

interface XULPopup extends HTMLElement {
  openPopup(anchor: Element, position: string): void;
}

interface Document {
  createXULElement(name: "menupopup"): XULPopup;
  createXULElement(name: string): HTMLElement;
}

interface SectionProps {
  body: HTMLElement;
  item: ZoteroItem;
  setEnabled(enabled: boolean): void;
}

interface SelectionEvent {
  reader: { itemID: number; focus(): void };
  doc: Document;
  params: { annotation: { text?: string } };
  append(...nodes: Node[]): void;
}

interface MenuEntry {
  menuType: "menuitem" | "submenu";
  l10nID: string;
  icon?: string;
  menus?: MenuEntry[];
  onShowing?(event: Event, context: { items?: ZoteroItem[]; setVisible(isVisible: boolean): void }): void;
  onCommand?(event: Event): void;
}

interface Observer {
  notify(event: string, type: string, ids: (number | string)[]): void;
}

declare const Zotero: {
  isMac: boolean;
  isWin: boolean;
  arrowNextKey: string;
  arrowPreviousKey: string;
  launchURL(url: string): void;
  DataDirectory: { dir: string };
  uiReadyPromise: Promise<void>;
  logError(error: unknown): void;
  getMainWindow(): MainWindow | null;
  openMainWindow(): void;
  getMainWindows(): MainWindow[];
  Collection: new (fields: { libraryID: number; name: string }) => ZoteroCollection;
  Collections: { getByLibraryAndKey(libraryID: number, key: string): { id: number; deleted: boolean } | false };
  DB: { executeTransaction(work: () => Promise<void>): Promise<void> };
  File: { pathToFile(path: string): { normalize(): void; path: string } };
  ProgressWindow: new () => {
    ItemProgress: new (icon: string, text: string) => { setError(): void };
    changeHeadline(text: string): void;
    show(): void;
    startCloseTimer(ms: number): void;
  };
  Groups: { getLibraryIDFromGroupID(id: number): number | false };
  Item: new (type: "note") => ZoteroItem;
  Notes: { open(id: number): Promise<unknown> };
  Items: {
    get(id: number): ZoteroItem | false;
    getAsync(ids: number[]): Promise<ZoteroItem[]>;
    exists(id: number): boolean;
    loadDataTypes(items: ZoteroItem[]): Promise<void>;
    getByLibraryAndKey(libraryID: number, key: string): ZoteroItem | false;
    getByLibraryAndKeyAsync(libraryID: number, key: string): Promise<ZoteroItem | false>;
  };
  Libraries: { userLibraryID: number; get(id: number): ZoteroLibrary };
  Search: new (fields: {
    libraryID: number;
  }) => {
    addCondition(field: string, operator: "contains", value: string): void;
    search(): Promise<number[]>;
  };
  Translate: { Search: new () => ZoteroTranslation; ItemSaver: ZoteroItemSaver };
  URI: {
    getItemURI(item: ZoteroItem): string;
    getURIItemLibraryKey(uri: string): { libraryID: number; key: string } | false;
  };
  Utilities: {
    randomString(): string;
    cleanDOI(text: string): string | null;
    Item: { itemToCSLJSON(item: ZoteroItem): object };
    Internal: { copyTextToClipboard(text: string): void };
  };
  Notifier: {
    registerObserver(observer: Observer, types: string[], name: string): string;
    unregisterObserver(id: string): void;
  };
  Prefs: {
    get(name: string, global: true): unknown;
    set(name: string, value: unknown, global: true): void;
    registerObserver(name: string, handler: () => void, global: true): symbol;
    unregisterObserver(id: symbol): void;
  };
  PreferencePanes: {
    register(pane: { pluginID: string; src: string }): Promise<string>;
  };
  ItemPaneManager: {
    registerSection(section: {
      paneID: string;
      pluginID: string;
      header: { l10nID: string; icon: string };
      sidenav: { l10nID: string; icon: string };
      onItemChange(props: SectionProps): void;
      onRender(props: SectionProps): void;
      onDestroy(props: { body: HTMLElement }): void;
    }): string | false;
  };
  ItemTreeManager: {
    registerColumn(column: {
      dataKey: string;
      label: string;
      pluginID: string;
      flex: number;
      zoteroPersist: string[];
      dataProvider(item: ZoteroItem): string;
      renderCell(row: number, words: string, column: { className: string }, isFirst: boolean, doc: Document): Element;
    }): string | false;
  };
  MenuManager: {
    registerMenu(menu: { menuID: string; pluginID: string; target: string; menus: MenuEntry[] }): string | false;
  };
  Reader: {
    registerEventListener(
      type: "renderTextSelectionPopup",
      handler: (event: SelectionEvent) => void,
      pluginID: string,
    ): void;
  };
};

// The rest are Firefox's own.

interface Pipe {
  readString(): Promise<string>;
  close(): Promise<void>;
}

interface SubprocessModule {
  Subprocess: {
    pathSearch(name: string): Promise<string>;
    call(options: { command: string; arguments: string[]; stderr: "pipe" }): Promise<{
      stdin: Pipe;
      stdout: Pipe;
      stderr: Pipe;
      wait(): Promise<{ exitCode: number }>;
    }>;
  };
}

interface StyleSheetService {
  AUTHOR_SHEET: number;
  loadAndRegisterSheet(uri: unknown, type: number): void;
  unregisterSheet(uri: unknown, type: number): void;
}

declare const ADDON_INSTALL: number;
declare const ChromeUtils: { importESModule(uri: "resource://gre/modules/Subprocess.sys.mjs"): SubprocessModule };
declare const Components: {
  classes: { "@mozilla.org/content/style-sheet-service;1": { getService(id: unknown): StyleSheetService } };
  interfaces: Record<"nsIFile" | "nsIStyleSheetService", unknown>;
  utils: { cloneInto<T>(value: T, scope: object): T; isDeadWrapper(value: object): boolean };
};
declare const IOUtils: { readJSON(path: string): Promise<unknown>; exists(path: string): Promise<boolean> };
declare const PathUtils: { join(...parts: string[]): string; isAbsolute(path: string): boolean };
declare const Services: {
  dirsvc: { get(name: "Home", type: unknown): { path: string } };
  env: { get(name: string): string };
  io: { newURI(uri: string): unknown };
};
declare class Localization {
  constructor(files: string[], sync: true);
  formatValueSync(id: string, values?: Record<string, string | number>): string | null;
}
