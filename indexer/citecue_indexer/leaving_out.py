"""Keeping chosen libraries and collections out of the index."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from citecue_indexer.errors import LibraryError
from citecue_indexer.records import Collection, Item, Problem, Snapshot


def leave_out(snapshot: Snapshot, names: Sequence[str], remembered: Sequence[str]) -> Snapshot:
    """A new name that matches nothing is a typo. A remembered one was renamed or deleted, and stops no sync."""
    if not names:
        return snapshot
    lineages = _lineages(snapshot.collections)
    libraries = {id: _folded(id, id.removeprefix("group-"), name) for id, name in snapshot.libraries.items()}
    own = {c: _folded(c.key, c.name, "/".join(above.name for above in lineage)) for c, lineage in lineages.items()}
    known, wanted = set[str]().union(*libraries.values(), *own.values()), _folded(*names)
    problems = []
    for name in names:
        if name.casefold() in known:
            continue
        if name not in remembered:
            options = {*snapshot.libraries.values(), *(collection.name for collection in lineages)}
            nearest = ", ".join(get_close_matches(name, options, cutoff=0))
            raise LibraryError(f"There is no library or collection “{name}” to leave out. The nearest are: {nearest}.")
        problems.append(Problem("nothing to leave out", name, "it was renamed or deleted; give --leave-out again"))

    kept = {id: name for id, name in snapshot.libraries.items() if wanted.isdisjoint(libraries[id])}
    shut = {(c.library, c.key) for c, lineage in lineages.items() if any(wanted & own[above] for above in lineage)}

    def stays(item: Item) -> bool:
        return item.library in kept and not any((item.library, key) in shut for key in item.collections)

    items = list(filter(stays, snapshot.items))
    ids = {item.id for item in items}
    gone = {item.title or item.id for item in snapshot.items} - {item.title or item.id for item in items}
    return replace(
        snapshot,
        items=[replace(i, related=tuple(id for id in i.related if id in ids)) if i.related else i for i in items],
        collections=[c for c in snapshot.collections if c.library in kept and (c.library, c.key) not in shut],
        libraries=kept,
        problems=[problem for problem in snapshot.problems if problem.where not in gone] + problems,
        notes=[note for note in snapshot.notes if note.item in ids],
    )


def _lineages(collections: Sequence[Collection]) -> dict[Collection, list[Collection]]:
    """Each with those that hold it, from the top down to itself."""
    by_place = {(collection.library, collection.key): collection for collection in collections}
    lineages: dict[Collection, list[Collection]] = {}
    for collection in collections:
        lineage = lineages[collection] = [collection]
        while (parent := by_place.get((collection.library, lineage[0].parent))) and parent not in lineage:
            lineage.insert(0, parent)
    return lineages


def _folded(*names: str) -> set[str]:
    return {name.casefold() for name in names}
