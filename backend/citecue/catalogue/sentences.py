"""Searches every sentence of every abstract, by meaning and by keywords."""

from typing import Self

import numpy as np

from citecue.catalogue.abstracts import Abstracts
from citecue.catalogue.corrections import LibraryCorrections
from citecue.catalogue.keywords import KeywordIndex
from citecue.catalogue.vectors import CentredVectors, cosines_at
from citecue_core.arrays import Floats, Ints, Mask
from citecue_core.moves.attribution import speaks_of_itself
from citecue_core.moves.labels import MOVES, CoreSc, Move
from citecue_core.moves.tagged import LabelFilter, TaggedSentence
from citecue_core.store.embeddings import phrase_codes
from citecue_core.store.index import Index

_LABEL_NUMBERS = {label: number for number, label in enumerate((None, *Move, *CoreSc))}


class SentenceIndex:
    """Indexes the abstracts' sentences, in the order of the works. `owners` has the row of each sentence's work."""

    def __init__(self, abstracts: Abstracts, keywords: KeywordIndex, vectors: CentredVectors | None) -> None:
        """Reads each work's sentences without the user's corrections, which can change within an edition."""
        self._abstracts = abstracts
        rows = ((owner, *_labels(one)) for owner, item in enumerate(abstracts.items) for one in abstracts.tagged(item))
        table = np.asarray(np.fromiter(rows, np.dtype((np.float32, 6 + len(MOVES)))), np.float32)
        self.owners, self._labels = table[:, 0].astype(np.int64), table[:, 1:].copy()
        self.speak_of_themselves: Mask = self._labels[:, 4] > 0
        self._last: tuple[LibraryCorrections | None, Floats] = None, self._labels
        self.keywords = keywords
        self._vectors = vectors
        self._embedded = np.flatnonzero(self._vectors.counts[self.owners]) if self._vectors else self.owners[:0]

    @classmethod
    def read(cls, index: Index, abstracts: Abstracts, encoder: str | None, centre: Floats | None) -> Self:
        """Builds the index for `abstracts`, though the store may have lost or gained texts since they were loaded."""
        hashes = [item.text_hash if abstracts.is_embedded(item) else "" for item in abstracts.items]
        with index.at_one_moment():
            stored, vectors = index.embeddings.phrases(hashes), None
            if centre is not None and index.encoder == encoder:
                vectors = CentredVectors(hashes, index.embeddings.sentence_vectors, centre, 0)
        phrases = (
            codes or phrase_codes(abstracts.sentences(item))
            for item, codes in zip(abstracts.items, stored, strict=True)
        )
        keywords = KeywordIndex.of_joined(b"".join(phrases))
        return cls(abstracts, keywords, vectors)

    def holding(self, wanted: LabelFilter, corrections: LibraryCorrections) -> Mask:
        """Marks the sentences that have the wanted labels. If no move is named, any but `other` will do."""
        move, also, coresc = self._corrected(corrections)[:, :3].T
        moves, labels = ([_LABEL_NUMBERS[label] for label in own] for own in (wanted.moves, wanted.coresc))
        found = np.isin(move, moves) | np.isin(also, moves) if moves else np.asarray(move != _LABEL_NUMBERS[Move.OTHER])
        return found & np.isin(coresc, labels) if labels else found

    def chances(self, corrections: LibraryCorrections) -> Floats:
        """Returns a row for each sentence, with the probability of each move."""
        return self._corrected(corrections)[:, 5:]

    def corrected(self, corrections: LibraryCorrections) -> Mask:
        """Marks the sentences whose move the user has set."""
        return self._corrected(corrections)[:, 3] > 0

    def _corrected(self, corrections: LibraryCorrections) -> Floats:
        """Returns each sentence's `_labels`. A catalogue gives the same `corrections` until the user makes another."""
        known, labels = self._last
        if corrections is not known:
            rows = range(len(self._abstracts.items)) if corrections.unassigned else corrections.rows
            labels = self._labels.copy() if rows else self._labels
            for row in rows:
                if own := self._abstracts.tagged(self._abstracts.items[row], corrections.of(row)):
                    start = np.searchsorted(self.owners, row)
                    labels[start : start + len(own)] = list(map(_labels, own))
            self._last = corrections, labels
        return labels

    def nearest(self, vector: Floats | None, works: Mask, count: int) -> Ints:
        """Returns the sentences of these works that are nearest to the vector."""
        if self._vectors is None or vector is None:
            return self._embedded[:0]
        query, allowed = self._vectors.centred(vector), works[self.owners[self._embedded]]
        return self._embedded[self._vectors.index.nearest(query[None], count, allowed)]

    def cosines_of(self, vector: Floats | None, rows: Ints) -> Floats:
        """Returns the cosine of each of these sentences, or NaN if it has no vector."""
        return cosines_at(self._vectors, vector, self._embedded, rows)

    def position(self, row: int) -> int:
        """Returns the sentence's position within its own abstract."""
        return row - int(np.searchsorted(self.owners, self.owners[row]))


def _labels(sentence: TaggedSentence) -> tuple[float, ...]:
    numbers = _LABEL_NUMBERS[sentence.move], _LABEL_NUMBERS[sentence.also], _LABEL_NUMBERS[sentence.coresc]
    return *numbers, sentence.corrected, speaks_of_itself(sentence.text), *sentence.chances
