"""Searches short texts, such as passages or citing sentences, by their words and by their meaning."""

from collections.abc import Sequence

import numpy as np

from citecue.catalogue.keywords import KeywordIndex
from citecue.catalogue.vectors import CentredVectors, FetchVectors, cosines_at
from citecue_core.arrays import Floats, Ints, Mask

_NEAREST = 200
_LIBRARY_CENTRE_WEIGHT = 200  # With fewer texts than this, their centre is mostly that of the library's works.


class ExcerptIndex:
    """Indexes short texts. One that has no vector is found by its words alone."""

    def __init__(
        self, keywords: KeywordIndex, positions: Ints, hashes: Sequence[str], fetch: FetchVectors, centre: Floats | None
    ) -> None:
        """Reads the vectors of the texts at `positions`, which are stored under `hashes`.

        `centre` is the works' mean.
        """
        self.keywords = keywords
        self._vectors = None if centre is None else CentredVectors(hashes, fetch, centre, _LIBRARY_CENTRE_WEIGHT)
        self._embedded = positions[self._vectors.counts > 0] if self._vectors else positions[:0]

    def cosines(self, vector: Floats | None, allowed: Mask) -> Floats:
        """Returns the cosines of the allowed texts that are nearest to the vector, and 0 for every other text."""
        cosines = np.zeros(len(allowed), np.float32)
        if self._vectors and vector is not None and len(self._embedded):
            query, index = self._vectors.centred(vector), self._vectors.index
            near = index.nearest(query[None], _NEAREST, allowed[self._embedded])
            cosines[self._embedded[near]] = (index.vectors(near) @ query).clip(min=0)
        return cosines

    def cosines_of(self, vector: Floats | None, texts: Ints) -> Floats:
        """Returns the cosine of each of these texts, or NaN if it has no vector."""
        return cosines_at(self._vectors, vector, self._embedded, texts)

    def overlaps(self, words: Sequence[str]) -> Floats:
        """Returns the share of the words' idf that each text holds, damped since a few shared words prove little."""
        whole = sum(self.keywords.idf(words).values()) + self.keywords.max_idf / 2
        return self.keywords.matched_idf(words) / np.float32(whole)
