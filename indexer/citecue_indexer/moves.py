"""The rhetorical moves of an abstract."""

from enum import StrEnum
from typing import NamedTuple


class Move(StrEnum):
    BACKGROUND = "background"
    OBJECTIVE = "objective"
    METHOD = "method"
    RESULT = "result"
    CONCLUSION = "conclusion"
    OTHER = "other"


class Tag(NamedTuple):
    move: Move
    confidence: float
