"""Holds the heads: small trained models that read the encoder's output, and run in NumPy.

A head holds only for the encoder that it was trained on, so weights ship for the built-in encoders alone.
"""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
from safetensors import numpy as safetensors

from citecue_core.arrays import Floats
from citecue_core.models.hub import built_in_name

WEIGHTS = Path(__file__).parent / "weights"


class Scheme(StrEnum):
    """Names a set of labels for sentences. The values are stored in the index."""

    MOVES = "moves"
    CORESC = "coresc"


@dataclass(frozen=True)
class Tagger:
    """Serves as the base of the heads that label sentences."""

    identity: str  # It is a hash of the weights. When it changes, the texts are tagged again.
    weights: dict[str, Floats]  # Each layer's first axis runs over the members of the ensemble.
    tag_format: ClassVar[str] = ""  # It ends the identity, so that tags of an older format are made again.

    @classmethod
    def from_bytes(cls, file: bytes) -> Self:
        return cls(hashlib.sha256(file).hexdigest()[:16] + cls.tag_format, read_weights(file))


def shipped_file(head: str, encoder: str) -> bytes | None:
    """Returns the shipped weights of this head for the encoder with this identity, if there are any."""
    name = built_in_name(encoder)
    file = WEIGHTS / f"{head}-{name}.safetensors"
    return file.read_bytes() if name and file.exists() else None


def read_weights(file: bytes) -> dict[str, Floats]:
    return {name: array.astype(np.float32) for name, array in safetensors.load(file).items()}


def standardised(states: Floats, mean: Floats, std: Floats) -> Floats:
    """Returns the states as z-scores, with outliers clipped. Weight files keep `std` under the name "spread"."""
    return np.asarray(np.clip((states - mean) / std, -6, 6), np.float32)
