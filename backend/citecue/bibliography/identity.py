"""Finding a work among records that may know it by another key."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher

from citecue_indexer.duplicates import same_work
from citecue_indexer.records import Item
from citecue_indexer.text.words import fold

_ALIKE_TITLES = 0.7


class RecordFinder:
    def __init__(self, records: Iterable[Item]) -> None:
        self._by_clue: dict[str, list[Item]] = defaultdict(list)
        for record in records:
            for clue in _clues(record):
                self._by_clue[clue].append(record)

    def find(self, wanted: Item) -> Item | None:
        """With one key, two records are one work unless they plainly differ, as two of "smith2020" can."""
        for clue in _clues(wanted):
            for record in sorted(self._by_clue.get(clue, ()), key=lambda record: record.citekey != wanted.citekey):
                if _could_be_same(record, wanted) if clue.startswith("@") else same_work(record, wanted):
                    return record
        return None


def _clues(record: Item) -> list[str]:
    key = record.citekey and f"@{record.citekey.casefold()}"
    return [clue for clue in (key, record.doi, _letters(record.title)) if clue]


def _could_be_same(one: Item, other: Item) -> bool:
    shorter, longer = sorted((_letters(one.title), _letters(other.title)), key=len)
    if one.doi and other.doi:  # the parts of a series have titles that are much alike
        return one.doi == other.doi or shorter == longer
    return shorter in longer or SequenceMatcher(None, shorter, longer, autojunk=False).ratio() >= _ALIKE_TITLES


def _letters(title: str) -> str:
    return re.sub(r"[\W_]", "", fold(title))
