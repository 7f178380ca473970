"""Selects the part of the library that a request's filter lets through."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Self

import numpy as np

from citecue.api.errors import FilterError
from citecue.api.requests import Filter
from citecue_core.arrays import Mask
from citecue_core.library.collections import CollectionTree
from citecue_core.library.items import Collection, Item, Snapshot
from citecue_core.library.works import Works

_CollectionId = tuple[str, str]  # A library and a key in it identify a collection.


@dataclass(frozen=True)
class Selection:
    """Holds a part of the library."""

    rows: Mask  # It marks the works that have a selected record.
    item_ids: frozenset[str]

    @classmethod
    def of(cls, works: Works, item_ids: Iterable[str]) -> Self:
        ids = frozenset(item_ids)
        return cls(np.array([any(item.id in ids for item in work.records) for work in works], bool), ids)


def select(snapshot: Snapshot, works: Works, filter: Filter) -> Selection:
    """Returns the items that pass the filter, and their works.

    Raises FilterError for a name that the library lacks, so that a typo does not pass for "nothing found".
    """
    if filter == Filter():
        return Selection(np.ones(len(works), bool), frozenset(item.id for item in snapshot.items))
    passes = _item_test(filter, snapshot)
    return Selection.of(works, (item.id for item in snapshot.items if passes(item)))


def _item_test(filter: Filter, snapshot: Snapshot) -> Callable[[Item], bool]:
    if filter.year_from is not None and filter.year_to is not None and filter.year_from > filter.year_to:
        raise FilterError(f"year_from ({filter.year_from}) is after year_to ({filter.year_to}).")
    libraries = {find_library(name, snapshot) for name in filter.libraries}
    tree = CollectionTree(c for c in snapshot.collections if not libraries or c.library in libraries)
    inside = _with_descendants(filter.collections, tree)
    outside = _with_descendants(filter.exclude_collections, tree)
    tags = _tags(filter.tags, snapshot)

    def passes(item: Item) -> bool:
        ids = {(item.library, key) for key in item.collections}
        return (
            (not libraries or item.library in libraries)
            and (not filter.items or item.id in filter.items)
            and (not inside or not inside.isdisjoint(ids))
            and outside.isdisjoint(ids)
            and (not tags or any(tag.casefold() in tags for tag in item.tags))
            and (filter.year_from is None or (item.year is not None and item.year >= filter.year_from))
            and (filter.year_to is None or (item.year is not None and item.year <= filter.year_to))
        )

    return passes


def _with_descendants(names: Iterable[str], tree: CollectionTree) -> set[_CollectionId]:
    return {
        (found.library, found.key) for found in tree.with_descendants(find_collection(name, tree) for name in names)
    }


def find_collection(name: str, tree: CollectionTree) -> Collection:
    """Returns the one collection that has this key, name or path."""
    found = [c for c in tree if c.key == name] or [
        c for c in tree if name.casefold() in (c.name.casefold(), tree.path(c).casefold())
    ]
    if not found:
        raise _unknown("collection", name, [c.name for c in tree])
    if len(found) > 1:
        options = ", ".join(f"{c.key} ({tree.path(c)}, in {c.library})" for c in found)
        raise FilterError(f"More than one collection is called “{name}”. Use its key or name its library: {options}.")
    return found[0]


def find_library(name: str, snapshot: Snapshot) -> str:
    """Returns the id of the library that has this id, group number or title."""
    for library, title in snapshot.libraries.items():
        if name.casefold() in (library, library.removeprefix("group-"), title.casefold()):
            return library
    raise _unknown("library", name, [*snapshot.libraries.values(), *snapshot.libraries])


def _tags(names: tuple[str, ...], snapshot: Snapshot) -> set[str]:
    known = {tag.casefold(): tag for item in snapshot.items for tag in item.tags} if names else {}
    for name in names:
        if name.casefold() not in known:
            raise _unknown("tag", name, list(known.values()))
    return {name.casefold() for name in names}


def _unknown(kind: str, name: str, known: list[str]) -> FilterError:
    nearest = get_close_matches(name, set(known), n=3, cutoff=0)
    hint = f"The nearest are: {', '.join(nearest)}." if nearest else "The index has none at all."
    return FilterError(f"There is no {kind} “{name}”. {hint}")
