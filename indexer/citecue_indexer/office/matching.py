"""Which of the library's items a field cites."""

import re
from collections import defaultdict
from collections.abc import Iterable

from citecue_indexer.duplicates import same_work
from citecue_indexer.office.codes import CitedItem
from citecue_indexer.records import PERSONAL_LIBRARY, Item, item_id
from citecue_indexer.text.words import fold

_PERSONAL_URI = re.compile(r"https?://zotero\.org/users/(?:local/)?\w+/items/(\w+)")
_SHARE_A_DOI = {"book", "chapter", "paper-conference", "entry", "entry-dictionary", "entry-encyclopedia"}


class FieldMatcher:
    """By URI, then by DOI, then by title, since a co-author's copy of a work has another URI."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._by_clue: dict[str, list[Item]] = defaultdict(list)
        for item in items:
            for clue in filter(None, (item.id, item.uri, item.doi, _title(item))):
                self._by_clue[clue].append(item)

    def find(self, cited: CitedItem) -> Item | None:
        record = cited.record
        # A library's URI changes when it is first synced, so Zotero too goes by the key alone.
        ids = [item_id(PERSONAL_LIBRARY, own[1]) for uri in cited.uris if (own := _PERSONAL_URI.fullmatch(uri))]
        by_uri = [item for clue in (*cited.uris, *ids) for item in self._by_clue.get(clue, ())]
        by_doi = [
            item
            for item in self._by_clue.get(record.doi, ())
            if same_work(item, record) or _SHARE_A_DOI.isdisjoint((item.csl.get("type"), record.csl.get("type")))
        ]
        by_title = [item for item in self._by_clue.get(_title(record), ()) if same_work(item, record)]
        return next(iter(by_uri or by_doi or by_title), None)

    def ids(self, cited: Iterable[CitedItem]) -> list[str]:
        """A work that the library lacks gets one that means nothing to it."""
        return [(self.find(one) or one.record).id for one in cited]


def _title(item: Item) -> str:
    return "".join(filter(str.isalnum, fold(item.title)))
