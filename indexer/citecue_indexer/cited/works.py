"""Gathers the entries of all lists into works, and finds the library's record of each."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from citecue_core.library.citations import OUTSIDE
from citecue_core.library.cited_works import CitedWorks, ParsedReference
from citecue_core.library.items import Item
from citecue_core.store.references import LinkedList
from citecue_indexer.cited.holdings import Holdings
from citecue_indexer.cited.merging import MergedWork, merge

_KEY_LETTERS = 60


class Gathered(NamedTuple):
    works: CitedWorks  # They have no texts and no title weights yet.
    held: dict[int, str]  # The library has these works, as the items with these ids.
    targets: dict[int, list[str]]  # These lists have new targets, in which the spellings of a work share one key.


class _Entry(NamedTuple):
    owner: LinkedList
    position: int

    @property
    def item(self) -> str:
        """Returns the id of the item that the entry is linked to, or ""."""
        target = self.owner.targets[self.position]
        return "" if target.startswith(OUTSIDE) else target


def gather_works(lists: Sequence[LinkedList], items: Sequence[Item], left_out: Sequence[Item]) -> Gathered:
    """Returns the cited works. One that the user has left out of the index is not among them."""
    entries: dict[ParsedReference, list[_Entry]] = defaultdict(list)
    for one in lists:
        for position, parsed in enumerate(one.parsed.entries):
            entries[parsed].append(_Entry(one, position))
    holdings, hidden = Holdings(items), Holdings(left_out)
    targets = {one.id: list(one.targets) for one in lists}
    found = []
    for work in merge([parsed for parsed, own in entries.items() for _ in own]):
        own = [entry for spelling in work.spellings for entry in entries[spelling.parsed]]
        key = _key(work)
        for entry in own:
            targets[entry.owner.id][entry.position] = entry.item or key
        item = max(entry.item for entry in own) or next(filter(None, map(holdings.find, work.spellings)), "")
        if item or not (left_out and any(map(hidden.find, work.spellings))):
            found.append((work, own, item))
    found.sort(key=lambda one: -len({entry.owner.item for entry in one[1]}))
    return Gathered(
        _as_arrays([work for work, _, _ in found], [own for _, own, _ in found]),
        {number: item for number, (_, _, item) in enumerate(found) if item},
        {one.id: targets[one.id] for one in lists if targets[one.id] != one.targets},
    )


def _key(work: MergedWork) -> str:
    best = work.spellings[0]
    parsed = best.parsed
    return f"{OUTSIDE}{best.name}|{parsed.year}|{best.title[:_KEY_LETTERS]}|{parsed.page or parsed.doi}"


def _as_arrays(works: Sequence[MergedWork], entries: Sequence[Sequence[_Entry]]) -> CitedWorks:
    starts = np.cumsum([0, *map(len, entries)], dtype=np.int32)
    doi_entries = [
        start + [entry.owner.parsed.entries[entry.position].doi for entry in own].index(work.doi) if work.doi else -1
        for work, own, start in zip(works, entries, starts.tolist(), strict=False)
    ]
    return CitedWorks(
        starts=starts,
        lists=np.array([entry.owner.id for own in entries for entry in own], np.int32),
        positions=np.array([entry.position for own in entries for entry in own], np.int32),
        doi_entries=np.array(doi_entries, np.int32),
        years=np.array([work.spellings[0].parsed.year or 0 for work in works], np.int32),
        title_weights=np.zeros(len(works), np.float32),
        text_starts=np.zeros(1, np.int32),
        text_hashes=np.zeros((0, 0), np.uint8),
    )
