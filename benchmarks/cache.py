"""An encoder that remembers its outputs on disk, so that training can be repeated in minutes."""

import hashlib
import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from citecue_indexer.models.encoder import DEPTHS, Encoder, Passage, Reading
from citecue_indexer.models.hub import fetch
from citecue_indexer.models.torch_network import TorchNetwork

CACHE = Path(os.environ.get("CITECUE_BENCHMARK_CACHE") or user_cache_path("citecue-benchmarks"))
_CHUNK = 256


class CachedEncoder(Encoder):
    def __init__(self, setting: str) -> None:
        network = TorchNetwork(fetch(setting))
        super().__init__(network.info, network.tokenizer, network)
        CACHE.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(CACHE / f"{self.info.revision}.sqlite", timeout=600)
        self._db.execute("CREATE TABLE IF NOT EXISTS readings (hash BLOB PRIMARY KEY, vector BLOB, states BLOB)")

    def _read(self, passages: Sequence[Passage], prompt: str) -> list[Reading]:
        hashes = [hashlib.sha256(repr((prompt, p.title, p.sentences)).encode()).digest() for p in passages]
        missing = {key: passage for key, passage in zip(hashes, passages, strict=True) if not self._row(key)}
        keys = sorted(missing, key=lambda key: len(repr(missing[key])))
        for start in range(0, len(keys), _CHUNK):
            chunk = keys[start : start + _CHUNK]
            readings = super()._read([missing[key] for key in chunk], prompt)
            rows = [(k, r.vector.tobytes(), r.states.tobytes()) for k, r in zip(chunk, readings, strict=True)]
            with self._db:
                self._db.executemany("INSERT OR REPLACE INTO readings VALUES (?, ?, ?)", rows)
        width = DEPTHS * self.info.dimensions
        return [
            Reading(np.frombuffer(vector, np.float32), np.frombuffer(states, np.float32).reshape(-1, width))
            for vector, states in map(self._row, hashes)
        ]

    def _row(self, key: bytes) -> tuple[bytes, ...]:
        return self._db.execute("SELECT vector, states FROM readings WHERE hash = ?", (key,)).fetchone() or ()
