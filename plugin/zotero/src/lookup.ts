// Adds a work to a library by its DOI, as Zotero's own Add Item by Identifier does. Only the DOI leaves the computer.

export type Addition = { outcome: "added" | "present"; item: ZoteroItem } | { outcome: "not-found" | "read-only" };

const underWay = new Map<string, Promise<Addition>>();

/** Adds the work unless the library has its DOI. A second call for it, from any panel, joins the first. */
export function addByDoi(doi: string, libraryID: number): Promise<Addition> {
  const name = `${libraryID} ${doi.toLowerCase()}`;
  const addition = underWay.get(name) ?? add(doi, libraryID).finally(() => underWay.delete(name));
  underWay.set(name, addition);
  return addition;
}

async function add(doi: string, libraryID: number): Promise<Addition> {
  if (!Zotero.Libraries.get(libraryID).editable) return { outcome: "read-only" };
  const known = await itemWithDoi(doi, libraryID);
  if (known) return { outcome: "present", item: known };
  const record = await lookUp(doi);
  if (!record) return { outcome: "not-found" };
  // The lookup takes seconds, and may answer with another DOI of the same work.
  const twin = await itemWithDoi(record.DOI || doi, libraryID);
  if (twin) return { outcome: "present", item: twin };
  // A translation that saves its own result selects it, which would close the note that is being written.
  const { ItemSaver } = Zotero.Translate;
  const attachmentMode = ItemSaver.ATTACHMENT_MODE_IGNORE; // Fetching a PDF would contact its publisher too.
  const saver = new ItemSaver({ libraryID, attachmentMode, forceTagType: 1, saveOptions: { skipSelect: true } });
  const [item] = await saver.saveItems([record], () => {});
  return item ? { outcome: "added", item } : { outcome: "not-found" };
}

async function lookUp(doi: string): Promise<TranslatedItem | undefined> {
  const search = new Zotero.Translate.Search();
  search.setIdentifier({ DOI: doi });
  const translators = await search.getTranslators();
  if (!translators.length) return undefined;
  search.setTranslator(translators);
  // Zotero rejects in the same way for an unknown DOI as for a network that is down.
  const records = await search.translate({ libraryID: false, saveAttachments: false }).catch(() => []);
  return records[0];
}

/** Returns an item outside the trash that has this DOI. Older items may have it in Extra, or as an address. */
async function itemWithDoi(doi: string, libraryID: number): Promise<ZoteroItem | undefined> {
  const isSame = (value: string | number) =>
    (Zotero.Utilities.cleanDOI(String(value)) ?? "").toLowerCase() === Zotero.Utilities.cleanDOI(doi)?.toLowerCase();
  for (const field of ["DOI", "extra"]) {
    const search = new Zotero.Search({ libraryID });
    search.addCondition(field, "contains", doi);
    const items = await Zotero.Items.getAsync(await search.search());
    await Zotero.Items.loadDataTypes(items);
    const found = items.find((item) => isSame(item.getField("DOI", true, true) || item.getExtraField("DOI")));
    if (found) return found;
  }
  return undefined;
}
