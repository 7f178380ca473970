"""Opening a database at the current version of its schema."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from citecue_indexer.errors import HomeError


@contextmanager
def connect(path: Path, migrations: Sequence[str], if_damaged: str) -> Iterator[sqlite3.Connection]:
    """`migrations[n]` takes the file from version n to n + 1. A released one is never edited."""
    try:
        with closing(sqlite3.connect(path, timeout=60)) as db:
            _migrate(db, path, migrations)
            yield db
    except sqlite3.OperationalError as error:
        raise HomeError(f"{path} cannot be used: {error}. Check the folder's permissions and free space.") from error
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname not in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            raise
        raise HomeError(f"{path} is damaged: {error}. {if_damaged}") from error


def _migrate(db: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    if _version(db) > len(migrations):
        raise HomeError(f"{path} was written by a newer CiteCue. Upgrade, or give another folder to --home.")
    if _version(db) == len(migrations):
        return
    db.execute("PRAGMA journal_mode = WAL")
    with db:
        db.execute("BEGIN IMMEDIATE")  # the version is read again, as another process may have got here first
        for migration in migrations[_version(db) :]:
            for statement in migration.split(";"):
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(migrations)}")


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
