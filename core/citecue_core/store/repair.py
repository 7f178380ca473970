"""Finds damage in a home and sets it aside, so that a sync makes it anew. It never touches `user.sqlite`.

A check reads the whole index, so it runs only once something has met a fault and marked the home as suspect.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import numpy as np
from filelock import FileLock, Timeout
from safetensors import SafetensorError

from citecue_core.arrays import from_float16
from citecue_core.errors import CiteCueError, DamagedIndexError, Problem, ProblemKind
from citecue_core.home import PRIVATE, Home
from citecue_core.models.entailment import remove_damaged_judge
from citecue_core.models.exported import remove_damaged_exports
from citecue_core.progress import Progress, Report, Stage, Warn
from citecue_core.store.index import Index, open_index
from citecue_core.store.schema import INDEX

_Result = TypeVar("_Result")
_UNPARSABLE = (ValueError, LookupError, TypeError, SafetensorError)
_READER_SECONDS = 30


@contextmanager
def index_lock(home: Home, report: Report) -> Iterator[None]:
    """Waits to be the only writer of the index. The system frees the lock of a process that was killed."""
    lock = FileLock(home.index_lock, mode=PRIVATE)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        report(Progress(Stage.WAITING))
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def with_repair(home: Home, work: Callable[[], _Result], warn: Warn) -> _Result:
    """Does the work, and does it again if it fails and damage is then found. The caller holds the index's lock."""
    if home.suspect.exists():
        repair(home, warn)
    try:
        return work()
    except Exception as error:
        if not ((home.suspect.exists() or may_be_damage(error)) and repair(home, warn)):
            raise
    return work()


def may_be_damage(error: Exception) -> bool:
    """Tells whether a damaged row could have caused the error, as it can any that does not name another cause."""
    return isinstance(error, DamagedIndexError) or not isinstance(error, CiteCueError | OSError | ImportError)


def repair(home: Home, warn: Warn) -> bool:
    """Sets aside what is damaged, and returns whether anything was. The caller holds the index's lock."""
    problems = [
        Problem(ProblemKind.DAMAGED_ENCODER, str(folder), "it is prepared again")
        for folder in remove_damaged_exports(home)
    ]
    if remove_damaged_judge(home):
        problems.append(Problem(ProblemKind.DAMAGED_JUDGE, str(home.judge), "it is prepared again"))
    try:
        check_index(home)
    except DamagedIndexError:
        _move_when_closed(home.index_database, home.damaged_index)
        cause = "it was set aside there, and another is built; your corrections and citekeys are kept"
        problems.append(Problem(ProblemKind.DAMAGED_INDEX, str(home.damaged_index), cause))
    home.suspect.unlink(missing_ok=True)
    for problem in problems:
        warn(problem)
    return bool(problems)


def check_index(home: Home) -> None:
    """Reads the whole index, and raises `DamagedIndexError` if it cannot. A wrong bit in a vector goes unnoticed."""
    try:
        with open_index(home) as index, index.at_one_moment():
            index.check()
            _parse_rows(index)
    except _UNPARSABLE as error:
        home.mark_suspect()
        message = f"{home.index_database} is damaged: a row cannot be read. {INDEX.if_damaged}"
        raise DamagedIndexError(message) from error


def _parse_rows(index: Index) -> None:
    """Parses what the rows hold, since SQLite's own check covers only its pages."""
    snapshot = index.snapshot()
    for item in snapshot.items:
        item.csl.get("title")
    index.item_terms([item.id for item in snapshot.items])
    index.guesses.of(item.id for item in snapshot.items)

    abstracts = index.embeddings.abstracts()
    width = index.embeddings.work_vectors(list(abstracts)).texts.shape[1] if abstracts else 0
    for text_hash, abstract in abstracts.items():
        abstract.read()
        (details,) = index.embeddings.details([text_hash])
        if details is None:
            raise LookupError(text_hash)
        from_float16([details.title, details.sentences], width)
    np.frombuffer(b"".join(index.embeddings.phrases(list(abstracts))), np.uint32)

    index.citing_documents()
    index.full_texts.unlinked("")
    deque(index.references.linked_lists(), maxlen=0)
    index.references.cited_works()
    for run in index.full_texts.passage_runs():
        ids = list(range(run.first, run.last + 1))
        index.full_texts.passage_texts(ids)
        index.full_texts.passages_to_tag(ids)

    index.graph_model()
    index.filing.scored()
    for library in snapshot.libraries:
        if index.filing.training_set(library):
            index.filing.model(library)


def _move_when_closed(path: Path, destination: Path) -> None:
    """Moves a file, waiting while Windows refuses because the server is reading it."""
    deadline = time.monotonic() + _READER_SECONDS
    while True:
        try:
            path.replace(destination)
            return
        except PermissionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)
