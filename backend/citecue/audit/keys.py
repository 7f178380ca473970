"""What the keys of one document mean: its own bibliography decides, and then the library."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache

from citecue.catalogue import Catalogue
from citecue_indexer.records import Item
from citecue_indexer.text.words import fold

_ALIKE_KEYS = 0.7
_NAME_AND_YEAR = re.compile(r"([^\W\d_][^\W\d_A-Z]+)\D*((?:1[6-9]|20)\d\d)")


class KnownKeys:
    def __init__(self, catalogue: Catalogue, entries: Mapping[str, Item]) -> None:
        self._catalogue = catalogue
        self.entries = entries
        self._library = {item.citekey: item for item in catalogue.items.values()}
        self.row = cache(self._row)

    def record(self, key: str) -> Item | None:
        return self.entries.get(key) or self._library.get(key)

    def library_item(self, key: str) -> Item | None:
        row = self.row(key)
        return None if row is None else self._catalogue.works[row].best

    def is_retracted(self, key: str) -> bool:
        row = self.row(key)
        return row is not None and any(item.retracted for item in self._catalogue.works[row].records)

    def nearest(self, key: str, count: int) -> list[str]:
        """By spelling, and then by the author and year that the key seems to name."""
        folded = {fold(known): known for known in (*self._library, *self.entries)}
        found = [folded[near] for near in get_close_matches(fold(key), folded, count, _ALIKE_KEYS)]
        if named := _NAME_AND_YEAR.match(key):
            works = self._catalogue.works
            found += [works[row].best.citekey for row in works.named(named[1], int(named[2]))]
        return list(dict.fromkeys(found))[:count]

    def _row(self, key: str) -> int | None:
        works = self._catalogue.works
        item = works.find(self.entries[key]) if key in self.entries else self._library.get(key)
        return works.row(item.id) if item else None
