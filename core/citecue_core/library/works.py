"""Presents the library as works, with duplicates merged, and resolves every way in which a draft can name one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from citecue_core.library.identity.finder import WorkFinder
from citecue_core.library.identity.grouping import Decisions, Grouping, group_records
from citecue_core.library.items import FOLDER_LIBRARY, Item, Lookalike
from citecue_core.text.words import fold

_COMMON_SURNAME = 0.03
LEADING_AUTHORS = 12
_MOST_LOOKALIKES = 32


@dataclass(frozen=True)
class Work:
    records: tuple[Item, ...]  # The most complete record comes first.

    @property
    def best(self) -> Item:
        return self.records[0]


class Works:
    """Holds the library's works. A work's position here is its row in every array."""

    def __init__(self, items: Sequence[Item], decisions: Decisions | None = None) -> None:
        grouping = group_records(sorted((item for item in items if item.has_text), key=fullest_first), decisions or {})
        self.verdicts = grouping.verdicts
        self._works = [Work(tuple(group)) for group in _with_lookalikes(grouping)]
        records = [(item, row) for row, work in enumerate(self._works) for item in work.records]
        self._by_reference = {old: row for item, row in records for old in (*item.old_ids, *item.old_citekeys)}
        self._by_reference |= {name: row for item, row in records for name in (item.id, item.uri, item.citekey) if name}

    @cached_property
    def _finder(self) -> WorkFinder:
        rows = self._by_reference  # A reference to `self` would keep an old edition in memory.
        return WorkFinder((item for work in self._works for item in work.records), lambda item: rows[item.id])

    def find(self, record: Item) -> Item | None:
        """Returns the library's record of the work that a record from elsewhere describes."""
        # A guess may have been corrected beyond recognition since it was copied, but its note names its item.
        if record.guessed and (row := self.row(record.guess_id)) is not None:
            return next((item for item in self[row].records if item.id == record.guess_id), self[row].best)
        return self._finder.find(record)

    @cached_property
    def _by_author(self) -> dict[str, list[int]]:
        by_author = defaultdict(list)
        for row, work in enumerate(self._works):
            for name in set(map(last_name, work.best.surnames)):
                by_author[name].append(row)
        return by_author

    @cached_property
    def _by_first_author(self) -> dict[tuple[str, int], list[int]]:
        by_name_and_year = defaultdict(list)
        for row, work in enumerate(self._works):
            for item in work.records:
                if item.year and item.surnames:
                    by_name_and_year[last_name(item.surnames[0]), item.year].append(row)
        return by_name_and_year

    def __len__(self) -> int:
        return len(self._works)

    def __iter__(self) -> Iterator[Work]:
        return iter(self._works)

    def __getitem__(self, row: int) -> Work:
        return self._works[row]

    def row(self, reference: str) -> int | None:
        """Returns the row of the work that has, or once had, this id, citekey or URI."""
        return self._by_reference.get(reference)

    def records_with(self, item: Item) -> Sequence[Item]:
        """Returns all the records of this item's work. A record with no text is in no work, and stands alone."""
        row = self.row(item.id)
        return [item] if row is None else self._works[row].records

    def related(self, row: int) -> list[int]:
        """Returns the rows of the works that the user has related to this one in Zotero."""
        ids = [id for item in self._works[row].records for id in item.related]
        return [other for other in self.rows(ids) if other != row]

    def rows(self, references: Iterable[str]) -> list[int]:
        """Returns the rows that ids, citekeys, URIs or "Name 2020" mean. Unknown and ambiguous ones are left out."""
        found = []
        for reference in references:
            if reference in self._by_reference:
                found.append(self._by_reference[reference])
                continue
            name, _, year = reference.rpartition(" ")
            if name and year.isdecimal() and len(named := self.named(name, int(year))) == 1:
                found += named
        return list(dict.fromkeys(found))

    def by_author(self, surname: str) -> list[int]:
        return self._by_author.get(last_name(surname), [])

    def sharing_an_author(self, row: int) -> list[int]:
        """Returns the rows of works that share an author. A very common surname is many people, and is ignored."""
        common = max(5, _COMMON_SURNAME * len(self))
        namesakes = map(self.by_author, self._works[row].best.surnames[:LEADING_AUTHORS])
        return [other for rows in namesakes if len(rows) <= common for other in rows if other != row]

    def named(self, name: str, year: int) -> list[int]:
        """Returns the rows of that year's works whose first author has that name."""
        wanted = last_name(name)
        # Chinese prose runs into the name, and records hold either the family name or the whole.
        spans = (wanted[start:end] for start in range(len(wanted)) for end in (start + 1, len(wanted)))
        names = {wanted} if wanted.isascii() else {wanted, *(span for span in spans if not span.isascii())}
        return sorted({row for name in names for row in self._by_first_author.get((name, year), ())})


def fullest_first(item: Item) -> tuple[bool, int, bool, str]:
    """Returns a sort key that puts the most complete record of a work first, but a guess after any sure one."""
    is_guess = item.library == FOLDER_LIBRARY and item.guessed  # The first test spares parsing every stored record.
    return is_guess, -item.abstract_length, not item.doi, item.id


def _with_lookalikes(grouping: Grouping) -> Iterator[list[Item]]:
    """Yields each group's records, each with the other records that it was compared with."""
    if not grouping.verdicts:
        yield from grouping.groups
        return
    located = {item.id: (item, row) for row, group in enumerate(grouping.groups) for item in group}
    alike: dict[str, list[Lookalike]] = defaultdict(list)
    for ids in grouping.verdicts:
        for own, other in (ids, ids[::-1]):
            alike[own].append(Lookalike(located[other][0], located[own][1] == located[other][1]))
    for group in grouping.groups:
        yield [
            item.with_values(lookalikes=tuple(alike[item.id][:_MOST_LOOKALIKES])) if item.id in alike else item
            for item in group
        ]


@lru_cache(maxsize=16_384)
def last_name(surname: str) -> str:
    """Returns the folded last word of a surname, since writers drop particles and type either apostrophe."""
    return fold(surname).replace("’", "'").rpartition(" ")[2]
