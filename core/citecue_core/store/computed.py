"""Keeps the models' outputs in `computed.sqlite`, so that a check with no server does not compute them again.

The file holds hashes and numbers, and no text. It only saves time, so no fault of it is ever reported.
"""

import hashlib
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

import numpy as np

from citecue_core.arrays import Floats
from citecue_core.errors import DamagedCacheError, HomeError
from citecue_core.home import Home
from citecue_core.store.database import connect
from citecue_core.store.schema import COMPUTED

LARGEST_BYTES = 64 * 2**20
_CHECKSUM_BYTES = 4
_Input = TypeVar("_Input", str, tuple[str, str])


def remembered(
    home: Home, model: str, inputs: Sequence[_Input], compute: Callable[[list[_Input]], Sequence[Floats]]
) -> list[Floats]:
    """Returns the model's output for each input, and computes only those that are not stored.

    Each has half precision whether it was stored or not, so that a second run finds what the first did.
    """
    hashes = {one: hashlib.sha256(ascii((model, one)).encode()).digest() for one in inputs}
    found: dict[_Input, bytes] = {}
    with suppress(HomeError, OSError), _opened(home) as db:
        for one, hash in hashes.items():
            for (stored,) in db.execute("SELECT value FROM outputs WHERE hash = ?", (hash,)):
                if isinstance(stored, bytes) and stored == _sealed(hash, stored[_CHECKSUM_BYTES:]):
                    found[one] = stored
    if missing := [one for one in hashes if one not in found]:
        for one, output in zip(missing, compute(missing), strict=True):
            found[one] = _sealed(hashes[one], np.asarray(output, "<f2").tobytes())
        with suppress(HomeError, OSError), _opened(home) as db, db:
            rows = ((hashes[one], found[one]) for one in missing)
            db.executemany("INSERT OR REPLACE INTO outputs (hash, value) VALUES (?, ?)", rows)
            _trim(db)
    return [np.frombuffer(found[one], "<f2", offset=_CHECKSUM_BYTES).astype(np.float32) for one in inputs]


@contextmanager
def _opened(home: Home) -> Iterator[sqlite3.Connection]:
    try:
        with connect(home.computed_database, COMPUTED) as db:
            db.execute("PRAGMA synchronous = OFF")  # What a power cut damages is computed again.
            yield db
    except (DamagedCacheError, sqlite3.IntegrityError) as error:
        home.computed_database.unlink(missing_ok=True)
        raise DamagedCacheError(str(error)) from error


def _sealed(hash: bytes, value: bytes) -> bytes:
    """Puts a checksum first, since SQLite does not notice damage within a value."""
    return zlib.crc32(hash + value).to_bytes(_CHECKSUM_BYTES) + value


def _trim(db: sqlite3.Connection) -> None:
    """Deletes the oldest quarter if the file is full. SQLite uses their pages again."""
    query = """
        SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size
    """
    if db.execute(query).fetchone()[0] > LARGEST_BYTES:
        db.execute("DELETE FROM outputs WHERE id <= (SELECT (3 * min(id) + max(id)) / 4 FROM outputs)")
