"""What the encoder made of each title and abstract, laid out so that a whole library loads as a few arrays."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from citecue_indexer.arrays import Floats, Halves, Mask
from citecue_indexer.moves import CoreScTag, Move, Tag
from citecue_indexer.store.tables import Tables
from citecue_indexer.store.zones import stored_coresc, stored_moves
from citecue_indexer.text.abstracts import AbstractSentence
from citecue_indexer.text.words import joined_codes, phrase_terms


@dataclass(frozen=True)
class Embedding:
    sentences: tuple[AbstractSentence, ...]
    vector: Floats
    title_vector: Floats
    sentence_vectors: Floats
    matcher_vector: Floats  # empty for an encoder that has no matcher

    def as_row(self) -> tuple[str | bytes, ...]:
        arrays = self.vector, self.title_vector, self.matcher_vector, self.sentence_vectors
        return (
            json.dumps([(s.text, s.heading, sorted(s.allowed)) for s in self.sentences]),
            phrase_codes(self.sentences),
            *(array.astype("<f2").tobytes() for array in arrays),
        )


class WorkVectors(NamedTuple):
    """A row a work. One that is not embedded yet stands at the centre: neither near nor far."""

    embedded: Mask
    texts: Floats
    titles: Halves
    papers: Halves  # the matcher's


class StoredAbstract(NamedTuple):
    """In JSON until it is asked for. As objects, a library's sentences would take five times the memory."""

    sentences: str
    moves: str | None
    coresc: str | None

    @property
    def awaits_moves(self) -> bool:
        return self.moves is None and self.sentences != "[]"

    def read(self) -> tuple[tuple[AbstractSentence, ...], tuple[Tag, ...], tuple[CoreScTag, ...]]:
        return stored_sentences(self.sentences), stored_moves(self.moves), stored_coresc(self.coresc)


def phrase_codes(sentences: Iterable[AbstractSentence]) -> bytes:
    return joined_codes(phrase_terms(sentence.text) for sentence in sentences)


def stored_sentences(stored: str) -> tuple[AbstractSentence, ...]:
    return tuple(
        AbstractSentence(text, heading, frozenset(map(Move, allowed))) for text, heading, allowed in json.loads(stored)
    )


class Embedded(Tables):
    """Texts are named by their hashes."""

    def abstracts(self) -> dict[str, StoredAbstract]:
        query = """
            SELECT text_hash, sentences, tags.tags, zones.tags FROM embeddings LEFT JOIN tags USING (text_hash)
            LEFT JOIN zones ON scheme = 'coresc' AND hash = text_hash
        """
        return {text_hash: StoredAbstract(*stored) for text_hash, *stored in self._db.execute(query)}

    def work_vectors(self, hashes: Sequence[str]) -> WorkVectors:
        """At least one of them must be embedded."""
        embedded = np.zeros(len(hashes), bool)
        arrays: list[NDArray[Any]] = []
        for row, *blobs in self._select("vector, title_vector, matcher_vector", hashes):
            arrays = arrays or [np.zeros((len(hashes), len(blob) // 2), np.float16) for blob in blobs]
            embedded[row] = True
            for array, blob in zip(arrays, blobs, strict=True):
                array[row] = np.frombuffer(blob, "<f2")
        texts, titles, papers = arrays[0].astype(np.float32), arrays[1], arrays[2]
        if not embedded.all():
            texts[~embedded] = titles[~embedded] = texts[embedded].mean(axis=0)
            papers[~embedded] = papers[embedded].mean(axis=0, dtype=np.float32)
        return WorkVectors(embedded, texts, titles, papers)

    def sentence_vectors(self, hashes: Sequence[str]) -> list[bytes]:
        """For each text, its sentences' vectors end to end, in float16."""
        return self._blobs("sentence_vectors", hashes)

    def phrases(self, hashes: Sequence[str]) -> list[bytes]:
        """For each text, its `phrase_codes`."""
        return self._blobs("phrases", hashes)

    def _blobs(self, column: str, hashes: Sequence[str]) -> list[bytes]:
        found = dict(self._select(column, hashes))
        return [found.get(row, b"") for row in range(len(hashes))]

    def _select(self, columns: str, hashes: Sequence[str]) -> Iterable[Any]:
        query = f"SELECT key, {columns} FROM json_each(?) CROSS JOIN embeddings ON text_hash = value"
        return self._db.execute(query, (json.dumps(hashes),))
