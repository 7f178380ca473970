"""Tells whether the library has a work, in any version.

The matcher must never link a sentence to the wrong paper, so it declines in doubt. Here the fault to avoid is the
opposite one, of telling users that they lack what they have.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from citecue_core.library.cited_works import ParsedReference
from citecue_core.library.items import Item
from citecue_indexer.cited.likeness import Description

_MOST_COMPARED = 50
_LEADING_AUTHORS = 3
_REWORDED = 0.75  # A title that keeps this share of its words between two versions is taken for the same.
_VERSION_YEARS = 3


class Holdings:
    def __init__(self, items: Iterable[Item]) -> None:
        self._by_key: dict[Hashable, list[tuple[Description, str]]] = defaultdict(list)
        for item in sorted(items, key=lambda item: item.id):
            record = Description(_as_reference(item))
            names = [Description(ParsedReference(authors=(one,))).names for one in item.authors[:_LEADING_AUTHORS]]
            for key in dict.fromkeys(key for name in sorted({""}.union(*names)) for key in _keys(record, name)):
                self._by_key[key].append((record, item.id))

    def find(self, reference: Description) -> str | None:
        """Returns the id of an item that is, or may well be, the work that the reference names."""
        near = (pair for key in _keys(reference, reference.name) for pair in self._by_key.get(key, ())[:_MOST_COMPARED])
        return next((id for record, id in near if _may_be(reference, record)), None)


def _as_reference(item: Item) -> ParsedReference:
    numbers = (re.search(r"\d+", str(item.csl.get(field, ""))) for field in ("volume", "page"))
    volume, page = (number[0] if number else "" for number in numbers)
    return ParsedReference(item.title, item.authors, item.year, item.doi, volume, page)


def _keys(one: Description, name: str) -> Iterator[Hashable]:
    yield from filter(None, (one.parsed.doi, one.title, one.title[:30], one.title[-30:]))
    if one.parsed.page:
        yield one.parsed.year, one.parsed.volume, one.parsed.page
    if name:
        yield from ((name, part) for part in (*one.ends, one.parsed.year))


def _may_be(reference: Description, record: Description) -> bool:
    cited, held = reference.parsed, record.parsed
    if cited.doi and cited.doi == held.doi:
        return True
    years, shares_author = reference.years_from(record), reference.shares_an_author(record)
    if years <= 1 and reference.has_place_of(record) and (shares_author or reference.shared_words(record) >= 0.5):
        return True
    if not (reference.title and record.title):
        # With no title to go by, the authors and the year must do, unless the pages speak against it.
        is_elsewhere = cited.page and held.page and cited.volume != held.volume and cited.page != held.page
        have_same_team = len(cited.authors) < 2 or len(held.authors) < 2 or len(reference.names & record.names) > 1
        return reference.name == record.name != "" and cited.year == held.year and have_same_team and not is_elsewhere
    if reference.has_title_of(record):
        is_long = len(reference.title.encode()) >= 40
        return shares_author or not held.authors or (years <= 1 and reference.is_distinctive) or is_long
    if not (shares_author or not held.authors) or years > _VERSION_YEARS:
        return False
    shorter, longer = sorted((reference, record), key=lambda one: len(one.title))
    if shorter.lacks_subtitle_of(longer):
        return shorter.is_distinctive or not years
    if reference.marks != record.marks:
        # The title that was read from a reference may run on into its journal and volume.
        ran_on = longer is reference and longer.title.startswith(shorter.title) and not years and not cited.page
        return (
            ran_on
            and shorter.is_distinctive
            and all(len(mark) > 1 and mark.isdecimal() for mark in longer.marks - shorter.marks)
        )
    if shorter.is_distinctive and shorter.title in longer.title and years <= 1:
        return True
    is_other_paper = cited.doi and held.doi and not cited.is_preprint and cited.page and held.page
    is_elsewhere = cited.page and held.page and cited.page != held.page
    return reference.shared_words(record) >= _REWORDED and not (is_other_paper or is_elsewhere)
