"""The rhetorical moves of an abstract."""

from enum import StrEnum


class Move(StrEnum):
    BACKGROUND = "background"
    OBJECTIVE = "objective"
    METHOD = "method"
    RESULT = "result"
    CONCLUSION = "conclusion"
    OTHER = "other"
