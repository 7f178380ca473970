"""Measures how alike two sentences are, on a scale that does not depend on the library or on the encoder."""

from collections.abc import Sequence

import numpy as np

from citecue_core.arrays import Floats, unit
from citecue_core.home import Home
from citecue_core.models.encoder import Encoder
from citecue_core.store.computed import remembered

# An encoder gives any two texts a high cosine. These have nothing in common, and so show how high.
_UNRELATED = (
    "The drug lowered blood pressure in elderly patients.",
    "Our algorithm sorts a list of integers in linear time.",
    "Medieval guilds controlled the price of cloth in many towns.",
    "The glacier has retreated by several kilometres since the survey.",
    "Children learn the past tense of irregular verbs late.",
    "The alloy becomes brittle when it is cooled quickly.",
    "Higher interest rates reduce investment by small firms.",
    "These birds defend their nests against larger predators.",
)


class Likeness:
    """Gives about 0 for sentences from different fields, and 1 for the same sentence."""

    def __init__(self, home: Home, encoder: Encoder) -> None:
        self._home, self._encoder = home, encoder
        unrelated = self.vectors(_UNRELATED)
        self._floor = float((unrelated @ unrelated.T)[np.triu_indices(len(unrelated), 1)].mean())

    def vectors(self, texts: Sequence[str]) -> Floats:
        def encode(new: list[str]) -> list[Floats]:
            return [one.vector for one in self._encoder.queries(new)]

        return unit(np.array(remembered(self._home, self._encoder.info.identity, texts, encode)))

    def between(self, vector: Floats, others: Floats) -> Floats:
        return np.asarray((others @ vector - self._floor) / (1 - self._floor), np.float32)
