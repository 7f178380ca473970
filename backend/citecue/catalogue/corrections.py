"""Gives each of the user's corrections of moves to the work that it belongs to."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from citecue_core.library.items import TextKind
from citecue_core.library.works import Works
from citecue_core.moves.corrections import ANY_ITEM, UNCORRECTED, Correction, Corrections
from citecue_core.moves.passages import PassageText


class LibraryCorrections:
    """Holds the corrections by work. One that was made in any record, under any id that it had, holds for all."""

    def __init__(self, works: Works, stored: Iterable[Correction]) -> None:
        self._works = works
        unassigned, by_row = [], defaultdict(list)
        for one in stored:
            if one.item == ANY_ITEM:
                unassigned.append(one)
            elif (row := works.row(one.item)) is not None:
                by_row[row].append(one)
        self.unassigned = Corrections.of(unassigned)  # They hold for every abstract, until a sync finds their papers.
        self._by_row = {row: Corrections.of([*unassigned, *own]) for row, own in by_row.items()}
        self.derived: dict[object, Any] = {}  # What is kept here is dropped at the user's next correction.

    @property
    def rows(self) -> list[int]:
        """Returns the rows of the works that have corrections of their own."""
        return sorted(self._by_row)

    def of(self, row: int | None) -> Corrections:
        """Returns the corrections of the work in this row."""
        return UNCORRECTED if row is None else self._by_row.get(row, self.unassigned)

    def of_item(self, id: str) -> Corrections:
        return self.of(self._works.row(id))

    def applied_to(self, passage: PassageText) -> PassageText:
        """Returns the passage with its work's corrections, which `passage_sentences` then follows."""
        own = self._by_row.get(row) if (row := self._works.row(passage.item)) is not None else None
        return passage._replace(corrections=own) if own and passage.kind == TextKind.BODY else passage
