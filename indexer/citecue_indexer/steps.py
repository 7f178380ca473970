"""Turns the stages' reports into the progress of the whole sync: its step, its share and its time left."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from citecue_core.moves.passages import EMBEDDED_CHARACTERS
from citecue_core.progress import STEP_COUNT, Progress, Stage
from citecue_indexer.stages import abstracts, citations, cited_works, full_texts, judge, library, passages
from citecue_indexer.stages.encoding import OVERHEAD_CHARACTERS
from citecue_indexer.stages.run import Run

_USUAL_PACE = 5e-5  # The encoder takes so many seconds for a character on a usual processor.
_ENCODING = (Stage.EMBEDDING, Stage.CITING, Stage.PASSAGES)


class _Step(NamedTuple):
    """Stands for a run of stages, with rough figures for what they cost."""

    first: Callable[[Run], None]
    longest: Stage  # Only this stage moves the bar.
    seconds: float = 1  # It takes this long whatever the library's size.
    seconds_per_file: float = 0
    characters_per_file: int = 0  # The encoder reads so many, counting each text's overhead.

    def for_files(self, files: float, pace: float) -> float:
        return files * (self.seconds_per_file + self.characters_per_file * pace)


_STEPS = (
    _Step(library.read_library, Stage.RECORDS),
    _Step(abstracts.choose_encoder, Stage.EMBEDDING),
    _Step(full_texts.read_files, Stage.FILES, seconds_per_file=0.4),
    _Step(citations.embed_citing_sentences, Stage.CITING, seconds=5, characters_per_file=2000),
    _Step(judge.prepare_judge, Stage.JUDGE, seconds=10),
    _Step(passages.embed_passages, Stage.PASSAGES, characters_per_file=18_000),
    _Step(cited_works.embed_cited_works, Stage.CITING, characters_per_file=6000),
)
assert len(_STEPS) == STEP_COUNT


class Steps:
    """Follows one sync. The share is of the whole library's work, so a sync that resumes is soon where the last was."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._position = 0
        self._share = 0.0
        self._pace = _USUAL_PACE

    def enter(self, stage: Callable[[Run], None]) -> None:
        self._position = next((at for at, step in enumerate(_STEPS) if step.first is stage), self._position)

    def overall(self, progress: Progress) -> Progress:
        position, seconds_left = self._position, progress.seconds_left
        if position:  # The library's size is not known before that.
            is_measured = progress.stage == _STEPS[position].longest
            part = progress.done / progress.total if is_measured and progress.total else 0
            done = sum(self._weights[:position]) + part * self._weights[position]
            self._share = max(self._share, math.floor(1000 * done / sum(self._weights)) / 1000)
            if progress.pace and progress.stage in _ENCODING:
                self._pace = progress.pace
            if seconds_left is not None:
                seconds_left += round(sum(step.for_files(self._backlog, self._pace) for step in _STEPS[position + 1 :]))
        return replace(progress, step=position + 1, share=self._share, seconds_left=seconds_left)

    @cached_property
    def _weights(self) -> list[float]:
        """Returns the seconds that each step would take for the whole library."""
        items = self._run.items
        files = sum(bool(item.attachments) for item in items)
        characters = sum(len(item.title) + len(item.csl.get("abstract", "")) + OVERHEAD_CHARACTERS for item in items)
        return [
            step.seconds
            + step.for_files(files, _USUAL_PACE)
            + (characters * _USUAL_PACE if step.longest == Stage.EMBEDDING else 0)
            for step in _STEPS
        ]

    @cached_property
    def _backlog(self) -> float:
        """Returns about how many files are still to be read or embedded. A small sync never asks."""
        waiting = self._run.index.full_texts.waiting_passages().values()
        characters = sum(len(sentence) for passage in waiting for sentence in passage.sentences)
        return len(full_texts.unread_files(self._run)) + characters / EMBEDDED_CHARACTERS
