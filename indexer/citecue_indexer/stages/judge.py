"""Gets the judge ready, which is the model that tells whether a paper supports a claim. A sync never fails for it."""

import shutil
import time
from pathlib import Path

from citecue_core.errors import ModelError, Problem, ProblemKind, explained
from citecue_core.home import JUDGE_OFF, JUDGE_ON, judge_setting
from citecue_core.models.entailment import has_judge
from citecue_core.store.index import JudgeFailure
from citecue_indexer.stages.run import Run

_RETRY_SECONDS = 3600  # A connection that hangs would otherwise slow every sync.
WITHOUT_JUDGE = "no quote is said to support or contradict a claim, and `check` misses reversed findings"


def prepare_judge(run: Run) -> None:
    setting, index = judge_setting(run.settings), run.index
    failure = None
    if setting == JUDGE_OFF:
        shutil.rmtree(run.home.judge, ignore_errors=True)  # If a server on Windows has it open, the next sync does it.
    elif not has_judge(run.home):
        failure = index.judge_failure
        if not failure or run.retries_judge or not 0 <= time.time() - failure.time < _RETRY_SECONDS:
            failure = _try_to_prepare(run, None if setting == JUDGE_ON else Path(setting))
    index.record_judge(has_judge(run.home), failure)
    if failure:
        retry = "It is tried again after an hour, or at once if you give --judge on, or a folder with a copy."
        run.summary.problems.append(
            Problem(ProblemKind.NO_JUDGE, f"--judge {setting}", f"{failure.cause} {retry} Until then {WITHOUT_JUDGE}")
        )


def _try_to_prepare(run: Run, folder: Path | None) -> JudgeFailure | None:
    try:
        run.models.prepare_judge(folder)
    except (ModelError, OSError) as error:
        return JudgeFailure(time.time(), str(explained(error)))
    return None
