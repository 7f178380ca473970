// Converts between the backend's ids and Zotero's items, and acts on the library.

import type { Item } from "../../shared/generated/api";
import { isAsIndexed } from "./identity";
import { reopenMainWindow } from "./internals";

/** This pairs one of the backend's records with the Zotero item that it describes. */
export interface WithItem<T extends Item> {
  record: T;
  item: ZoteroItem;
}

export function libraryName(libraryID: number): string {
  const library = Zotero.Libraries.get(libraryID);
  return library.libraryType === "group" ? `group-${library.groupID}` : library.libraryType;
}

export function backendId({ libraryID, key }: { libraryID: number; key: string }): string {
  return `${libraryName(libraryID)}-${key}`;
}

/** Returns whether the backend indexes such an item. It leaves out notes, attachments, feeds and the trash. */
export function isIndexed(item: ZoteroItem): boolean {
  // The trash also lists collections and searches, which are not items at all.
  return Boolean(item.isRegularItem?.()) && !item.deleted && libraryName(item.libraryID) !== "feed";
}

/** Pairs records with their items. It drops those that were trashed or rewritten since, or are another Zotero's. */
export async function withZoteroItems<T extends Item>(records: T[]): Promise<WithItem<T>[]> {
  const items = await Promise.all(records.map(({ id }) => zoteroItem(id)));
  const found = records.flatMap((record, position) => {
    const item = items[position];
    return item ? [{ record, item }] : [];
  });
  // Zotero loads the fields of a library's items only once that library has been viewed.
  await Zotero.Items.loadDataTypes(found.map(({ item }) => item));
  return found.filter(isUnchanged);
}

/** Returns whether the item is still the work that its record shows. One that was merged away is in the trash. */
export function isUnchanged({ record, item }: WithItem<Item>): boolean {
  return Zotero.Items.exists(item.id) && isIndexed(item) && isAsIndexed(item, record);
}

/** Returns an item's first creators and year as Zotero words them, or "" if Zotero cannot say at once. */
export function shortNameOf(id: string): string {
  try {
    const address = zoteroAddress(id);
    const item = address && Zotero.Items.getByLibraryAndKey(...address);
    if (!item) return "";
    return item.firstCreator ? `${item.firstCreator} ${item.getField("year", true, true)}`.trim() : "";
  } catch {
    return ""; // Zotero throws for an item of a library that it has not loaded yet.
  }
}

export async function zoteroItem(id: string): Promise<ZoteroItem | false> {
  const address = zoteroAddress(id);
  return address ? Zotero.Items.getByLibraryAndKeyAsync(...address) : false;
}

function zoteroAddress(id: string): [libraryID: number, key: string] | null {
  const [, group, key] = /^(?:user|group-(\d+))-(\w+)$/.exec(id) ?? [];
  const libraryID = group ? Zotero.Groups.getLibraryIDFromGroupID(Number(group)) : Zotero.Libraries.userLibraryID;
  return key && libraryID ? [libraryID, key] : null;
}

export function selectItems(items: ZoteroItem[]): void {
  inMainWindow((window) => window.ZoteroPane.selectItems(items.map(({ id }) => id)));
}

/** Acts in the main window. On a Mac it may have to be opened first, as a note or reader can outlast it. */
export async function inMainWindow(act: (window: MainWindow) => unknown): Promise<void> {
  try {
    const window = Zotero.getMainWindow() ?? (await reopenMainWindow());
    window.focus();
    await act(window);
  } catch (error) {
    Zotero.logError(error);
  }
}

/** Saves items as a new collection in each of their libraries, since a collection cannot span libraries. */
export function saveAsCollection(name: string, items: ZoteroItem[]): Promise<void> {
  return Zotero.DB.executeTransaction(async () => {
    for (const libraryID of new Set(items.map((item) => item.libraryID))) {
      const collection = new Zotero.Collection({ libraryID, name });
      await collection.save({ skipSelect: true });
      await collection.addItems(items.filter((item) => item.libraryID === libraryID).map(({ id }) => id));
    }
  });
}
