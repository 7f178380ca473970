"""The vectors of citing sentences and passages, by a hash of their text: a moved or re-saved file costs no encoding."""

import json
from collections.abc import Iterable, Mapping
from typing import Literal

import numpy as np

from citecue_indexer.arrays import Floats
from citecue_indexer.records import short_hash
from citecue_indexer.store.tables import Tables


def excerpt_hash(role: Literal["citing", "passage"], text: str) -> str:
    """The role counts, as some encoders read a query and a document with different prompts."""
    return short_hash((role, text))


def unpacked(vector: bytes) -> Floats:
    return np.frombuffer(vector, "<f2").astype(np.float32)


class Excerpts(Tables):
    def hashes(self) -> set[str]:
        return {hash for (hash,) in self._db.execute("SELECT hash FROM excerpts")}

    def citing_vectors(self, sentences: Iterable[str]) -> dict[str, Floats]:
        """For those of these sentences that are embedded."""
        texts = {excerpt_hash("citing", text): text for text in sentences}
        query = "SELECT hash, vector FROM excerpts WHERE hash IN (SELECT value FROM json_each(?))"
        return {texts[hash]: unpacked(vector) for hash, vector in self._db.execute(query, (json.dumps(list(texts)),))}

    def add(self, vectors: Mapping[str, Floats]) -> None:
        rows = [(hash, vector.astype("<f2").tobytes()) for hash, vector in vectors.items()]
        with self._changing():
            self._db.executemany("INSERT OR REPLACE INTO excerpts VALUES (?, ?)", rows)

    def remove_unused(self, citing: Iterable[str]) -> None:
        """`citing` are the sentences still in use."""
        with self._db:
            self._db.execute(
                """DELETE FROM excerpts WHERE hash NOT IN (SELECT value FROM json_each(?))
                   AND hash NOT IN (SELECT hash FROM passages WHERE hash IS NOT NULL)""",
                (json.dumps([excerpt_hash("citing", text) for text in citing]),),
            )
