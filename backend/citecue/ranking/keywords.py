"""BM25 over a sparse matrix of term counts."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from citecue_indexer.arrays import Floats, Ints
from citecue_indexer.text.words import term_codes

_SATURATION = 1.2


class KeywordIndex:
    """Repeating a term in a query does not add to its weight."""

    def __init__(self, counts: sparse.sparray, codes: NDArray[np.uint32], length_weight: float = 0.75) -> None:
        """`counts` has a row for each text, and a column for each of the sorted `codes`."""
        self._counts = counts.tocsc()
        self._codes = codes
        lengths = self._counts.sum(axis=1)
        usual = lengths.mean() if lengths.any() else 1
        self._damping = _SATURATION * (1 - length_weight + length_weight * lengths / usual)

    @classmethod
    def of(cls, texts: Iterable[Iterable[str]]) -> Self:
        return cls.of_codes([term_codes(text) for text in texts])

    @classmethod
    def of_codes(cls, texts: Sequence[NDArray[np.uint32]]) -> Self:
        codes, columns = np.unique(np.concatenate([np.zeros(0, np.uint32), *texts]), return_inverse=True)
        rows = np.repeat(np.arange(len(texts), dtype=np.int32), np.array([len(text) for text in texts], np.int64))
        ones = np.ones(len(rows), np.float32)
        return cls(sparse.csc_array((ones, (rows, columns.astype(np.int32))), shape=(len(texts), len(codes))), codes)

    def pooled(self, members: sparse.sparray) -> "KeywordIndex":
        """Of groups of these texts, a row a group. Length costs nothing, so one more text never lowers a score."""
        return KeywordIndex(members @ self._counts, self._codes, length_weight=0)

    def scores(self, query: Iterable[str]) -> Floats:
        """One for each text."""
        texts, counts, rarities = self._postings(query)
        return self._summed(texts, rarities * counts / (counts + self._damping[texts]))

    def coverage(self, query: Sequence[str]) -> Floats:
        """The scores, as a share of what a text with every term could get."""
        return self.scores(query) / np.float32(math.fsum(self.weights(query).values()) or 1)

    def shared(self, query: Sequence[str]) -> Floats:
        """The summed rarity of the query's terms that each text holds."""
        texts, _, rarities = self._postings(query)
        return self._summed(texts, rarities)

    def weights(self, query: Iterable[str]) -> dict[str, float]:
        """How rare each term is."""
        words = list(dict.fromkeys(query))
        columns, known = self._columns(words)
        holding = np.zeros(len(words))
        holding[known] = self._counts.indptr[columns + 1] - self._counts.indptr[columns]
        return dict(zip(words, self._rarity(holding).tolist(), strict=True))

    def overlap_with(self, query: Iterable[str], terms_of: Callable[[str], list[str]]) -> Callable[[str], float]:
        """For any text, in the index or not: the share of the query's weight that it holds."""
        weights = self.weights(query)
        total = sum(weights.values()) or 1
        return lambda text: sum(weights.get(term, 0) for term in set(terms_of(text))) / total

    @property
    def rarest(self) -> float:
        """The weight of a term that no text holds."""
        return float(self._rarity(np.zeros(1))[0])

    def totals(self) -> Floats:
        """The summed rarity of each text's own terms."""
        return np.asarray(self._counts.sign() @ self._rarity(np.diff(self._counts.indptr)), np.float32)

    def _postings(self, query: Iterable[str]) -> tuple[Ints, Floats, Floats]:
        """For each of the query's terms in each text: the text, the count and the term's rarity."""
        columns, _ = self._columns(sorted(set(query)))
        starts, ends = self._counts.indptr[columns], self._counts.indptr[columns + 1]
        places = np.concatenate([np.arange(0), *map(np.arange, starts, ends)])  # SciPy's slicing is slower
        rarities = np.repeat(self._rarity(ends - starts), ends - starts)
        return self._counts.indices[places], self._counts.data[places], rarities

    def _summed(self, texts: Ints, values: Floats) -> Floats:
        return np.bincount(texts, values, minlength=len(self._damping)).astype(np.float32)

    def _columns(self, words: Sequence[str]) -> tuple[Ints, Ints]:
        """Of the known words, and their positions in `words`."""
        codes = term_codes(words)
        columns = np.searchsorted(self._codes, codes)
        known = np.flatnonzero(columns < np.searchsorted(self._codes, codes, side="right"))
        return columns[known], known

    def _rarity(self, holding: NDArray[np.number]) -> Floats:
        return np.asarray(np.log(1 + (self._counts.shape[0] - holding + 0.5) / (holding + 0.5)), np.float32)
