"""Scores texts by BM25, over sparse matrices of term counts."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise, starmap
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from citecue_core.arrays import Floats, Ints, Mask
from citecue_core.text.term_codes import Codes, joined_codes, split_codes, term_codes

K1 = 1.2  # BM25's k1 sets how soon repeating a term stops adding to a text's score.
B = 0.75  # BM25's b sets how much a long text is marked down.
SMOOTHING = 5  # Adding about one rare word's idf keeps a short title or sentence from matching by chance.


@dataclass(frozen=True)
class Postings:
    """Records which texts hold each term and how often, as a CSC matrix in the narrowest integer types that suffice."""

    codes: Codes  # They are sorted, and each has a column.
    starts: NDArray[np.integer]
    texts: NDArray[np.integer]
    counts: NDArray[np.integer]
    lengths: Ints  # Each text's length is counted in terms.

    @classmethod
    def of(cls, codes: Codes, lengths: Ints) -> Self:
        """Builds the postings from the codes of all the texts' terms, laid end to end."""
        pairs = codes.astype(np.uint64) << 32 | np.repeat(np.arange(len(lengths), dtype=np.uint32), lengths)
        pairs.sort()
        firsts = _run_starts(pairs)
        pairs = pairs[firsts[:-1]]
        starts = _run_starts(pairs >> 32)
        distinct = (pairs[starts[:-1]] >> 32).astype(np.uint32)
        return cls(distinct, _narrow(starts), _narrow(pairs.astype(np.uint32)), _narrow(np.diff(firsts)), lengths)

    def matrix(self) -> sparse.csc_array:
        shape = len(self.lengths), len(self.codes)
        return sparse.csc_array((self.counts.astype(np.int32), self.texts, self.starts), shape=shape)

    def spans(self, codes: Codes) -> list[slice]:
        """Returns the slice of `texts` and `counts` that belongs to each of these terms."""
        firsts, ends = (self.starts[np.searchsorted(self.codes, codes, side)].tolist() for side in ("left", "right"))
        return list(map(slice, firsts, ends))


class KeywordIndex:
    """Scores texts by BM25. A term that a query repeats counts only once."""

    def __init__(self, *blocks: Postings, b: float = B) -> None:
        """Indexes the texts of each block in turn."""
        self._blocks = blocks
        self._ranges = list(starmap(slice, pairwise(accumulate((len(one.lengths) for one in blocks), initial=0))))
        self.lengths: Ints = np.concatenate([np.zeros(0, np.int64), *(block.lengths for block in blocks)])
        mean_length = self.lengths.mean() if self.lengths.any() else 1
        self._length_norms = (K1 * (1 - b + b * self.lengths / mean_length)).astype(np.float32)

    @classmethod
    def of(cls, texts: Iterable[Iterable[str]]) -> Self:
        """Indexes texts that are given as their terms."""
        return cls.of_joined(joined_codes(texts))

    @classmethod
    def of_joined(cls, codes: bytes) -> Self:
        """Indexes texts that are given as `joined_codes` packs them."""
        return cls(Postings.of(*split_codes(codes)))

    def pooled(self, members: sparse.sparray) -> "KeywordIndex":
        """Returns an index of groups of these texts, where each row of `members` marks the texts of one group.

        Length is not marked down, so that one more text never lowers its group's score.
        """
        (block,) = self._blocks
        counts = (members.astype(np.int32) @ block.matrix()).tocsc()
        lengths = np.ones(members.shape[0], np.int64)
        return KeywordIndex(Postings(block.codes, counts.indptr, counts.indices, counts.data, lengths), b=0)

    def scores(self, query: Iterable[str]) -> Floats:
        """Returns each text's BM25 score."""
        return self._summed(query, by_count=True)

    def coverage(self, query: Sequence[str]) -> Floats:
        """Returns each text's score as a share of the most that a text with every term could get."""
        return self.scores(query) / np.float32(math.fsum(self.idf(query).values()) or 1)

    def matched_idf(self, query: Sequence[str]) -> Floats:
        """Returns, for each text, the summed idf of the query's terms that it holds."""
        return self._summed(query, by_count=False)

    def holders(self, word: str) -> Ints:
        """Returns the texts that hold the term, in order."""
        spans = (block.texts[block.spans(term_codes([word]))[0]] for block in self._blocks)
        shifted = (texts.astype(np.int64) + own.start for texts, own in zip(spans, self._ranges, strict=True))
        return np.concatenate([np.arange(0), *shifted])

    def frequency(self, word: str) -> int:
        """Returns how many texts hold the term."""
        return sum(span.stop - span.start for block in self._blocks for span in block.spans(term_codes([word])))

    def holding(self, words: Sequence[str]) -> Mask:
        """Returns a row for each word, which marks the texts that hold it."""
        held, codes = np.zeros((len(words), len(self.lengths)), bool), term_codes(words)
        for block, own in zip(self._blocks, self._ranges, strict=True):
            for row, span in enumerate(block.spans(codes)):
                held[row, own][block.texts[span]] = True
        return held

    def held_by(self, words: Sequence[str], texts: Ints) -> Mask:
        """Returns a row for each of these texts, which marks the words that it holds."""
        held, codes = np.zeros((len(texts), len(words)), bool), term_codes(words)
        for block, own in zip(self._blocks, self._ranges, strict=True):
            inside = np.flatnonzero((texts >= own.start) & (texts < own.stop))
            # The texts get the postings' narrow type, or NumPy would widen all the postings to theirs.
            wanted = (texts[inside] - own.start).astype(block.texts.dtype)
            is_in_range = wanted == texts[inside] - own.start
            for column, span in enumerate(block.spans(codes) if len(inside) else ()):
                if len(holders := block.texts[span]):
                    held[inside, column] = is_in_range & (
                        holders.take(holders.searchsorted(wanted), mode="clip") == wanted
                    )
        return held

    def idf(self, query: Iterable[str]) -> dict[str, float]:
        """Returns the inverse document frequency of each term."""
        words = list(dict.fromkeys(query))
        return dict(zip(words, self._look_up(words)[1].tolist(), strict=True))

    @property
    def max_idf(self) -> float:
        """Returns the idf of a term that no text holds."""
        return float(self._idf(np.zeros(1))[0])

    def overlap_with(self, query: Iterable[str], terms_of: Callable[[str], list[str]]) -> Callable[[str], float]:
        """Returns a function that gives the share of the query's idf that any text holds, be it indexed or not."""
        idf = self.idf(query)
        total = sum(idf.values()) or 1
        return lambda text: sum(idf.get(term, 0) for term in set(terms_of(text))) / total

    def _summed(self, query: Iterable[str], by_count: bool) -> Floats:
        sums = np.zeros(len(self.lengths), np.float32)
        if not (words := sorted(set(query))):
            return sums
        by_block, idf = self._look_up(words)
        for block, spans, own in zip(self._blocks, by_block, self._ranges, strict=True):
            texts = np.concatenate([block.texts[span] for span in spans], dtype=np.intp)
            values = np.repeat(idf, [span.stop - span.start for span in spans])
            if by_count:
                counts = np.concatenate([block.counts[span] for span in spans], dtype=np.float32)
                values *= counts / (counts + self._length_norms[own][texts])
            sums[own] = np.bincount(texts, values, len(block.lengths))
        return sums

    def _look_up(self, words: Sequence[str]) -> tuple[list[list[slice]], Floats]:
        """Returns the words' spans in each block, and the idf of each word."""
        codes = term_codes(words)
        by_block = [block.spans(codes) for block in self._blocks]
        frequencies = np.array([[span.stop - span.start for span in spans] for spans in by_block])
        return by_block, self._idf(frequencies.reshape(len(by_block), len(words)).sum(axis=0))

    def _idf(self, document_frequencies: NDArray[np.number]) -> Floats:
        frequencies = document_frequencies.astype(np.float64)
        return np.asarray(np.log(1 + (len(self.lengths) - frequencies + 0.5) / (frequencies + 0.5)), np.float32)


class TitleIndex(KeywordIndex):
    """Scores titles by BM25, and also tells how much of each title a text repeats."""

    def __init__(self, block: Postings) -> None:
        super().__init__(block)
        frequencies = np.diff(block.starts)
        own_idf = np.bincount(block.texts, np.repeat(self._idf(frequencies), frequencies), len(self.lengths))
        self._total_idf = own_idf.astype(np.float32) + np.float32(SMOOTHING)

    def share_within(self, words: Sequence[str]) -> Floats:
        """Returns the share of each title's idf that lies within these words."""
        return self.matched_idf(words) / self._total_idf


def _run_starts(ordered: NDArray[np.integer]) -> Ints:
    """Returns where each run of equal values starts, and then the end. `np.unique` would copy and sort them again."""
    is_start = np.ones(len(ordered) + 1, bool)
    is_start[1:-1] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(is_start)


def _narrow(numbers: NDArray[np.integer]) -> NDArray[np.integer]:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))
