"""Every sentence of every abstract, searchable by meaning and by keywords."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from citecue.ranking.keywords import KeywordIndex
from citecue.ranking.space import Space
from citecue.ranking.vectors import VectorIndex
from citecue.structure import Corrections, TaggedSentence, Wanted
from citecue_indexer.arrays import Floats, Ints, Mask
from citecue_indexer.moves import Move
from citecue_indexer.text.words import phrase_terms

_KEYWORD_WEIGHT = 1.5  # a sentence with every word of the query gains about 0.7, more than most cosines differ
_FIRST_FETCH = 200


class SentenceIndex:
    def __init__(self, abstracts: Sequence[list[TaggedSentence]], space: Space | None) -> None:
        """`abstracts` has a list for each work, without corrections: those change between editions."""
        sentences = [sentence for abstract in abstracts for sentence in abstract]
        self.owners: Ints = np.repeat(np.arange(len(abstracts)), [len(abstract) for abstract in abstracts])
        self._moves = np.array([sentence.move or "" for sentence in sentences], f"U{max(map(len, Move))}")
        self._coresc = np.array([sentence.coresc or "" for sentence in sentences], str)
        self._by_text: dict[str, list[int]] = defaultdict(list)
        for row, sentence in enumerate(sentences):
            self._by_text[sentence.text].append(row)
        self.keywords = KeywordIndex.of(phrase_terms(sentence.text) for sentence in sentences)
        self._space = space
        self._vectors = None
        if space and sentences:
            embedded, owners = space.sentences(np.arange(len(abstracts)))
            vectors = np.zeros((len(sentences), embedded.shape[1]), np.float32)
            vectors[np.isin(self.owners, owners)] = embedded
            self._vectors = VectorIndex(vectors)

    def holding(self, wanted: Wanted, corrections: Corrections) -> Mask:
        """With no moves named, all but `other`."""
        current = self._moves.copy()
        for text, move in corrections.items():
            current[self._by_text.get(text, [])] = move
        found = np.isin(current, wanted.moves) if wanted.moves else np.asarray(current != Move.OTHER.value)
        return found & np.isin(self._coresc, wanted.coresc) if wanted.coresc else found

    def search(self, text: str, vector: Floats | None, allowed: Mask, works: int) -> tuple[Ints, Floats]:
        """Sentences and their scores, best first: those of at least the best `works` works."""
        keywords = _KEYWORD_WEIGHT * self.keywords.coverage(phrase_terms(text)) * allowed
        by_keywords = np.flatnonzero(keywords)
        if self._space is None or self._vectors is None or vector is None:
            return _best_first(by_keywords, keywords[by_keywords])

        # Any other sentence has no keyword and less meaning than all of these, so the result is exact.
        query = self._space.for_sentences(vector)
        k = _FIRST_FETCH
        while len(near := self._vectors.nearest(query[None], k, allowed)) == k and len(set(self.owners[near])) < works:
            k *= 4
        rows = np.union1d(near, by_keywords)
        rows, _ = _best_first(rows, self._vectors.vectors(rows) @ query + keywords[rows])
        leading = list(dict.fromkeys(self.owners[rows].tolist()))[:works]
        rows = np.flatnonzero(allowed & np.isin(self.owners, leading))
        return _best_first(rows, self._vectors.vectors(rows) @ query + keywords[rows])

    def position(self, row: int) -> int:
        """Within its abstract."""
        return row - int(np.searchsorted(self.owners, self.owners[row]))


def _best_first(rows: Ints, scores: Floats) -> tuple[Ints, Floats]:
    order = np.argsort(-scores, kind="stable")
    return rows[order], scores[order]
