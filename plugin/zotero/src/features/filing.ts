// Shows in the item pane the collections that are proposed for an unfiled item, each a click away.

import { percentage } from "../../../shared/display";
import type { Item } from "../../../shared/generated/api";
import type { Backend } from "../backend/monitor";
import { backendId, selectItems, type WithItem, withZoteroItems } from "../library";
import { text } from "../strings";
import { errorMessage } from "../ui/answer-view";
import { button, element, fill, remark } from "../ui/dom";
import { paperList } from "../ui/papers";

interface Proposal {
  collectionID: number;
  path: string;
  confidence: number;
  resembles: WithItem<Item>[];
}

export async function proposalsFor(backend: Backend, item: ZoteroItem): Promise<Proposal[]> {
  const { results } = await backend.call("file", { item: backendId(item) });
  const proposals = [];
  for (const { collection: key, path, confidence, resembles } of results[0]?.proposals ?? []) {
    const collection = Zotero.Collections.getByLibraryAndKey(item.libraryID, key);
    if (!collection || collection.deleted) continue;
    proposals.push({ collectionID: collection.id, path, confidence, resembles: await withZoteroItems(resembles) });
  }
  return proposals;
}

export function filingList(document: Document, item: ZoteroItem, proposals: Proposal[]): HTMLElement {
  const offers = proposals.map((proposal) => offer(document, item, proposal));
  return paperList(document, offers);
}

function offer(document: Document, item: ZoteroItem, { collectionID, path, confidence, resembles }: Proposal) {
  const file = async () => {
    try {
      item.addToCollection(collectionID);
      await item.saveTx();
      fill(entry, remark(document, text("filing-done", { path })));
    } catch (error) {
      entry.append(remark(document, errorMessage(error)));
    }
  };
  const action = button(document, "citecue-button", file, text("filing-file"));
  action.disabled = !Zotero.Libraries.get(item.libraryID).editable;
  const name = element(document, "span", { className: "citecue-heading citecue-title" }, path);
  const chance = element(document, "span", { className: "citecue-confidence" }, percentage(confidence));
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
