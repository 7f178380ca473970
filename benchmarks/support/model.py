"""Runs the judge's export, and keeps what it says of each pair on disk."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cache

import numpy as np

from benchmarks.common.encoder import CACHE
from citecue_core.arrays import Floats
from citecue_core.home import Home
from citecue_core.models.entailment import OnnxEntailment, Pair, has_judge, load_judge
from citecue_core.models.hub import JUDGE, fetch_judge
from citecue_indexer.encoders.export import export_judge


@cache
def exported_model() -> OnnxEntailment:
    home = Home(CACHE)
    if not has_judge(home):
        export_judge(home, fetch_judge(None))
    return load_judge(home)


def cached_logits(pairs: Sequence[Pair]) -> Floats:
    CACHE.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(CACHE / f"{JUDGE[1]}-logits.sqlite", timeout=600)) as db, db:
        db.execute("CREATE TABLE IF NOT EXISTS logits (premise, claim, logits, PRIMARY KEY (premise, claim))")
        query = "SELECT logits FROM logits WHERE premise = ? AND claim = ?"
        if missing := [pair for pair in dict.fromkeys(pairs) if not db.execute(query, pair).fetchone()]:
            rows = [(*pair, own.tobytes()) for pair, own in zip(missing, exported_model()(missing), strict=True)]
            db.executemany("INSERT OR REPLACE INTO logits VALUES (?, ?, ?)", rows)
        return np.array([np.frombuffer(db.execute(query, pair).fetchone()[0], np.float32) for pair in pairs])
