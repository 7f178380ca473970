"""The library's vectors, with the statistics that make a similarity mean the same in any library."""

from collections.abc import Sequence

import numpy as np

from citecue.ranking.vectors import VectorIndex
from citecue_indexer.arrays import Floats, Ints, unit
from citecue_indexer.store.index import Embedding

# Whitening plays down what a whole library has in common. Shrinkage keeps it from magnifying noise.
_SHRINKAGE = 8.0
_SAMPLE = 512
_HUB_NEIGHBOURS = 10


class Space:
    def __init__(self, embeddings: Sequence[Embedding | None]) -> None:
        known = [embedding for embedding in embeddings if embedding]
        raw = np.array([embedding.vector for embedding in known])
        self._centre = raw.mean(axis=0)
        spread, axes = np.linalg.eigh((raw - self._centre).T @ (raw - self._centre) / len(raw))
        self._whitening = (axes / np.sqrt(spread + _SHRINKAGE * spread.mean() + 1e-6)).astype(np.float32)

        # A work that is not embedded yet stands at the centre: neither near nor far.
        vectors = np.array([e.vector if e else self._centre for e in embeddings])
        self.index = VectorIndex(vectors)
        self.titles = np.array([e.title_vector if e else self._centre for e in embeddings])
        self.whitened_works = self.whitened(vectors)

        # Similarities are standardised against these rows, which stand for the whole library.
        self.sample: Ints = np.linspace(0, len(vectors) - 1, min(len(vectors), _SAMPLE)).astype(np.int64)
        self.centrality = vectors @ self._centre
        self.hubness = _hubness(vectors, self.sample)

        self._embeddings = embeddings
        count = sum(len(e.sentences) for e in known)
        self._sentence_centre = sum(e.sentence_vectors.sum(axis=0) for e in known) / np.float32(max(1, count))

    def centred(self, vectors: Floats) -> Floats:
        return unit(vectors - self._centre)

    def for_sentences(self, query: Floats) -> Floats:
        return unit(query - self._sentence_centre)

    def whitened(self, vectors: Floats) -> Floats:
        return unit((vectors - self._centre) @ self._whitening)

    def sentences(self, rows: Ints) -> tuple[Floats, Ints]:
        """The sentence vectors of these works, comparable with `for_sentences`, and the position in `rows` of each."""
        none = np.zeros((0, len(self._centre)), np.float32)
        parts = [e.sentence_vectors if (e := self._embeddings[row]) else none for row in rows]
        owners = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        return unit(np.concatenate([none, *parts]) - self._sentence_centre), owners


def _hubness(vectors: Floats, sample: Ints) -> Floats:
    """How near each work is to its neighbours. Hubs are near every query, apt or not."""
    similarities = vectors @ vectors[sample].T
    similarities[sample, np.arange(len(sample))] = similarities.min()
    return np.asarray(np.sort(similarities, axis=1)[:, -_HUB_NEIGHBOURS:].mean(axis=1), np.float32)
