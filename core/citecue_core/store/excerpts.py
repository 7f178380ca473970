"""Stores the vectors of excerpts, which are citing sentences and passages.

They are filed under a hash of their text, so a file that is moved or saved again costs no encoding.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from citecue_core.arrays import Floats, from_float16, to_float16
from citecue_core.library.items import short_hash
from citecue_core.store.tables import IndexTables


def excerpt_hash(role: Literal["citing", "passage"], text: str) -> str:
    """Returns the excerpt's key. The role counts, as some encoders give queries and documents different prompts."""
    return short_hash((role, text))


class Excerpts(IndexTables):
    def hashes(self) -> set[str]:
        return {hash for (hash,) in self._db.execute("SELECT hash FROM excerpts")}

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM excerpts").fetchone()[0])

    def vectors(self, hashes: Sequence[str]) -> list[bytes]:
        """Returns each vector in float16, or empty bytes for a text that is not embedded."""
        query = "SELECT key, vector FROM json_each(?) CROSS JOIN excerpts ON hash = value"
        found = dict(self._db.execute(query, (json.dumps(hashes),)))
        return [found.get(position, b"") for position in range(len(hashes))]

    def citing_vectors(self, sentences: Sequence[str]) -> dict[str, Floats]:
        """Returns the vector of each of these citing sentences that is embedded."""
        stored = zip(sentences, self.vectors([excerpt_hash("citing", text) for text in sentences]), strict=True)
        return {text: from_float16([vector], len(vector) // 2)[0] for text, vector in stored if vector}

    def add(self, vectors: Mapping[str, Floats]) -> None:
        rows = [(hash, to_float16(vector)) for hash, vector in vectors.items()]
        with self._changing():
            self._db.executemany("INSERT OR REPLACE INTO excerpts VALUES (?, ?)", rows)

    def remove_unused(self, used: Iterable[str]) -> None:
        """Deletes every vector that neither belongs to a stored passage nor has one of these hashes."""
        with self._db:
            self._db.execute(
                """DELETE FROM excerpts WHERE hash NOT IN (SELECT value FROM json_each(?))
                   AND hash NOT IN (SELECT hash FROM passages WHERE hash IS NOT NULL)""",
                (json.dumps(list(used)),),
            )
