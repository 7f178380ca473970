"""The library's vectors, with the statistics that make a similarity mean the same in any library."""

from collections.abc import Sequence

import numpy as np

from citecue.ranking.centred import CentredVectors
from citecue.ranking.vectors import VectorIndex
from citecue_indexer.arrays import Floats, Ints, Mask, unit
from citecue_indexer.models.matcher import Matcher
from citecue_indexer.store.embeddings import WorkVectors

# Whitening plays down what a whole library has in common. Shrinkage keeps it from magnifying noise.
_SHRINKAGE = 8.0
_SAMPLE = 512
_HUB_NEIGHBOURS = 10
_GRAPH_WEIGHT = 0.1  # the encoder's cosines spread about a tenth as widely as the graph's


class Space:
    def __init__(
        self, works: WorkVectors, sentences: CentredVectors, graph: Floats | None, matcher: Matcher | None
    ) -> None:
        vectors = works.texts
        self.centre = vectors.mean(axis=0)
        centred = vectors - self.centre
        spread, axes = np.linalg.eigh(centred.T @ centred / np.float32(works.embedded.sum()))
        self._whitening = (axes / np.sqrt(spread + _SHRINKAGE * spread.mean() + 1e-6)).astype(np.float32)

        self._graph_width = 0 if graph is None else graph.shape[1]
        self._index = VectorIndex.exact(vectors if graph is None else np.hstack([vectors, graph]))
        self.titles = works.titles
        self.whitened_works = unit(centred @ self._whitening)

        # Similarities are standardised against these rows, which stand for the whole library.
        self.sample: Ints = np.linspace(0, len(vectors) - 1, min(len(vectors), _SAMPLE)).astype(np.int64)
        self.centrality = vectors @ self.centre
        self.hubness = _hubness(vectors, self.sample)

        self.matcher = matcher if works.papers.size else None
        self._usual_paper = works.papers.mean(axis=0, dtype=np.float32)
        self._papers = works.papers

        self.sentence_vectors = sentences
        self._first_sentences = sentences.counts.cumsum() - sentences.counts

    @property
    def device(self) -> str:
        return self._index.device

    def texts(self, rows: Ints) -> Floats:
        return self._index.vectors(rows)[:, : len(self.centre)]

    def nearest(self, views: Sequence[Floats], graph_vector: Floats | None, k: int, allowed: Mask) -> Ints:
        """Up to k rows for each view by text alone, and for the first view joined to its place in the graph."""
        queries = [np.pad(view, (0, self._graph_width)) for view in views]
        if graph_vector is not None:
            queries.append(np.concatenate([views[0], _GRAPH_WEIGHT * graph_vector]))
        return self._index.nearest(np.array(queries, np.float32), k, allowed)

    def matcher_odds(self, context: Floats | None, rows: Ints) -> Floats:
        """The log odds that the context cites each of these works: 0 for an encoder that has no matcher."""
        if self.matcher is None or context is None:
            return np.zeros(len(rows), np.float32)
        return self.matcher.log_odds(context, self._papers[rows].astype(np.float32), self._usual_paper)

    def centred(self, vectors: Floats) -> Floats:
        return unit(vectors - self.centre)

    def for_sentences(self, query: Floats) -> Floats:
        return self.sentence_vectors.centred(query)

    def whitened(self, vectors: Floats) -> Floats:
        return unit((vectors - self.centre) @ self._whitening)

    def sentences(self, rows: Ints) -> tuple[Floats, Ints]:
        """The sentence vectors of these works, comparable with `for_sentences`, and the position in `rows` of each."""
        counts = self.sentence_vectors.counts[rows]
        owners = np.repeat(np.arange(len(rows)), counts)
        shifts = self._first_sentences[rows] - (counts.cumsum() - counts)
        return self.sentence_vectors.index.vectors(np.arange(len(owners)) + shifts[owners]), owners


def _hubness(vectors: Floats, sample: Ints) -> Floats:
    """How near each work is to its neighbours. Hubs are near every query, apt or not."""
    similarities = vectors @ vectors[sample].T
    similarities[sample, np.arange(len(sample))] = similarities.min()
    similarities.sort(axis=1)
    return np.asarray(similarities[:, -_HUB_NEIGHBOURS:].mean(axis=1), np.float32)
