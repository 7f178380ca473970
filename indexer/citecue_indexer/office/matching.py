"""Which of the library's items a field cites."""

import re
from collections.abc import Callable, Hashable, Iterable

from citecue_indexer.library.identity import WorkFinder
from citecue_indexer.office.codes import CitedItem
from citecue_indexer.records import PERSONAL_LIBRARY, Item, group_library, item_id

_URI = re.compile(r"https?://zotero\.org/(?:groups/(?P<group>\d+)|users/(?:local/)?\w+)/items/(?P<key>\w+)")


class FieldMatcher:
    """By URI, and else by what the field says of the work, since a co-author's copy of it has another URI."""

    def __init__(self, items: Iterable[Item], work_of: Callable[[Item], Hashable] | None = None) -> None:
        records = list(items)
        self._finder = WorkFinder(records, work_of)
        self._by_name = {id: item for item in records for id in item.old_ids}
        self._by_name |= {name: item for item in records for name in (item.id, item.uri) if name}

    def find(self, cited: CitedItem) -> Item | None:
        names = (*cited.uris, *filter(None, map(_id_in, cited.uris)))
        return next(filter(None, map(self._by_name.get, names)), None) or self._finder.find(cited.record)

    def ids(self, cited: Iterable[CitedItem]) -> list[str]:
        """A work that the library lacks gets one that means nothing to it."""
        return [(self.find(one) or one.record).id for one in cited]


def _id_in(uri: str) -> str | None:
    """A library's URI changes when it is first synced, so Zotero too goes by the key alone."""
    if not (found := _URI.fullmatch(uri)):
        return None
    return item_id(group_library(int(found["group"])) if found["group"] else PERSONAL_LIBRARY, found["key"])
