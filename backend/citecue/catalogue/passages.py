"""Indexes the passages of full texts, notes and highlights. Their text stays on disk."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import groupby, starmap

import numpy as np
from numpy.typing import NDArray

from citecue.catalogue.corrections import LibraryCorrections
from citecue.catalogue.excerpts import ExcerptIndex
from citecue.catalogue.keywords import KeywordIndex, Postings
from citecue_core.arrays import Floats, Ints, Mask
from citecue_core.library.works import Works
from citecue_core.moves.corrections import Corrections
from citecue_core.moves.labels import CoreSc, Move
from citecue_core.moves.passages import PassageText
from citecue_core.moves.tagged import LabelFilter, passage_sentences
from citecue_core.store.full_texts import FullTexts, PassageRun
from citecue_core.store.index import Index

_IDS_PER_BLOCK = 2**15  # A position among so few takes two bytes.
_LABEL_BITS = {label.value: 1 << bit for bit, label in enumerate((*Move, *CoreSc))}


@dataclass(frozen=True)
class PassageMatches:
    """Says how well each passage matches a query."""

    keywords: Floats  # The scores are BM25's.
    overlaps: Floats  # Each is the share of the query's idf that the passage holds.
    cosines: Floats


@dataclass(frozen=True)
class _Block:
    """Holds the terms of a range of passages.

    Passages are never edited, so editions with the same ones share a block.
    """

    postings: Postings
    to_embed: Mask
    hashes: NDArray[np.bytes_]  # Only the passages that are to be embedded have one.

    @classmethod
    def read(cls, full_texts: FullTexts, runs: Sequence[PassageRun]) -> "_Block":
        codes, hashes = zip(*full_texts.passage_terms(runs), strict=True)
        postings = Postings.of(np.frombuffer(b"".join(codes), "<u4"), np.array(list(map(len, codes))) // 4)
        return cls(postings, np.array(list(map(bool, hashes))), np.array(list(filter(None, hashes)), np.bytes_))


class PassageIndex:
    """Searches all passages by words and by meaning. `owners` has the row of the work that each belongs to."""

    def __init__(self, index: Index, works: Works, centre: Floats | None, previous: "PassageIndex | None") -> None:
        runs = [run for run in index.full_texts.passage_runs() if works.row(run.item) is not None]
        self.ids: Ints = np.concatenate([np.arange(0), *(np.arange(run.first, run.last + 1) for run in runs)])
        sizes = np.array([run.last - run.first + 1 for run in runs], np.int64)
        self.owners: Ints = np.repeat(np.array([works.row(run.item) for run in runs], np.int64), sizes)
        self._spans: dict[int | None, list[tuple[int, int]]] = defaultdict(list)
        for run, end in zip(runs, sizes.cumsum().tolist(), strict=True):
            self._spans[works.row(run.item)].append((end - (run.last - run.first + 1), end))

        known = previous._blocks if previous else {}
        groups = [tuple(group) for _, group in groupby(runs, lambda run: run.first // _IDS_PER_BLOCK)]
        self._blocks: dict[tuple[PassageRun, ...], _Block] = {
            group: known.get(group) or _Block.read(index.full_texts, group) for group in groups
        }
        self._built_from: object = runs, index.encoder, index.excerpts.count(), centre is None
        self._excerpts: ExcerptIndex = (
            previous._excerpts if previous and previous._built_from == self._built_from else self._build(index, centre)
        )
        self.keywords = self._excerpts.keywords
        self.lengths = self.keywords.lengths

    def _build(self, index: Index, centre: Floats | None) -> ExcerptIndex:
        blocks = self._blocks.values()
        positions = np.flatnonzero(np.concatenate([np.zeros(0, bool), *(block.to_embed for block in blocks)]))
        hashes = [hash for block in blocks for hash in block.hashes.astype(str).tolist()]
        keywords = KeywordIndex(*(block.postings for block in blocks))
        return ExcerptIndex(keywords, positions, hashes, index.excerpts.vectors, centre)

    def has_any(self, row: int) -> bool:
        """Tells whether the work has a passage, be it of a file or of the user's notes."""
        return row in self._spans

    def of_work(self, row: int) -> Ints:
        """Returns the positions of a work's passages."""
        return np.concatenate([np.arange(0), *starmap(np.arange, self._spans.get(row, ()))])

    def best_of_each_work(self, positions: Ints, scores: NDArray[np.floating], count: int) -> Ints:
        """Returns, of these passages, the `count` of each work that score highest."""
        positions = positions[np.lexsort((-scores, self.owners[positions]))]
        owners = self.owners[positions]
        return np.asarray(positions[np.arange(len(positions)) - np.searchsorted(owners, owners) < count])

    def cosines(self, vector: Floats | None, works: Mask) -> Floats:
        """Returns the cosines of those passages of these works that are nearest to the vector, and 0 for the rest."""
        return self._excerpts.cosines(vector, works[self.owners])

    def cosines_of(self, vector: Floats | None, positions: Ints) -> Floats:
        """Returns the cosine of each of these passages, or NaN if it has no vector."""
        return self._excerpts.cosines_of(vector, positions)

    def matches(
        self, words: Sequence[str], vector: Floats | None, works: Mask, among: Mask | None = None
    ) -> PassageMatches:
        """Matches the passages of these works, or only those that `among` marks. Every other passage gets 0."""
        allowed = works[self.owners] if among is None else works[self.owners] & among
        return PassageMatches(
            self._excerpts.keywords.scores(words) * allowed,
            self._excerpts.overlaps(words) * allowed,
            self._excerpts.cosines(vector, allowed),
        )


class PassageMoveIndex:
    """Records each passage's moves and CoreSC labels, so that a search reads only the right passages from disk."""

    def __init__(self, passages: PassageIndex, labels: Iterable[tuple[int, frozenset[str]]]) -> None:
        known = {id: _bits(own) for id, own in labels}
        self._passages = passages
        self._bits = np.array([known.get(id, 0) for id in passages.ids.tolist()], np.uint32)
        self._corrected: dict[int, tuple[Corrections, list[int]]] = {}  # These are the bits of a work's passages.

    def corrected(
        self, corrections: LibraryCorrections, read: Callable[[list[int]], dict[int, PassageText]]
    ) -> "PassageMoveIndex":
        """Returns a copy that follows the corrections. A work's passages are read again when its own have changed."""
        if not (rows := list(filter(self._passages.has_any, corrections.rows))):
            return self
        changed = copy(self)
        changed._bits = self._bits.copy()
        for row in rows:
            own, positions = corrections.of(row), self._passages.of_work(row)
            known, bits = self._corrected.get(row, (None, []))
            if known != own:
                texts = read(ids := self._passages.ids[positions].tolist())
                bits = [_bits_of(corrections.applied_to(texts[id])) if id in texts else 0 for id in ids]
                self._corrected[row] = own, bits
            changed._bits[positions] = bits
        return changed

    def holding(self, wanted: LabelFilter) -> Mask:
        """Marks the passages that hold the wanted labels. A note has no moves, and so is never among them."""
        found: Mask = self._bits & _bits(wanted.allowed_moves) != 0
        return found & (self._bits & _bits(wanted.coresc) != 0) if wanted.coresc else found

    def richest(self, wanted: LabelFilter, works: Mask, count: int) -> Ints:
        """Returns the ids of up to `count` such passages of each work, preferring long ones that hold little else."""
        passages = self._passages
        rows = np.flatnonzero(self.holding(wanted) & works[passages.owners])
        share = passages.lengths[rows] / np.bitwise_count(self._bits[rows] & _bits(CoreSc if wanted.coresc else Move))
        return np.asarray(passages.ids[passages.best_of_each_work(rows, share, count)])


def _bits_of(passage: PassageText) -> int:
    moves = {move for one in passage_sentences(passage) for move in (one.move, one.also) if move}
    return _bits({*moves, *(tag.label for tag in passage.coresc)})


def _bits(labels: Iterable[str]) -> int:
    return sum(_LABEL_BITS[label] for label in labels)
