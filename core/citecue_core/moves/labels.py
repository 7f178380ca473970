"""Names the labels that a sentence of an abstract or a full text can have."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, Self


class Move(StrEnum):
    """Names the rhetorical move that a sentence makes. The order is that of the taggers' outputs."""

    BACKGROUND = "background"
    OBJECTIVE = "objective"
    METHOD = "method"
    RESULT = "result"
    CONCLUSION = "conclusion"
    OTHER = "other"


MOVES = tuple(Move)
_LIKELY_ENOUGH = 0.3  # With this probability, a sentence also counts as making its second move.


class Tag(NamedTuple):
    """Holds the probability of each move, in the order of `Move`."""

    chances: tuple[float, ...]

    @classmethod
    def of(cls, probabilities: Iterable[float]) -> Self:
        """Rounds the probabilities as the index does."""
        return cls(tuple(round(float(one), 3) for one in probabilities))

    @classmethod
    def favouring(cls, move: Move, confidence: float = 1.0) -> Self:
        """Returns a tag in which the other moves share evenly what this one leaves."""
        rest = (1 - confidence) / (len(MOVES) - 1)
        return cls(tuple(confidence if one == move else rest for one in MOVES))

    @property
    def confidence(self) -> float:
        return max(self.chances)

    @property
    def move(self) -> Move:
        return MOVES[self.chances.index(max(self.chances))]

    @property
    def also(self) -> Move | None:
        """Returns the second likeliest move, if it is likely enough. It is never `other`."""
        second = sorted(self.chances)[-2]
        if second < _LIKELY_ENOUGH:
            return None
        rivals = (move for move, chance in zip(MOVES, self.chances, strict=True) if chance == second)
        return next((move for move in rivals if move not in (self.move, Move.OTHER)), None)


class CoreSc(StrEnum):
    """Names one of Liakata and Soldatova's finer classes, which an optional head gives in this order."""

    BACKGROUND = "Background"
    MOTIVATION = "Motivation"
    GOAL = "Goal"
    OBJECT = "Object"
    HYPOTHESIS = "Hypothesis"
    METHOD = "Method"
    EXPERIMENT = "Experiment"
    MODEL = "Model"
    OBSERVATION = "Observation"
    RESULT = "Result"
    CONCLUSION = "Conclusion"


class CoreScTag(NamedTuple):
    label: CoreSc
    confidence: float
