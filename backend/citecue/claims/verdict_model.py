"""Holds the trained weights that turn the entailment model's output into calibrated probabilities.

Odds come in pairs: the log odds of support and of contradiction, each against "only on the topic".
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from citecue.claims.verdict_signals import leanings
from citecue_core.arrays import Floats, softmax

WEIGHTS = Path(__file__).parent / "weights" / "verdict.safetensors"


@dataclass(frozen=True)
class VerdictModel:
    alone: Floats  # These weigh the signals of one sentence.
    together: Floats  # These weigh the odds from the sentences one by one, and the leanings from all as one text.


@cache
def shipped_verdict_model() -> VerdictModel:
    return VerdictModel(**load_file(WEIGHTS))


def pooled(odds: Floats) -> Floats:
    """Returns a paper's odds from those of its sentences, any one of which may decide."""
    return np.asarray(np.logaddexp.reduce(odds), np.float32)


def joint_signals(odds: Floats, logits: Floats) -> Floats:
    return np.array([*odds, *leanings(logits), 1], np.float32)


def probabilities(odds: Floats) -> Floats:
    """Returns the probabilities of support and of contradiction."""
    return softmax(np.append(odds, 0))[:2]
