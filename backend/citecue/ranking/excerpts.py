"""Many short texts that speak for works, such as passages or citing sentences, searched by words and by meaning."""

from collections.abc import Sequence

import numpy as np

from citecue.ranking.keywords import KeywordIndex
from citecue.ranking.vectors import VectorIndex
from citecue_indexer.arrays import Floats, Mask, unit

_NEAREST = 200
_OWN_CENTRE_FROM = 200  # texts; fewer than that lean on the library's centre


class ExcerptIndex:
    def __init__(self, keywords: KeywordIndex, vectors: Sequence[Floats | None], centre: Floats | None) -> None:
        """`centre` is that of the library's vectors. A text with no vector is found by its words alone."""
        self.keywords = keywords
        self._size = len(vectors)
        self._embedded = np.flatnonzero([vector is not None for vector in vectors])
        self._vectors = None
        if centre is not None and len(self._embedded):
            known = np.array([vector for vector in vectors if vector is not None])
            self._centre = (known.sum(axis=0) + _OWN_CENTRE_FROM * centre) / np.float32(len(known) + _OWN_CENTRE_FROM)
            self._vectors = VectorIndex(unit(known - self._centre))

    def cosines(self, vector: Floats | None, allowed: Mask) -> Floats:
        """One for each text: 0 for all but the nearest of the allowed."""
        cosines = np.zeros(self._size, np.float32)
        if self._vectors and vector is not None:
            query = unit(vector - self._centre)
            near = self._vectors.nearest(query[None], _NEAREST, allowed[self._embedded])
            cosines[self._embedded[near]] = (self._vectors.vectors(near) @ query).clip(min=0)
        return cosines

    def overlaps(self, words: Sequence[str]) -> Floats:
        """The share of the query's weight that each text holds. A few words in common prove little."""
        whole = sum(self.keywords.weights(words).values()) + self.keywords.rarest / 2
        return self.keywords.shared(words) / np.float32(whole)
