"""BM25 over lists of terms."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

import bm25s
import numpy as np

from citecue_indexer.arrays import Floats


class KeywordIndex:
    def __init__(self, documents: Sequence[list[str]]) -> None:
        self._size = len(documents)
        counts = Counter(term for document in documents for term in set(document))
        self._idf = {term: self._rarity(count) for term, count in counts.items()}
        self._bm25 = bm25s.BM25(k1=1.2, b=0.75)
        if counts:
            self._bm25.index(list(documents), show_progress=False)

    def scores(self, query: Iterable[str]) -> Floats:
        """One for each document. Repeating a term does not add to its weight."""
        known = sorted(self._idf.keys() & query)
        return np.asarray(self._bm25.get_scores(known), np.float32) if known else np.zeros(self._size, np.float32)

    def coverage(self, query: Sequence[str]) -> Floats:
        """The scores, as a share of what a document with every term could get."""
        return self.scores(query) / np.float32(math.fsum(self.weights(query).values()) or 1)

    def weights(self, query: Iterable[str]) -> dict[str, float]:
        """How rare each term is."""
        unseen = self._rarity(0)
        return {term: self._idf.get(term, unseen) for term in query}

    def _rarity(self, count: int) -> float:
        return math.log(1 + (self._size - count + 0.5) / (count + 0.5))
