"""How the indexer tells whoever started it where it is, and what it did."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

from citecue_indexer.records import Problem


class Stage(StrEnum):
    WAITING = "Waiting for another indexer"
    LIBRARY = "Reading the library"
    MANUSCRIPTS = "Reading manuscripts"
    DOWNLOAD = "Fetching the encoder"
    EXPORT = "Preparing the encoder"
    EMBEDDING = "Embedding abstracts"
    TAGGING = "Tagging moves"


@dataclass(frozen=True)
class Progress:
    stage: str
    done: int = 0
    total: int | None = None
    seconds_left: int | None = None


@dataclass
class Summary:
    library: str
    items: int = 0
    added: int = 0
    changed: int = 0
    removed: int = 0
    embedded: int = 0
    manuscripts: int = 0
    encoder: str = ""
    encoder_reason: str = ""  # when this run picked it
    problems: list[Problem] = field(default_factory=list)

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        summary = cls(**fields)
        summary.problems = [Problem(**problem) for problem in fields["problems"]]
        return summary


Report = Callable[[Progress], None]
