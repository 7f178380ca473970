"""Matches the stored reference lists with the library as it is now."""

import re
from collections.abc import Callable, Sequence

from citecue_core.library.citations import OUTSIDE
from citecue_core.library.items import Item, short_hash
from citecue_core.progress import Stage, batches
from citecue_core.store.full_texts import StoredReferences
from citecue_indexer.pdf.characters import clean
from citecue_indexer.pdf.references.authors import letters
from citecue_indexer.pdf.references.identity import outside_key
from citecue_indexer.pdf.references.matching import ReferenceMatcher
from citecue_indexer.stages.run import Run

_MATCHING_VERSION = 2  # Raise it when references are matched differently, and every list is matched again.
_LISTS_PER_COMMIT = 100
_FEW_CHANGES = 100
_MATCHED_FIELDS = ("title", "author", "editor", "issued", "DOI", "type", "container-title", "volume", "page")


def link_references(run: Run) -> None:
    """Finds the item or outside work that each reference names.

    An item that was added today may be in any list. After only a few changes to the library, just the references
    that could name a changed item are matched again.
    """
    store, items = run.index.full_texts, run.items
    if not store.has_references():
        return
    now = {item.id: matched_hash(item) for item in items}
    before = store.linked_items
    library, earlier_library = short_hash(sorted(now.items())), short_hash(sorted(before.items()))
    if lists := store.unlinked(library):
        matcher = ReferenceMatcher(items)
        changed = [item for item in items if before.get(item.id) != now[item.id]]
        is_few = len(changed) <= _FEW_CHANGES
        could_name_one = _may_name_any(changed if is_few else [])

        def target(reference: str) -> str:
            if item := matcher.match(reference):
                return item.id
            return OUTSIDE + key if (key := outside_key(reference)) else ""

        def targets(found: StoredReferences) -> list[str]:
            if not is_few or found.linked_to != earlier_library:
                return [target(reference) for reference in found.references]
            return [
                target(reference) if before.get(old) != now.get(old) or could_name_one(reference) else old
                for reference, old in zip(found.references, found.targets, strict=True)
            ]

        for batch in batches(Stage.REFERENCES, lists, _LISTS_PER_COMMIT, run.report):
            store.link({found.id: targets(found) for found in batch}, library)
    store.set_linked_items(now)


def matched_hash(item: Item) -> str:
    """Returns a hash of those fields by which a reference can name the item."""
    return short_hash([_MATCHING_VERSION, item.guessed, *map(item.csl.get, _MATCHED_FIELDS)])[:8]


def _may_name_any(items: Sequence[Item]) -> Callable[[str], bool]:
    """Returns a quick test of whether a reference could name one of these items.

    A reference that the matcher gives to an item holds its DOI, or the end of an author's name if it has authors.
    """
    clues = [letters(name)[-4:] for item in items for name in item.surnames[:2] or [""]]
    clues += [letters(item.doi) for item in items if item.doi]
    pattern = re.compile("|".join(map(re.escape, clues)))
    return lambda reference: bool(clues and pattern.search(letters(clean(reference))))
