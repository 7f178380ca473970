// Between the backend's ids and Zotero's items.

import type { Item } from "./backend/replies";
import { isAsIndexed } from "./identity";
import { reopenMainWindow } from "./internals";

export interface Found<T extends Item> {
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

/** Notes, attachments, feed entries and the trash are not. */
export function isIndexed(item: ZoteroItem): boolean {
  // The trash also lists collections and searches, which are not items at all.
  return Boolean(item.isRegularItem?.()) && !item.deleted && libraryName(item.libraryID) !== "feed";
}

/** Without what has been trashed or made another work since the last sync, or is from another Zotero's library. */
export async function inLibrary<T extends Item>(records: T[]): Promise<Found<T>[]> {
  const items = await Promise.all(records.map(({ id }) => zoteroItem(id)));
  const found = records.flatMap((record, position) => {
    const item = items[position];
    return item ? [{ record, item }] : [];
  });
  // Zotero loads the fields of a library's items only once that library has been viewed.
  await Zotero.Items.loadDataTypes(found.map(({ item }) => item));
  return found.filter(isWorkShown);
}

/** A merge puts the other items in the trash. */
export function isWorkShown({ record, item }: Found<Item>): boolean {
  return Zotero.Items.exists(item.id) && isIndexed(item) && isAsIndexed(item, record);
}

async function zoteroItem(id: string): Promise<ZoteroItem | false> {
  const [, group, key] = /^(?:user|group-(\d+))-(\w+)$/.exec(id) ?? [];
  const libraryID = group ? Zotero.Groups.getLibraryIDFromGroupID(Number(group)) : Zotero.Libraries.userLibraryID;
  return key && libraryID ? Zotero.Items.getByLibraryAndKeyAsync(libraryID, key) : false;
}

export function selectItems(items: ZoteroItem[]): void {
  inMainWindow((window) => window.ZoteroPane.selectItems(items.map(({ id }) => id)));
}

export function openLink(link: string): void {
  inMainWindow((window) => window.ZoteroPane.loadURI(link));
}

/** On a Mac, a note or a reader can be open while the main window is not. */
async function inMainWindow(act: (window: MainWindow) => unknown): Promise<void> {
  try {
    const window = Zotero.getMainWindow() ?? (await reopenMainWindow());
    window.focus();
    await act(window);
  } catch (error) {
    Zotero.logError(error);
  }
}

/** A collection cannot span libraries, so each of theirs gets one. */
export function saveAsCollection(name: string, items: ZoteroItem[]): Promise<void> {
  return Zotero.DB.executeTransaction(async () => {
    for (const libraryID of new Set(items.map((item) => item.libraryID))) {
      const collection = new Zotero.Collection({ libraryID, name });
      await collection.save({ skipSelect: true });
      await collection.addItems(items.filter((item) => item.libraryID === libraryID).map(({ id }) => id));
    }
  });
}
