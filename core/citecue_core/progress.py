"""Holds the records with which a sync tells whoever started it where it is, and what it did."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from itertools import accumulate
from typing import Self, TypeVar

from citecue_core.errors import Problem

_Task = TypeVar("_Task")


class Stage(StrEnum):
    """Names what a sync is doing. The value is a stable id for programs, and `label` is for people."""

    label: str

    def __new__(cls, id: str, label: str = "") -> Self:
        stage = str.__new__(cls, id)
        stage._value_, stage.label = id, label
        return stage

    WAITING = "waiting", "Waiting for another indexer"
    PAUSED = "paused", "Paused"
    LIBRARY = "library", "Reading the library"
    RECORDS = "records", "Reading titles and authors"
    MANUSCRIPTS = "manuscripts", "Reading manuscripts"
    DOWNLOAD = "download", "Fetching the encoder"
    EXPORT = "export", "Preparing the encoder"
    EMBEDDING = "embedding", "Embedding abstracts"
    FILES = "files", "Reading full texts"
    REFERENCES = "references", "Matching references"
    TAGGING = "tagging", "Tagging moves"
    BODY_MOVES = "body_moves", "Tagging moves in full texts"
    CITING = "citing", "Embedding citing sentences"
    GRAPH = "graph", "Learning the citation graph"
    FILING = "filing", "Learning your collections"
    JUDGE = "judge", "Fetching the model that judges claims"
    PASSAGES = "passages", "Embedding passages"
    CORESC = "coresc", "Giving abstracts CoreSC classes"


class Job(StrEnum):
    """Names the work of a sync that can run on a GPU. The values are stored in the index."""

    ENCODING = "encoding"
    GRAPH_TRAINING = "graph training"
    FILING_TRAINING = "filing training"


@dataclass(frozen=True)
class Progress:
    stage: Stage
    done: int = 0
    total: int | None = None
    seconds_left: int | None = None


@dataclass
class Summary:
    """Tells the user what one sync did. The stages write to it, and decide nothing by it."""

    library: str
    items: int = 0
    added: int = 0
    changed: int = 0
    removed: int = 0
    guessed: int = 0  # So many records were guessed from PDFs, and have not been confirmed.
    embedded: int = 0
    manuscripts: int = 0
    full_texts: int = 0
    citations: int = 0  # Only those from one work in the library to another count.
    encoder: str = ""
    encoder_reason: str = ""  # It is empty unless this sync picked the encoder.
    devices: dict[Job, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    edition: str = ""  # The sync left the index in this edition.

    def as_json(self) -> dict[str, object]:
        return asdict(self) | {"problems": [problem.as_json() for problem in self.problems]}


Report = Callable[[Progress], None]
Warn = Callable[[Problem], None]


def batches(
    stage: Stage, tasks: Sequence[_Task], size: int, report: Report, cost: Callable[[_Task], int] = lambda _: 1
) -> Iterator[Sequence[_Task]]:
    """Yields the tasks in batches, and before each one reports how many are done and how long the rest will take."""
    spent = list(accumulate(map(cost, tasks), initial=0))
    started = time.monotonic()
    for done in range(0, len(tasks), size):
        left = round((time.monotonic() - started) * (spent[-1] / spent[done] - 1)) if spent[done] else None
        report(Progress(stage, done, len(tasks), left))
        yield tasks[done : done + size]
