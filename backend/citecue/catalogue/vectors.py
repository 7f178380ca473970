"""Finds nearest neighbours with FAISS: exactly for works, on a GPU if there is one, and compressed for short texts."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Self

import faiss
import numpy as np

from citecue_core.arrays import Floats, Ints, Mask, from_float16, unit

log = logging.getLogger(__name__)

FetchVectors = Callable[[Sequence[str]], list[bytes]]  # It gives each hash's vectors, end to end in float16.

_LARGEST_GPU_K = 2048
_GPU_SCRATCH_BYTES = 64 * 2**20  # FAISS would reserve up to 1.5 GiB.
_QUANTISED_STDS = 10  # A byte spans this many standard deviations of a coordinate on each side of 0.
_HASHES_AT_ONCE = 256
_CENTRE_SAMPLE_HASHES = 2048

# One query at a time gains nothing from threads, and they would spin against the encoder's.
faiss.omp_set_num_threads(1)


class VectorIndex:
    """Searches vectors by inner product."""

    def __init__(self, index: Any, gpu: Any = None) -> None:
        self._cpu, self._gpu = index, gpu
        self._gpu_lock = threading.Lock()  # GPU indexes are not thread-safe.

    @classmethod
    def exact(cls, vectors: Floats) -> Self:
        index = faiss.IndexFlatIP(vectors.shape[1])
        index.add(vectors)
        return cls(index, _on_gpu(index) if faiss.get_num_gpus() > 0 else None)

    @classmethod
    def compressed(cls, dimensions: int, batches: Iterable[Floats]) -> Self:
        """Indexes centred vectors of length 1 at a byte a dimension. The scale is fixed, so nothing is learnt."""
        index = faiss.IndexScalarQuantizer(
            dimensions, faiss.ScalarQuantizer.QT_8bit_uniform, faiss.METRIC_INNER_PRODUCT
        )
        limit = min(1, _QUANTISED_STDS / dimensions**0.5)
        index.train(np.outer([-limit, limit], np.ones(dimensions)).astype(np.float32))
        for vectors in batches:
            index.add(vectors)
        return cls(index)

    @property
    def device(self) -> str:
        return "cpu" if self._gpu is None else "gpu"

    def nearest(self, queries: Floats, k: int, allowed: Mask | None = None) -> Ints:
        """Returns up to k rows for each query in turn, best first, in one flat array."""
        if allowed is not None and not allowed.all():
            # This always runs on the CPU, since the GPU's flat index accepts a selector and then ignores it.
            bits = np.packbits(allowed, bitorder="little")
            selector = faiss.IDSelectorBitmap(len(bits), faiss.swig_ptr(bits))
            parameters = faiss.SearchParameters()
            parameters.sel = selector
            _, rows = self._cpu.search(queries, k, params=parameters)
        elif self._gpu is not None and k <= _LARGEST_GPU_K:
            with self._gpu_lock:
                _, rows = self._gpu.search(queries, k)
        else:
            _, rows = self._cpu.search(queries, k)
        return np.asarray(rows[rows >= 0], np.int64)

    def products(self, query: Floats) -> Floats:
        """Returns the inner product of the query with each vector of an exact index."""
        stored = faiss.rev_swig_ptr(self._cpu.get_xb(), self._cpu.ntotal * self._cpu.d)  # This is a view, not a copy.
        return np.asarray(stored.reshape(-1, self._cpu.d) @ query, np.float32)

    def vectors(self, rows: Ints) -> Floats:
        return np.asarray(self._cpu.reconstruct_batch(rows), np.float32)


class CentredVectors:
    """Holds the compressed vectors of short texts, such as sentences and passages, read a batch at a time.

    All of an encoder's vectors point nearly one way. With their centre subtracted, cosines tell them apart.
    """

    def __init__(self, hashes: Sequence[str], fetch: FetchVectors, prior: Floats, prior_weight: float) -> None:
        """Takes for the centre the mean of a sample and of `prior`, which counts as `prior_weight` vectors."""
        width = len(prior)
        sample = from_float16(fetch(hashes[:: 1 + len(hashes) // _CENTRE_SAMPLE_HASHES]), width)
        self._centre = (sample.sum(axis=0) + prior_weight * prior) / np.float32(len(sample) + prior_weight or 1)
        counts: list[int] = []

        def batches() -> Iterator[Floats]:
            for start in range(0, len(hashes), _HASHES_AT_ONCE):
                blobs = fetch(hashes[start : start + _HASHES_AT_ONCE])
                counts.extend(len(blob) // (2 * width) for blob in blobs)
                yield self.centred(from_float16(blobs, width))

        self.index = VectorIndex.compressed(width, batches())
        self.counts: Ints = np.array(counts, np.int64)  # Each hash has this many vectors.

    def centred(self, vectors: Floats) -> Floats:
        return unit(vectors - self._centre)


def cosines_at(vectors: CentredVectors | None, query: Floats | None, embedded: Ints, texts: Ints) -> Floats:
    """Returns each text's cosine with the query, or NaN if it is not among the `embedded` ones, which are in order."""
    cosines = np.full(len(texts), np.nan, np.float32)
    if vectors and query is not None and len(embedded):
        rows = np.searchsorted(embedded, texts).clip(max=len(embedded) - 1)
        has_vector = embedded[rows] == texts
        cosines[has_vector] = vectors.index.vectors(rows[has_vector]) @ vectors.centred(query)
    return cosines


def _on_gpu(index: Any) -> Any:
    """Returns a copy of the index on the first GPU, or None if the GPU refuses it."""
    try:
        resources = faiss.StandardGpuResources()
        resources.setTempMemory(_GPU_SCRATCH_BYTES)
        return faiss.index_cpu_to_gpu(resources, 0, index)
    except RuntimeError as error:
        log.warning("FAISS stays on the CPU, as the GPU refused the index: %s", error)
        return None
