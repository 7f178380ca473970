"""Stores what the models made of each title and abstract, under a hash of that text.

A server loads the text's vector, sentences and moves at its start. It looks up the details for each answer.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from citecue_core.arrays import Floats, Mask, from_float16, to_float16
from citecue_core.moves.abstracts import AbstractSentence
from citecue_core.moves.labels import CoreScTag, Move, Tag
from citecue_core.store.labels import stored_coresc, stored_moves, tags_json
from citecue_core.store.tables import IndexTables
from citecue_core.text.term_codes import joined_codes
from citecue_core.text.words import phrase_terms


@dataclass(frozen=True)
class Embedding:
    sentences: tuple[AbstractSentence, ...]
    vector: Floats
    title_vector: Floats
    sentence_vectors: Floats
    matcher_vector: Floats  # It is empty for an encoder that has no matcher.


class WorkVectors(NamedTuple):
    """Holds a row for each work. One that is not embedded yet gets the mean vector, which is neither near nor far."""

    embedded: Mask
    texts: Floats


class StoredDetails(NamedTuple):
    """Holds a text's other vectors, in float16."""

    title: bytes
    paper: bytes  # The matcher made this vector.
    sentences: bytes


class StoredAbstract(NamedTuple):
    """Holds an abstract as JSON until it is read. As objects, its sentences would take five times the memory."""

    sentences: str
    moves: str | None
    coresc: str | None
    written: Mapping[str, str] | None  # It maps each sentence that cleaning changed to its exact wording.

    @property
    def awaits_moves(self) -> bool:
        return self.moves is None and self.sentences != "[]"

    def read(self) -> tuple[tuple[AbstractSentence, ...], tuple[Tag, ...], tuple[CoreScTag, ...]]:
        """Returns the sentences, their moves and their CoreSC classes. Tags that are not made yet are left out."""
        sentences = _stored_sentences(self.sentences)
        if self.written:
            sentences = tuple(replace(one, written=self.written.get(one.text, "")) for one in sentences)
        return sentences, stored_moves(self.moves), stored_coresc(self.coresc)


def phrase_codes(sentences: Iterable[AbstractSentence]) -> bytes:
    """Returns the codes of the terms by which a search finds each of these sentences."""
    return joined_codes(phrase_terms(sentence.text) for sentence in sentences)


def _stored_sentences(stored: str) -> tuple[AbstractSentence, ...]:
    return tuple(
        AbstractSentence(text, heading, frozenset(map(Move, allowed))) for text, heading, allowed in json.loads(stored)
    )


class Embeddings(IndexTables):
    def hashes(self) -> set[str]:
        return {text_hash for (text_hash,) in self._db.execute("SELECT text_hash FROM embeddings")}

    def add(self, embeddings: Mapping[str, Embedding], moves: Mapping[str, Sequence[Tag]]) -> None:
        """Stores embeddings and the moves of abstracts in one transaction. Either may be empty."""
        with self._changing():
            for text_hash, embedding in embeddings.items():
                self._add(text_hash, embedding)
            rows = [(text_hash, tags_json(tags)) for text_hash, tags in moves.items()]
            self._db.executemany("INSERT OR REPLACE INTO tags VALUES (?, ?)", rows)
            self._db.executemany("DELETE FROM zones WHERE scheme = 'outdated' AND hash = ?", zip(moves))

    def keep_only(self, hashes: set[str]) -> None:
        unused = self.hashes() - hashes
        with self._db:
            self._delete(unused)

    def _delete(self, hashes: set[str]) -> None:
        for table in ("embeddings", "details", "tags"):
            self._db.executemany(f"DELETE FROM {table} WHERE text_hash = ?", zip(hashes))

    @property
    def splitting(self) -> int:
        """Returns the version of the rules that split the stored abstracts into sentences."""
        return int(self._get("splitting", 1))

    def use_splitting(self, version: int, outdated: Iterable[str]) -> None:
        """Records the version of those rules, and deletes all that was made of the texts that they split otherwise."""
        hashes = set(outdated)
        with self._changing():
            self._delete(hashes)
            self._db.executemany("DELETE FROM zones WHERE hash = ?", zip(hashes))
            self._set("splitting", version)

    def untagged(self) -> dict[str, tuple[AbstractSentence, ...]]:
        """Returns the sentences of each embedded abstract that has no moves from the present tagger yet."""
        query = """
            SELECT text_hash, sentences FROM embeddings
            WHERE text_hash IN (SELECT text_hash FROM embeddings EXCEPT SELECT text_hash FROM tags)
            AND sentences != '[]'
        """
        return {text_hash: _stored_sentences(sentences) for text_hash, sentences in self._db.execute(query)}

    def abstracts(self) -> dict[str, StoredAbstract]:
        query = """
            SELECT text_hash, sentences, coalesce(tags.tags, old.tags), fine.tags
            FROM embeddings LEFT JOIN tags USING (text_hash)
            LEFT JOIN zones AS old ON old.scheme = 'outdated' AND old.hash = text_hash
            LEFT JOIN zones AS fine ON fine.scheme = 'coresc' AND fine.hash = text_hash
        """
        written = self._get("written_abstracts", None) or {}
        return {
            text_hash: StoredAbstract(sentences, moves, coresc, written.get(text_hash))
            for text_hash, sentences, moves, coresc in self._db.execute(query)
        }

    def set_written(self, by_hash: Mapping[str, Mapping[str, str]]) -> None:
        """Stores, for each abstract, the exact wording of the sentences that cleaning changed."""
        with self._changing():
            self._set("written_abstracts", by_hash or None)

    def work_vectors(self, hashes: Sequence[str]) -> WorkVectors:
        """Returns the vector of each of these texts, of which at least one must be embedded."""
        found = dict(self._select("embeddings", "vector", hashes))
        vectors = from_float16(found.values(), len(next(iter(found.values()))) // 2)
        embedded = np.isin(np.arange(len(hashes)), list(found))
        if embedded.all():
            return WorkVectors(embedded, vectors)
        texts = np.tile(vectors.mean(axis=0), (len(hashes), 1))
        texts[embedded] = vectors
        return WorkVectors(embedded, texts)

    def details(self, hashes: Sequence[str]) -> list[StoredDetails | None]:
        rows = self._select("details", "title_vector, matcher_vector, sentence_vectors", hashes)
        found = {position: StoredDetails(*blobs) for position, *blobs in rows}
        return list(map(found.get, range(len(hashes))))

    def sentence_vectors(self, hashes: Sequence[str]) -> list[bytes]:
        """Returns for each text its sentences' vectors end to end, in float16."""
        return self._blobs("sentence_vectors", hashes)

    def phrases(self, hashes: Sequence[str]) -> list[bytes]:
        """Returns for each text its `phrase_codes`."""
        return self._blobs("phrases", hashes)

    def _add(self, text_hash: str, embedding: Embedding) -> None:
        sentences = json.dumps([(s.text, s.heading, sorted(s.allowed)) for s in embedding.sentences])
        arrays = embedding.vector, embedding.title_vector, embedding.matcher_vector, embedding.sentence_vectors
        vector, *details = map(to_float16, arrays)
        self._db.execute("INSERT OR REPLACE INTO embeddings VALUES (?, ?, ?)", (text_hash, vector, sentences))
        row = text_hash, *details, phrase_codes(embedding.sentences)
        self._db.execute("INSERT OR REPLACE INTO details VALUES (?, ?, ?, ?, ?)", row)

    def _blobs(self, column: str, hashes: Sequence[str]) -> list[bytes]:
        found = dict(self._select("details", column, hashes))
        return [found.get(row, b"") for row in range(len(hashes))]

    def _select(self, table: str, columns: str, hashes: Sequence[str]) -> Iterable[Any]:
        """Returns the rows for these hashes, each led by its hash's position. The cross join keeps that order."""
        query = f"SELECT key, {columns} FROM json_each(?) CROSS JOIN {table} ON text_hash = value"
        return self._db.execute(query, (json.dumps(hashes),))
