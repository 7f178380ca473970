"""The vectors that only candidates need. They are five sixths of a work's, so they stay on disk until it is one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from citecue_indexer.arrays import Floats, Ints, from_halves
from citecue_indexer.store.embeddings import StoredDetails

ReadDetails = Callable[[Ints], Sequence[StoredDetails | None]]  # by row; None for a work that the index lacks


@dataclass(frozen=True)
class Details:
    """Of some works."""

    titles: Floats
    papers: Floats  # the matcher's
    sentences: Floats
    owners: Ints  # for each sentence, the position of its work among these

    @classmethod
    def of(cls, stored: Sequence[StoredDetails | None], texts: Floats, usual_paper: Floats) -> Self:
        """A work that has none has its text for a title, and is a usual paper."""
        known, width = np.flatnonzero([own is not None for own in stored]), texts.shape[1]
        present = [own for own in stored if own]
        titles, papers = texts.copy(), np.tile(usual_paper, (len(stored), 1))
        titles[known] = from_halves((own.title for own in present), width)
        if papers.size:
            papers[known] = from_halves((own.paper for own in present), len(usual_paper))
        counts = np.array([len(own.sentences) // (2 * width) for own in present], np.int64)
        return cls(titles, papers, from_halves((own.sentences for own in present), width), np.repeat(known, counts))
