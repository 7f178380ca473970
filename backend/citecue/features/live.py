"""Live Zotero citations: which works a document's fields cite, and the field that would cite others."""

import re
from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

from citecue.catalogue import Catalogue
from citecue.engine import Engine
from citecue.errors import RequestError
from citecue.features.fields import Fields, Json
from citecue.features.items import find_item
from citecue.limits import MOST_CITED_TOGETHER, require_readable
from citecue_indexer.office.codes import CitedItem, FieldCode, read_code
from citecue_indexer.office.flow import FIELD, Draft
from citecue_indexer.office.matching import FieldMatcher
from citecue_indexer.office.preferences import Preferences
from citecue_indexer.records import FILE_LIBRARY, Item, short_hash
from citecue_indexer.text.markup.marks import CURSOR, without_marks

_MATCHERS: WeakKeyDictionary[Catalogue, FieldMatcher] = WeakKeyDictionary()
_CLOSING = re.compile(r"(?=[)\]）.。]?\Z)")


def field(engine: Engine, request: object) -> Json:
    fields = Fields(request, ("items", "add_to", "fields", "preferences"))
    items = [find_item(engine.catalogue, reference) for reference in fields.texts("items", MOST_CITED_TOGETHER)]
    if not items:
        raise RequestError("Send the ids or citekeys of the works to cite, as “items”.")
    existing = read_code(fields.text("add_to")) if "add_to" in fields else FieldCode({})
    if existing is None or ("add_to" in fields and not existing.items):
        raise RequestError("“add_to” is not the code of a Zotero citation, or is damaged.")
    preferences = Preferences.of(fields.text("preferences"))
    code = FieldWriter(engine.catalogue, _codes(fields), preferences).citing(items, existing)
    return {"code": str(code), "text": code.text, "note": preferences.note, "bookmark": preferences.uses_bookmarks}


def draft_sides(catalogue: Catalogue, fields: Fields) -> tuple[str, str]:
    """A request's “before” and “after”, with its “fields” spelt as keys."""
    before, after = fields.text("before"), fields.text("after")
    require_readable([before, after])
    if "fields" not in fields:
        return before, after
    flow, codes = without_marks(before) + CURSOR + without_marks(after), _codes(fields)
    if flow.count(FIELD) != len(codes):
        raise RequestError(f"“fields” has {len(codes)} codes, but U+FFFC is in the text {flow.count(FIELD)} times.")
    keys = [matcher_of(catalogue).ids(code.items) for code in codes]
    before, _, after = Draft(flow, keys).text.partition(CURSOR)
    return before, after


def matcher_of(catalogue: Catalogue) -> FieldMatcher:
    if catalogue not in _MATCHERS:
        _MATCHERS[catalogue] = FieldMatcher(item for work in catalogue.works for item in work.records)
    return _MATCHERS[catalogue]


class FieldWriter:
    """Makes fields for one document."""

    def __init__(self, catalogue: Catalogue, codes: Iterable[FieldCode], preferences: Preferences) -> None:
        self._catalogue, self._preferences = catalogue, preferences
        self._in_use = {self._work(cited): cited for code in reversed(list(codes)) for cited in code.items}

    def citing(self, items: Sequence[Item], existing: FieldCode) -> FieldCode:
        """`existing` with these added. Its text is a stand-in until Zotero's Refresh applies the style."""
        present = {self._work(cited) for cited in existing.items}
        new = [item for work, item in {self._row(item): item for item in items}.items() if work not in present]
        if not new:
            return existing
        is_note = bool(self._preferences.note)
        if existing.text:
            text = _CLOSING.sub(lambda _: f"; {_labels(new, is_note)}", existing.text, count=1)
        else:
            labels = _labels([*(cited.record for cited in existing.items), *new], is_note)
            text = f"{labels.removesuffix('.')}." if is_note else f"({labels})"
        return existing.with_items([self._cited(item) for item in new], text)

    def _cited(self, item: Item) -> CitedItem:
        """A work that is cited already keeps the URIs that it has there, or the bibliography would list it twice."""
        entry = {"id": item.citekey, "uris": [_uri(item)], "itemData": item.csl | {"id": item.citekey}}
        if (used := self._in_use.get(self._row(item))) and used.uris:
            entry |= {name: used.entry[name] for name in ("id", "itemData") if name in used.entry}
            entry["uris"] = list(used.uris)
        return CitedItem(entry)

    def _work(self, cited: CitedItem) -> int | str:
        return self._row(matcher_of(self._catalogue).find(cited) or cited.record)

    def _row(self, item: Item) -> int | str:
        return item.id if (row := self._catalogue.works.row(item.id)) is None else row


def label(item: Item, with_title: bool = False) -> str:
    """Such as "Lee & Okafor, 2019"."""
    names = item.surnames
    who = f"{names[0]} et al." if len(names) > 2 else " & ".join(names)
    return ", ".join(filter(None, (who, item.title if with_title or not who else "", str(item.year or "n.d."))))


def _labels(items: Iterable[Item], with_title: bool) -> str:
    return "; ".join(label(item, with_title) for item in items)


def _uri(item: Item) -> str:
    """Zotero needs one even for a work that it knows only from the field, to tell that two fields cite the same."""
    if item.uri:
        return item.uri
    if item.library == FILE_LIBRARY:
        return f"urn:citecue:{short_hash((item.title, item.surnames, item.year, item.doi))}"
    return f"http://zotero.org/users/local/unknown/items/{item.key}"


def _codes(fields: Fields) -> list[FieldCode]:
    return [read_code(code) or FieldCode({}) for code in fields.texts("fields")]
