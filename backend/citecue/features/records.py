"""An item as every reply shows it."""

from citecue.features.fields import Json
from citecue.features.quotes import zotero_link
from citecue_indexer.records import FILE_LIBRARY, Item


def item_json(item: Item) -> Json:
    link = zotero_link("select", item.library, item.key)
    in_zotero = {"library": item.library, "key": item.key, "uri": item.uri, "link": link}
    return {
        "id": item.id,
        "citekey": item.citekey,
        "title": item.title,
        "authors": list(item.authors),
        "year": item.year,
        "csl": item.csl,
        "tags": list(item.tags),
        "collections": list(item.collections),
        "retracted": item.retracted,
        **({} if item.library == FILE_LIBRARY else in_zotero),
    }
