"""Opens `reviews.sqlite`, which holds the review tables: their questions, and the user's word on papers and cells.

It holds no rows. Those come from the library each time, so what the user said of a paper waits while that is away.
"""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from citecue_core.home import Home
from citecue_core.store.database import connect
from citecue_core.store.schema import REVIEWS


class Column(NamedTuple):
    id: str
    question: str
    is_removed: bool = False  # It keeps its cells, for when its question is asked again.


class SavedReview(NamedTuple):
    id: str
    name: str
    search: dict[str, Any] | None
    all_columns: tuple[Column, ...]
    changed: float

    @property
    def columns(self) -> list[Column]:
        return [column for column in self.all_columns if not column.is_removed]


class Choice(NamedTuple):
    """Holds what the user put in a cell."""

    item: str
    column: str
    kind: Literal["sentence", "words", "not_found"]
    parts: tuple[str, ...] = ()  # They make up the text. Of three, the second answers the question.
    source: str = ""  # It says where a sentence stood when it was picked.


class Found(NamedTuple):
    """Holds what reading a paper gave for a cell. It only saves time."""

    basis: str  # This is a hash of all that it depends on.
    quote: dict[str, Any] | None


CellId = tuple[str, str]  # It has the ids of an item and a column.


class ReviewStore:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def all(self) -> list[SavedReview]:
        """Returns the tables, with the one that was changed last first."""
        return [
            SavedReview(id, name, _parsed(search), tuple(Column(*one) for one in _parsed(columns)), changed)
            for id, name, search, columns, changed in self._db.execute("SELECT * FROM reviews ORDER BY changed DESC")
        ]

    def save(self, review: SavedReview) -> SavedReview:
        saved = review._replace(changed=time.time())
        row = saved.id, saved.name, json.dumps(saved.search), json.dumps(saved.all_columns), saved.changed
        self._db.execute("REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", row)
        return saved

    def delete(self, review: str) -> None:
        self._db.execute("DELETE FROM reviews WHERE id = ?", (review,))
        for table in ("papers", "cells", "found"):
            self._db.execute(f"DELETE FROM {table} WHERE review = ?", (review,))

    def papers(self, review: str) -> dict[str, bool]:
        """Returns whether each item that the user named was included or excluded. The latest word comes last."""
        rows = self._db.execute("SELECT item, is_included FROM papers WHERE review = ? ORDER BY number", (review,))
        return {item: bool(is_included) for item, is_included in rows}

    def set_papers(self, review: str, items: Iterable[str], is_included: bool) -> None:
        rows = ((review, item, is_included) for item in items)
        self._db.executemany("REPLACE INTO papers VALUES (NULL, ?, ?, ?)", rows)

    def forget_papers(self, review: str, items: Iterable[str]) -> None:
        self._db.executemany("DELETE FROM papers WHERE review = ? AND item = ?", ((review, item) for item in items))

    def choices(self, review: str) -> list[Choice]:
        """Returns the user's cells, with the latest last."""
        query = "SELECT item, column_id, kind, parts, source FROM cells WHERE review = ? ORDER BY number"
        return [
            Choice(item, column, kind, tuple(_parsed(parts)), source)
            for item, column, kind, parts, source in self._db.execute(query, (review,))
        ]

    def replace_choices(self, review: str, old: Sequence[Choice], new: Sequence[Choice]) -> None:
        query = "DELETE FROM cells WHERE review = ? AND item = ? AND column_id = ?"
        self._db.executemany(query, ((review, one.item, one.column) for one in old))
        rows = ((review, one.item, one.column, one.kind, json.dumps(one.parts), one.source) for one in new)
        self._db.executemany("REPLACE INTO cells VALUES (NULL, ?, ?, ?, ?, ?, ?)", rows)

    def found(self, review: str) -> dict[CellId, Found]:
        rows = self._db.execute("SELECT item, column_id, basis, quote FROM found WHERE review = ?", (review,))
        return {(item, column): Found(basis, _parsed(quote)) for item, column, basis, quote in rows}

    def add_found(self, review: str, found: Mapping[CellId, Found]) -> None:
        """Stores them, unless the table was deleted while they were read."""
        rows = ((*cell, basis, json.dumps(quote), review) for cell, (basis, quote) in found.items())
        self._db.executemany("REPLACE INTO found SELECT id, ?, ?, ?, ? FROM reviews WHERE id = ?", rows)

    def keep_found_only(self, items: Sequence[str]) -> None:
        self._db.execute("DELETE FROM found WHERE item NOT IN (SELECT value FROM json_each(?))", (json.dumps(items),))


def new_id() -> str:
    return secrets.token_hex(4)


@contextmanager
def open_reviews(home: Home, *, to_change: bool = False) -> Iterator[ReviewStore]:
    """Opens the store for one transaction. Those that change it take turns, so that each sees the one before."""
    with connect(home.reviews_database, REVIEWS) as db, db:
        db.execute("PRAGMA secure_delete = ON")  # Otherwise deleted text would stay in the file's free pages.
        db.execute("BEGIN IMMEDIATE" if to_change else "BEGIN")
        yield ReviewStore(db)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise sqlite3.DataError(error) from error
