"""`user.sqlite`: what cannot be rebuilt from the library."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from citecue_indexer.home import Home
from citecue_indexer.store.database import connect

MIGRATIONS = ["CREATE TABLE citekeys (item_id TEXT PRIMARY KEY, citekey TEXT NOT NULL UNIQUE)"]


class UserData:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def made_up_citekeys(self) -> dict[str, str]:
        """By item id. Those of deleted items stay, so that a key never comes to mean another work."""
        return dict(self._db.execute("SELECT item_id, citekey FROM citekeys"))

    def add_citekeys(self, by_item: Mapping[str, str]) -> None:
        with self._db:
            self._db.executemany("INSERT INTO citekeys VALUES (?, ?)", by_item.items())


@contextmanager
def open_user_data(home: Home) -> Iterator[UserData]:
    advice = "Restore it from a backup, or move it away to start afresh."
    with connect(home.user_database, MIGRATIONS, advice) as db:
        yield UserData(db)
