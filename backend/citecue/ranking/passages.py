"""The passages of full texts, notes and highlights, and what they say about each work."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from citecue.ranking.excerpts import ExcerptIndex
from citecue.ranking.keywords import KeywordIndex
from citecue.ranking.scaling import Signals, highest, relative
from citecue_indexer.arrays import Floats, Ints, Mask
from citecue_indexer.store.documents import PassageEntry
from citecue_indexer.works import Works

PASSAGE_SIGNALS = ("passage_keywords", "passage_overlap", "passage_meaning")
# Any long paper has a passage that comes this near, and must not gain by it on a work that has no PDF.
_CHANCE_OVERLAP = 0.35
_CHANCE_COSINE = 0.3
_CHANCE_SHARE_OF_BEST = 0.5


@dataclass(frozen=True)
class PassageMatches:
    """Each has a value for every passage."""

    keywords: Floats
    overlaps: Floats
    cosines: Floats


class PassageIndex:
    def __init__(self, entries: Iterable[PassageEntry], works: Works, centre: Floats | None) -> None:
        owned = [(row, entry) for entry in entries if (row := works.row(entry.item)) is not None]
        self.ids: Ints = np.array([entry.id for _, entry in owned], np.int64)
        self.owners: Ints = np.array([row for row, _ in owned], np.int64)
        self.lengths: Ints = np.array([len(entry.terms) for _, entry in owned], np.int64)
        keywords = KeywordIndex.of_codes([entry.terms for _, entry in owned])
        self._excerpts = ExcerptIndex(keywords, [entry.vector for _, entry in owned], centre)
        self._works = len(works)

    def matches(
        self, words: Sequence[str], vector: Floats | None, allowed: Mask, among: Mask | None = None
    ) -> PassageMatches:
        """`allowed` is of works, and `among` of passages."""
        excerpts, theirs = self._excerpts, allowed[self.owners] if among is None else allowed[self.owners] & among
        return PassageMatches(
            excerpts.keywords.scores(words) * theirs,
            excerpts.overlaps(words) * theirs,
            excerpts.cosines(vector, theirs),
        )

    def signals(self, matches: PassageMatches) -> Signals:
        """For the whole library. All are 0 for a work that has no passages."""
        above_chance = (
            relative(matches.keywords) - _CHANCE_SHARE_OF_BEST,
            matches.overlaps - _CHANCE_OVERLAP,
            matches.cosines - _CHANCE_COSINE,
        )
        return {
            name: highest(self._works, self.owners[values > 0], values[values > 0])
            for name, values in zip(PASSAGE_SIGNALS, above_chance, strict=True)
        }
