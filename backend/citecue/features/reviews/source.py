"""Runs the search or lists the collection that a table follows, and says what that is in words."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from citecue.api import requests
from citecue.catalogue.cache import BatchCache
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.filters import find_collection, find_library
from citecue.display import counted, one_line
from citecue.engine import Engine
from citecue.features.search.search import search as run_search
from citecue_core.library.collections import CollectionTree
from citecue_core.library.items import Item
from citecue_core.store.database import write_stamp
from citecue_core.store.reviews import SavedReview

_CACHED_SEARCHES = 8


class Followed(NamedTuple):
    items: list[Item]
    notices: list[str]


_Asked = tuple[requests.ReviewSearch, object]


def saved_search(review: SavedReview) -> requests.ReviewSearch | None:
    return msgspec.convert(review.search, requests.ReviewSearch | None)


def with_keys(catalogue: Catalogue, search: requests.ReviewSearch) -> requests.ReviewSearch:
    """Returns the search with keys for the names of collections and libraries, since the user may rename those."""
    filter, snapshot = search.filter, catalogue.snapshot
    libraries = tuple(find_library(name, snapshot) for name in filter.libraries)
    tree = CollectionTree(one for one in snapshot.collections if not libraries or one.library in libraries)
    inside, outside = (
        tuple(find_collection(name, tree).key for name in names)
        for names in (filter.collections, filter.exclude_collections)
    )
    filter = replace(filter, libraries=libraries, collections=inside, exclude_collections=outside)
    return replace(search, query=search.query.strip(), filter=filter)


def followed(engine: Engine, search: requests.ReviewSearch) -> Followed:
    """Returns a search's matches, or with no query and no labels all that pass its filter."""
    asked = search, write_stamp(engine.home.user_database)  # A corrected move can change the matches.
    return engine.catalogue.derived(_cache).get([asked], lambda _: [(asked, _run(engine, search))])[asked]


def record_of(catalogue: Catalogue, id: str) -> Item | None:
    """Returns the record that has this id, or that has taken the place of the one that had it."""
    if id in catalogue.items or (row := catalogue.works.row(id)) is None:
        return catalogue.items.get(id)
    work = catalogue.works[row]
    return next((item for item in work.records if id in item.old_ids or id == item.citekey), work.best)


def default_name(catalogue: Catalogue, search: requests.ReviewSearch | None) -> str:
    names = [search.query, ", ".join(_paths(catalogue, search.filter.collections))] if search else []
    return next(filter(None, map(one_line, names)), describe(catalogue, search))


def describe(catalogue: Catalogue, search: requests.ReviewSearch | None) -> str:
    if not search or search == requests.ReviewSearch():
        return "The whole library" if search else "Chosen papers"
    labels = " or ".join((*search.moves, *search.coresc))
    if search.query:
        start = f"Matches for “{one_line(search.query)}”" + (f" in {labels} sentences" if labels else "")
    else:
        start = f"Papers with {labels} sentences" if labels else "All papers"
    return " ".join(filter(None, (start, ", ".join(_conditions(catalogue, search.filter)))))


def _conditions(catalogue: Catalogue, filter: requests.Filter) -> Iterator[str]:
    named = {
        "in": [catalogue.snapshot.libraries.get(id, id) for id in filter.libraries if not filter.collections]
        + _paths(catalogue, filter.collections),
        "outside": _paths(catalogue, filter.exclude_collections),
        "tagged": list(filter.tags),
    }
    yield from (f"{word} {' or '.join(f'“{name}”' for name in names)}" for word, names in named.items() if names)
    if filter.items:
        yield f"among {counted(len(filter.items), 'chosen item')}"
    yield from (f"{word} {year}" for word, year in (("from", filter.year_from), ("up to", filter.year_to)) if year)


def _paths(catalogue: Catalogue, keys: tuple[str, ...]) -> list[str]:
    tree = CollectionTree(catalogue.snapshot.collections)
    paths = {collection.key: tree.path(collection) for collection in tree if collection.key in keys}
    return [paths.get(key, key) for key in keys]


def _run(engine: Engine, search: requests.ReviewSearch) -> Followed:
    catalogue = engine.catalogue
    ids = frozenset(item.id if (item := record_of(catalogue, id)) else id for id in search.filter.items)
    search = replace(search, filter=replace(search.filter, items=ids))
    if search.query or search.moves or search.coresc:
        found = run_search(engine, requests.SearchRequest(**asdict(search), others=0, limit=requests.MOST_RESULTS))
        return Followed([catalogue.items[one.id] for one in found.results if one.close and one.id], found.notices)
    selected = catalogue.select(search.filter).item_ids
    return Followed([item for work in catalogue.works for item in work.records if item.id in selected], [])


def _cache(_: Catalogue) -> BatchCache[_Asked, Followed]:
    return BatchCache(_CACHED_SEARCHES)
