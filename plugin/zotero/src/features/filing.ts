// In the item pane: the collections proposed for an unfiled item, each a click away.

import type { Backend } from "../backend/monitor";
import type { Item } from "../backend/replies";
import { backendId, type Found, inLibrary, selectItems } from "../library";
import { text } from "../strings";
import { explained } from "../ui/answers";
import { button, type Content, element, fill, remark } from "../ui/dom";
import { paperList } from "../ui/papers";

interface Place {
  collectionID: number;
  path: string;
  confidence: number;
  resembles: Found<Item>[];
}

export async function proposedPlaces(backend: Backend, item: ZoteroItem): Promise<Place[]> {
  const { results } = await backend.call("file", { item: backendId(item) });
  const places = [];
  for (const { collection: key, path, confidence, resembles } of results[0]?.proposals ?? []) {
    const collection = Zotero.Collections.getByLibraryAndKey(item.libraryID, key);
    if (!collection || collection.deleted) continue;
    places.push({ collectionID: collection.id, path, confidence, resembles: await inLibrary(resembles) });
  }
  return places;
}

export function filing(document: Document, item: ZoteroItem, places: Place[]): Content[] {
  if (!places.length) return [];
  const list = paperList(
    document,
    places.map((place) => offer(document, item, place)),
  );
  list.classList.add("citecue-filing");
  return [element(document, "h2", {}, text("filing-title")), list];
}

function offer(document: Document, item: ZoteroItem, { collectionID, path, confidence, resembles }: Place) {
  const file = async () => {
    try {
      item.addToCollection(collectionID);
      await item.saveTx();
      fill(entry, remark(document, text("filing-done", { path })));
    } catch (error) {
      entry.append(remark(document, explained(error)));
    }
  };
  const action = button(document, "citecue-button", file, text("filing-file"));
  action.disabled = !Zotero.Libraries.get(item.libraryID).editable;
  const name = element(document, "span", { className: "citecue-heading citecue-title" }, path);
  const chance = element(document, "span", { className: "citecue-confidence" }, `${Math.round(100 * confidence)}%`);
  const like = resembles.map(({ record, item: filed }) => {
    const title = button(
      document,
      "citecue-source",
      () => selectItems([filed]),
      text("filing-like", { title: record.title }),
    );
    return element(document, "blockquote", {}, title);
  });
  const top = element(document, "div", { className: "citecue-top" }, name, chance, action);
  const entry: HTMLElement = element(document, "li", {}, top, ...like);
  return entry;
}
