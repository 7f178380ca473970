"""The vectors of short texts, such as sentences and passages, taken from the store a batch at a time."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from citecue.ranking.vectors import VectorIndex
from citecue_indexer.arrays import Floats, Ints, from_halves, unit

Fetch = Callable[[Sequence[str]], list[bytes]]  # for each hash, its vectors end to end in float16

_BATCH = 256
_SAMPLE = 2048  # hashes, whose vectors give the centre


class CentredVectors:
    """All of an encoder's vectors point nearly one way. With their centre taken away, cosines tell them apart."""

    def __init__(self, hashes: Sequence[str], fetch: Fetch, usual: Floats, usual_weight: float) -> None:
        """The centre leans towards `usual`, which counts for that many vectors."""
        width = len(usual)
        sample = from_halves(fetch(hashes[:: 1 + len(hashes) // _SAMPLE]), width)
        self._centre = (sample.sum(axis=0) + usual_weight * usual) / np.float32(len(sample) + usual_weight or 1)
        counts: list[int] = []

        def batches() -> Iterator[Floats]:
            for start in range(0, len(hashes), _BATCH):
                blobs = fetch(hashes[start : start + _BATCH])
                counts.extend(len(blob) // (2 * width) for blob in blobs)
                yield self.centred(from_halves(blobs, width))

        self.index = VectorIndex.compressed(width, batches())
        self.counts: Ints = np.array(counts, np.int64)  # of each hash's vectors

    def centred(self, vectors: Floats) -> Floats:
        return unit(vectors - self._centre)
