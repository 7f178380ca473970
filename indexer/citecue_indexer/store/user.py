"""`user.sqlite`: what cannot be rebuilt from the library."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from citecue_indexer.home import Home
from citecue_indexer.moves import Move
from citecue_indexer.store.database import connect

MIGRATIONS = [
    "CREATE TABLE citekeys (item_id TEXT PRIMARY KEY, citekey TEXT NOT NULL UNIQUE)",
    "CREATE TABLE corrections (sentence TEXT PRIMARY KEY, move TEXT NOT NULL)",
]


class UserData:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def made_up_citekeys(self) -> dict[str, str]:
        """By item id. Those of deleted items stay, so that a key never comes to mean another work."""
        return dict(self._db.execute("SELECT item_id, citekey FROM citekeys"))

    def add_citekeys(self, by_item: Mapping[str, str]) -> None:
        with self._db:
            self._db.executemany("INSERT INTO citekeys VALUES (?, ?)", by_item.items())

    def corrections(self) -> dict[str, Move]:
        """By the sentence's text, which outlasts ids, encoders and edits to the rest of the abstract."""
        rows = self._db.execute("SELECT sentence, move FROM corrections")
        try:
            return {sentence: Move(move) for sentence, move in rows}
        except ValueError as error:
            raise sqlite3.DataError(error) from error

    def correct(self, sentence: str, move: Move | None) -> None:
        with self._db:
            self._db.execute("DELETE FROM corrections WHERE sentence = ?", (sentence,))
            if move:
                self._db.execute("INSERT INTO corrections VALUES (?, ?)", (sentence, move))


@contextmanager
def open_user_data(home: Home) -> Iterator[UserData]:
    advice = (
        "It holds your corrections and made-up citekeys. Restore it from a backup, or move it away to start afresh."
    )
    with connect(home.user_database, MIGRATIONS, advice) as db:
        yield UserData(db)
