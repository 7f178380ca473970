"""An encoder that remembers its outputs on disk, so that training can be repeated in minutes."""

import hashlib
import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path
from safetensors import numpy as safetensors

from citecue_indexer.models.encoder import Encoder, Passage, Reading
from citecue_indexer.models.hub import fetch
from citecue_indexer.models.torch_network import TorchNetwork

CACHE = Path(os.environ.get("CITECUE_BENCHMARK_CACHE") or user_cache_path("citecue-benchmarks"))
_CHUNK = 256


class CachedEncoder(Encoder):
    def __init__(self, setting: str) -> None:
        network = TorchNetwork(fetch(setting))
        super().__init__(network.info, network.tokenizer, network)
        CACHE.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(CACHE / f"{self.info.revision}-readings.sqlite", timeout=600)
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("CREATE TABLE IF NOT EXISTS readings (hash BLOB PRIMARY KEY, arrays BLOB)")

    def _read(self, passages: Sequence[Passage], prompt: str) -> list[Reading]:
        hashes = [hashlib.sha256(repr((prompt, p.title, p.sentences)).encode()).digest() for p in passages]
        missing = {key: passage for key, passage in zip(hashes, passages, strict=True) if not self._has(key)}
        keys = sorted(missing, key=lambda key: len(missing[key].text))
        for start in range(0, len(keys), _CHUNK):
            chunk = keys[start : start + _CHUNK]
            readings = super()._read([missing[key] for key in chunk], prompt)
            with self._db:
                self._db.executemany(
                    "INSERT OR REPLACE INTO readings VALUES (?, ?)", zip(chunk, map(_packed, readings), strict=True)
                )
        return [self._reading(key) for key in hashes]

    def _has(self, key: bytes) -> bool:
        return bool(self._db.execute("SELECT 1 FROM readings WHERE hash = ?", (key,)).fetchone())

    def _reading(self, key: bytes) -> Reading:
        arrays = safetensors.load(self._db.execute("SELECT arrays FROM readings WHERE hash = ?", (key,)).fetchone()[0])
        return Reading(arrays["vector"], arrays["states"], arrays["tokens"].astype(np.float32), arrays["ends"])


def _packed(reading: Reading) -> bytes:
    return safetensors.save(vars(reading) | {"tokens": reading.tokens.astype(np.float16)})
