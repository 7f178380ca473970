"""The library's items, as replies show them."""

from dataclasses import asdict
from difflib import get_close_matches

from citecue.catalogue import Catalogue
from citecue.engine import Engine
from citecue.errors import NotFoundError
from citecue.features.fields import Fields, Json
from citecue.filters import collection_paths
from citecue_indexer.records import FILE_LIBRARY, PERSONAL_LIBRARY, Item

_MOST = 1_000_000


def item_json(item: Item) -> Json:
    return {
        "id": item.id,
        "citekey": item.citekey,
        "title": item.title,
        "authors": list(item.authors),
        "year": item.year,
        "csl": item.csl,
        "tags": list(item.tags),
        "collections": list(item.collections),
        **({} if item.library == FILE_LIBRARY else _in_zotero(item)),
    }


def _in_zotero(item: Item) -> Json:
    library = "library" if item.library == PERSONAL_LIBRARY else item.library.replace("group-", "groups/")
    link = f"zotero://select/{library}/items/{item.key}"
    return {"library": item.library, "key": item.key, "uri": item.uri, "link": link}


def list_collections(engine: Engine) -> Json:
    snapshot = engine.catalogue.snapshot
    paths = collection_paths(snapshot.collections)
    in_order = sorted(
        paths,
        key=lambda collection: (
            collection.library != PERSONAL_LIBRARY,
            collection.library,
            paths[collection].casefold(),
        ),
    )
    return {
        "collections": [asdict(collection) | {"path": paths[collection]} for collection in in_order],
        "libraries": snapshot.libraries,
    }


def list_items(engine: Engine, request: object) -> Json:
    fields = Fields(request, ("limit", "offset"), "the query")
    offset, limit = fields.number("offset", 0, 0, _MOST), fields.number("limit", 100, 0, _MOST)
    items = list(engine.catalogue.items.values())
    return {"items": [item_json(item) for item in items[offset : offset + limit]], "total": len(items)}


def show_item(engine: Engine, reference: str) -> Json:
    catalogue = engine.catalogue
    item = find_item(catalogue, reference)
    return {
        **item_json(item),
        "sentences": [asdict(sentence) for sentence in catalogue.structure(item, engine.corrections())],
        # The index holds no citations between items, so none are known.
        "cites": [],
        "cited_by": [],
        "related": [item_json(catalogue.items[id]) for id in item.related if id in catalogue.items],
        "attachments": [asdict(attachment) for attachment in item.attachments],
    }


def find_item(catalogue: Catalogue, reference: str) -> Item:
    """By id or by citekey."""
    items = catalogue.items
    citekey = reference.removeprefix("@")
    if found := items.get(reference) or next((item for item in items.values() if item.citekey == citekey), None):
        return found
    nearest = get_close_matches(citekey, {item.citekey for item in items.values()})
    hint = f" The nearest citekeys are: {', '.join(nearest)}." if nearest else ""
    raise NotFoundError(f"No item has the id or citekey “{reference}”.{hint}")
