"""Stores the labels that a head gave to the sentences of a passage or abstract, by scheme and by the text's hash.

The table is named `zones`. The moves of abstracts, and those of the lexical head, are stored with their texts.
An abstract's moves from an earlier tagger wait here, under the scheme `outdated`, until it is tagged again.
"""

import json
from collections.abc import Mapping, Sequence

from citecue_core.models.heads import Scheme
from citecue_core.moves.labels import CoreSc, CoreScTag, Move, Tag
from citecue_core.store.tables import IndexTables


def tags_json(tags: Sequence[Tag | CoreScTag]) -> str:
    """Returns the tags as they are stored. A move's tag is the probability of every move, in thousandths."""
    rows = [[round(1000 * chance) for chance in tag.chances] if isinstance(tag, Tag) else tag for tag in tags]
    return json.dumps(rows, separators=(",", ":"))


def stored_moves(tags: str | None) -> tuple[Tag, ...]:
    """Reads tags. Version 4 of the index stored only the likeliest move and its probability."""
    return tuple(
        Tag.favouring(Move(row[0]), row[1]) if isinstance(row[0], str) else Tag(tuple([n / 1000 for n in row]))
        for row in json.loads(tags or "[]")
    )


def stored_coresc(tags: str | None) -> tuple[CoreScTag, ...]:
    return tuple(CoreScTag(CoreSc(label), confidence) for label, confidence in json.loads(tags or "[]"))


class Labels(IndexTables):
    def head(self, scheme: Scheme) -> str | None:
        """Returns the identity of the head that gave this scheme's labels, or None if the scheme is not in use."""
        return self._get(f"{scheme}_head", None) or None

    def use_head(self, scheme: Scheme, identity: str | None) -> None:
        """Records the scheme's head. If it has changed, the old labels are deleted."""
        if identity != self.head(scheme):
            with self._changing():
                self._db.execute("DELETE FROM zones WHERE scheme = ?", (scheme,))
                self._set(f"{scheme}_head", identity)

    def add(self, scheme: Scheme, by_hash: Mapping[str, Sequence[Tag | CoreScTag]]) -> None:
        rows = [(hash, scheme, tags_json(tags)) for hash, tags in by_hash.items()]
        with self._changing():
            self._db.executemany("INSERT OR REPLACE INTO zones VALUES (?, ?, ?)", rows)

    def unlabelled_abstracts(self, scheme: Scheme) -> dict[str, tuple[str, ...]]:
        """Returns the sentences of each embedded abstract that has no labels of this scheme, by its hash."""
        query = """
            SELECT text_hash, sentences FROM embeddings
            WHERE text_hash NOT IN (SELECT hash FROM zones WHERE scheme = ?) AND sentences != '[]'
        """
        rows = self._db.execute(query, (scheme,))
        return {hash: tuple(text for text, *_ in json.loads(sentences)) for hash, sentences in rows}

    def remove_unused(self) -> None:
        with self._db:
            self._db.execute(
                """DELETE FROM zones WHERE hash NOT IN (SELECT hash FROM excerpts)
                   AND hash NOT IN (SELECT text_hash FROM embeddings)"""
            )
