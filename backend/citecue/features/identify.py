"""Which of the library's works a bibliography's entries are, whatever keys they have there."""

from weakref import WeakKeyDictionary

from citecue.bibliography.identity import RecordFinder
from citecue.catalogue import Catalogue
from citecue.engine import Engine
from citecue.features.fields import Fields, Json
from citecue_indexer.records import FILE_LIBRARY, Item

_FINDERS: WeakKeyDictionary[Catalogue, RecordFinder] = WeakKeyDictionary()


def identify(engine: Engine, request: object) -> Json:
    catalogue = engine.catalogue
    entries = Fields(request, ("entries",)).objects("entries", ("citekey", "title", "author", "year", "doi", "type"))
    found = (_finder(catalogue).find(_record(entry)) for entry in entries)
    return {"items": [item and item.id for item in found]}


def find_work(catalogue: Catalogue, record: Item) -> int | None:
    item = _finder(catalogue).find(record)
    return catalogue.works.row(item.id) if item else None


def _finder(catalogue: Catalogue) -> RecordFinder:
    if catalogue not in _FINDERS:
        _FINDERS[catalogue] = RecordFinder(item for work in catalogue.works for item in work.records)
    return _FINDERS[catalogue]


def _record(entry: Fields) -> Item:
    csl = {
        "type": entry.text("type"),
        "title": entry.text("title"),
        "author": [{"literal": entry.text("author")}],
        "issued": {"date-parts": [[entry.number("year", 0, 0, 9999)]]},
        "DOI": entry.text("doi"),
    }
    return Item(FILE_LIBRARY, "", csl, citekey=entry.text("citekey"))
