"""Items as rows. The few facts that loading a library needs are kept apart from the CSL, which is parsed on demand."""

import json
from dataclasses import fields
from functools import cached_property
from typing import Any

from citecue_indexer.records import Attachment, Csl, Item

_FIELDS = [field.name for field in fields(Item)]
_ON_CARD = [*(name for name in _FIELDS if name != "csl"), "id", "title", "surnames", "year", "doi", "text_hash"]
_ON_CARD += ["abstract_length"]
_JSON = json.JSONEncoder(default=vars, sort_keys=True, separators=(",", ":"), check_circular=False)


class _StoredItem(Item):
    _csl: bytes

    @cached_property
    def csl(self) -> Csl:  # type: ignore[override]
        return dict(json.loads(self._csl))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Item) and all(getattr(self, name) == getattr(other, name) for name in _FIELDS)


def as_row(item: Item) -> tuple[str, bytes]:
    """Its card, and its CSL."""
    return _JSON.encode([getattr(item, name) for name in _ON_CARD]), _JSON.encode(item.csl).encode()


def from_rows(rows: list[tuple[str, bytes]]) -> list[Item]:
    cards = json.loads(f"[{','.join(card for card, _ in rows)}]")  # one call is twice as quick as one for each
    return [_stored(dict(zip(_ON_CARD, card, strict=True)), csl) for card, (_, csl) in zip(cards, rows, strict=True)]


def _stored(values: dict[str, Any], csl: bytes) -> Item:
    for name in ("collections", "tags", "related", "surnames"):
        values[name] = tuple(values[name])
    values["attachments"] = tuple([Attachment(**attachment) for attachment in values["attachments"]])
    item = object.__new__(_StoredItem)
    vars(item).update(values, _csl=csl)
    return item
