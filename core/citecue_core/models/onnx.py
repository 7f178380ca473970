"""Runs networks under ONNX Runtime, on the CPU."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
import psutil

from citecue_core.arrays import Floats, Ints

BATCH_TOKENS = 8192  # This makes enough texts to keep every core busy.
_MOST_THREADS = 8


def one_core_session(model: Path | bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for each length of text.
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


@cache
def core_count() -> int:
    return min(psutil.cpu_count(logical=False) or 1, _MOST_THREADS)


class OnnxNetwork:
    """Runs each text alone, on one core. So nothing is padded, and int8's rounding does not depend on the batch."""

    def __init__(self, model: Path | bytes) -> None:
        self._session = one_core_session(model)

    def __call__(self, ids: Ints, mask: Ints) -> tuple[Floats, Floats]:
        texts = [row[:length] for row, length in zip(ids, mask.sum(axis=1), strict=True)]
        # Each call has a pool of its own, so that a suggestion never queues behind the check of a book.
        with ThreadPoolExecutor(core_count()) as pool:
            vectors, by_text = zip(*(pool.map if len(texts) > 1 else map)(self._read, texts), strict=True)
        states = np.zeros((*ids.shape, by_text[0].shape[-1]), np.float32)
        for row, own in zip(states, by_text, strict=True):
            row[: len(own)] = own
        return np.array(vectors), states

    def _read(self, ids: Ints) -> tuple[Floats, Floats]:
        vectors, states = self._session.run(None, {"ids": ids[None], "mask": np.ones_like(ids)[None]})
        return vectors[0], states[0]
