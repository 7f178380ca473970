"""Holds the records with which a sync tells whoever started it where it is, and what it did."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from itertools import accumulate
from typing import Self, TypeVar

from citecue_core.errors import Problem

STEP_COUNT = 7  # The user is told of so many steps, each of which is a run of stages.

_Task = TypeVar("_Task")


class Stage(StrEnum):
    """Names what a sync is doing. The value is a stable id for programs, and `label` is for people."""

    label: str

    def __new__(cls, id: str, label: str = "") -> Self:
        stage = str.__new__(cls, id)
        stage._value_, stage.label = id, label
        return stage

    WAITING = "waiting", "Waiting for another CiteCue to finish"
    PAUSED = "paused", "Paused"
    LIBRARY = "library", "Reading the library"
    RECORDS = "records", "Reading titles and authors"
    MANUSCRIPTS = "manuscripts", "Reading manuscripts"
    DOWNLOAD = "download", "Fetching the language model"
    EXPORT = "export", "Setting up the language model"
    EMBEDDING = "embedding", "Reading abstracts"
    FILES = "files", "Reading full texts"
    REFERENCES = "references", "Matching references"
    TAGGING = "tagging", "Finding methods and results in abstracts"
    BODY_MOVES = "body_moves", "Finding methods and results in full texts"
    CITING = "citing", "Learning what each work is cited for"
    GRAPH = "graph", "Learning which papers cite each other"
    FILING = "filing", "Learning your collections"
    JUDGE = "judge", "Fetching the model that judges claims"
    PASSAGES = "passages", "Studying the main passages"
    CORESC = "coresc", "Giving abstracts CoreSC classes"


class Job(StrEnum):
    """Names the work of a sync that can run on a GPU. The values are stored in the index."""

    ENCODING = "encoding"
    GRAPH_TRAINING = "graph training"
    FILING_TRAINING = "filing training"


@dataclass(frozen=True)
class Progress:
    stage: Stage
    done: int = 0  # This and the total count what earlier syncs did too.
    total: int | None = None
    seconds_left: int | None = None  # A stage gives its own time, and the sync adds that of the later ones.
    pace: float | None = None  # The stage has taken so many seconds for each unit of its tasks' cost.
    step: int = 1
    share: float = 0  # So much of the whole sync is done.

    def in_words(self) -> str:
        """Returns a line such as "Step 2 of 7: Reading abstracts, 64 of 398, about 5 min left"."""
        minutes = round((self.seconds_left or 0) / 60)
        parts = (
            f"Step {self.step} of {STEP_COUNT}: {self.stage.label}",
            f"{self.done:,} of {self.total:,}" if self.total else "",
            f"about {minutes:,} min left" if minutes else "",
        )
        return ", ".join(filter(None, parts))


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
    stage: Stage,
    tasks: Sequence[_Task],
    size: int,
    report: Report,
    cost: Callable[[_Task], int] = lambda _: 1,
    *,
    among: int = 0,
) -> Iterator[Sequence[_Task]]:
    """Yields the tasks in batches, and before each one reports how many are done and how long the rest will take.

    `among` also counts the tasks that earlier syncs did, so that the count goes on after a pause.
    """
    spent = list(accumulate(map(cost, tasks), initial=0))
    total = max(among, len(tasks))
    started = time.monotonic()
    for done in range(0, len(tasks), size):
        pace = (time.monotonic() - started) / spent[done] if spent[done] else None
        left = None if pace is None else round(pace * (spent[-1] - spent[done]))
        report(Progress(stage, total - len(tasks) + done, total, left, pace))
        yield tasks[done : done + size]
