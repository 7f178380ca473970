"""Holds the works' embeddings, with the statistics that make a similarity mean the same in any library."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from citecue.catalogue.details import DetailStore, ReadDetails
from citecue.catalogue.vectors import VectorIndex
from citecue_core.arrays import Floats, Ints, Mask, unit
from citecue_core.models.heads.matcher import Matcher
from citecue_core.store.embeddings import WorkVectors

_SHRINKAGE = 8.0  # Each variance gains this multiple of the mean one, so that whitening does not magnify noise.
_SAMPLE_SIZE = 512
_HUB_NEIGHBOURS = 10
_ROWS_AT_ONCE = 1024
_GRAPH_WEIGHT = 0.1  # The encoder's cosines spread about a tenth as widely as the graph's.


class WorkEmbeddings:
    """Holds a vector for each work's title and abstract. FAISS has it joined to the work's vector in the graph."""

    def __init__(
        self, stored: WorkVectors, read: ReadDetails, graph_vectors: Floats | None, matcher: Matcher | None
    ) -> None:
        vectors, self.embedded = stored.texts, stored.embedded
        self.centre = vectors.mean(axis=0)
        centred = vectors - self.centre
        variances, axes = np.linalg.eigh(centred.T @ centred / np.float32(stored.embedded.sum()))
        self._whitening = (axes / np.sqrt(variances + _SHRINKAGE * variances.mean() + 1e-6)).astype(np.float32)

        self._graph_width = 0 if graph_vectors is None else graph_vectors.shape[1]
        self._index = VectorIndex.exact(vectors if graph_vectors is None else np.hstack([vectors, graph_vectors]))

        # Similarities are standardised against these rows, which stand for the whole library.
        self.sample: Ints = np.linspace(0, len(vectors) - 1, min(len(vectors), _SAMPLE_SIZE)).astype(np.int64)
        self.centrality = vectors @ self.centre
        self.hubness = _hubness(vectors, self.sample)

        self.sample_whitened = self.whitened_works(self.sample)
        self.details = DetailStore(read, self.sample, self.centre, matcher)
        self.matcher = self.details.matcher
        sampled = self.details(self.sample)
        self.sample_titles = np.array([own.title for own in sampled])
        self.sample_titles_whitened = self.whitened(self.sample_titles)
        self.sample_papers = np.array([own.paper for own in sampled])

    @property
    def device(self) -> str:
        return self._index.device

    def vectors(self, rows: Ints) -> Floats:
        """Returns the text embeddings of these works."""
        return self._index.vectors(rows)[:, : len(self.centre)]

    def cosines(self, vector: Floats) -> Floats:
        """Returns the cosine of every work with the vector."""
        return self._index.products(np.pad(vector, (0, self._graph_width)))

    def nearest(self, queries: Sequence[Floats], graph_vector: Floats | None, k: int, allowed: Mask) -> Ints:
        """Returns the k nearest rows to each query by text, then to the first query joined to `graph_vector`."""
        joined = [np.pad(query, (0, self._graph_width)) for query in queries]
        if graph_vector is not None:
            joined.append(np.concatenate([queries[0], _GRAPH_WEIGHT * graph_vector]))
        return self._index.nearest(np.array(joined, np.float32), k, allowed)

    def matcher_log_odds(self, context: Floats | None, papers: Floats) -> Floats:
        """Returns the log odds that the context cites each paper, or zeros if the encoder has no matcher."""
        if self.matcher is None or context is None:
            return np.zeros(len(papers), np.float32)
        return self.matcher.log_odds(self.matcher.compared(context, self.details.mean_paper), papers)

    def centred(self, vectors: Floats) -> Floats:
        """Returns the vectors less the mean of the works, at length 1."""
        return unit(vectors - self.centre)

    def for_sentences(self, vectors: Floats) -> Floats:
        """Returns the vectors centred as the abstracts' sentences are, so that they can be compared with those."""
        return unit(vectors - self.details.sentence_centre)

    def whitened(self, vectors: Floats) -> Floats:
        """Returns the vectors whitened and at length 1, which plays down what the whole library has in common."""
        return unit((vectors - self.centre) @ self._whitening)

    def whitened_works(self, rows: Ints) -> Floats:
        """Returns the works' whitened vectors.

        A work that is not embedded gets zeros. It lies a rounding error from the centre, which would be scaled up.
        """
        return self.whitened(self.vectors(rows)) * self.embedded[rows, None]

    @cached_property
    def whitened_library(self) -> Floats:
        return self.whitened_works(np.arange(len(self.embedded)))


def _hubness(vectors: Floats, sample: Ints) -> Floats:
    """Returns each work's mean cosine with its nearest neighbours in the sample. A hub is near to every query."""
    others, neighbours, parts = vectors[sample].T, min(_HUB_NEIGHBOURS, len(sample)), []
    for start in range(0, len(vectors), _ROWS_AT_ONCE):
        similarities = vectors[start : start + _ROWS_AT_ONCE] @ others
        own = np.flatnonzero(sample // _ROWS_AT_ONCE == start // _ROWS_AT_ONCE)
        similarities[sample[own] - start, own] = similarities.min()
        similarities.partition(-neighbours, axis=1)
        parts.append(similarities[:, -neighbours:].mean(axis=1))
    return np.concatenate(parts, dtype=np.float32)
