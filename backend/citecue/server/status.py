"""Builds the reply that tells a client what the server holds, and what it is doing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from citecue.api import replies
from citecue.api.replies.server import Device
from citecue.catalogue.catalogue import Catalogue
from citecue.server.scheduler import SyncState
from citecue_core.errors import CiteCueError, HomeError, Problem, ProblemKind
from citecue_core.progress import STEP_COUNT, Job, Progress, Summary
from citecue_core.store.index import open_index

_KEYS_NAMED = 3


class SyncOutcome:
    """Remembers the error, the warnings and the problems of recent syncs."""

    def __init__(self) -> None:
        self.error: CiteCueError | None = None
        self._of_last_success: list[Problem] = []
        self._since: list[Problem] = []
        self._unstored: list[Problem] = []

    def warn(self, problem: Problem) -> None:
        self._since.append(problem)

    def succeed(self, summary: Summary, catalogue: Catalogue) -> None:
        """Notes that a sync has ended well. Its warnings stay until the next one does."""
        self.error, self._of_last_success, self._since = None, self._since, []
        stored = set(catalogue.derived(_stored_problems))
        self._unstored = [problem for problem in summary.problems if problem not in stored]

    def problems(self, catalogue: Catalogue) -> list[Problem]:
        """Returns the problems that the index holds, and those that only the last whole sync told of."""
        stored = catalogue.derived(_stored_problems)
        known = set(stored) if self._unstored else set()
        return [*stored, *(problem for problem in self._unstored if problem not in known)]

    def notices(self) -> list[str]:
        return [problem.as_notice() for problem in (*self._of_last_success, *self._since)]


def _stored_problems(catalogue: Catalogue) -> list[Problem]:
    files = []
    with suppress(HomeError), open_index(catalogue.home) as index:  # The status must answer from a damaged index too.
        files = index.full_texts.problems()
    return [*catalogue.snapshot.problems, *(Problem(ProblemKind.FILE_WITHOUT_TEXT, *file) for file in files)]


def status_reply(
    sync: SyncState,
    catalogue: Catalogue,
    error: CiteCueError | None,
    notices: Sequence[str],
    problems: Sequence[Problem],
    library: str | None,
    devices: Mapping[Job, str],
) -> replies.Status:
    def device_of(job: Job) -> Device | None:
        return _device(devices[job]) if job in devices else None

    guesses = [problem.as_notice() for problem in problems if problem.kind == ProblemKind.GUESSED_ENCODING]
    return replies.Status(
        state="indexing" if sync.progress else "error" if error else "ready",
        paused=sync.is_paused,
        progress=_progress(sync.progress) if sync.progress else None,
        error=replies.Error(code=error.code, message=str(error)) if error else None,
        items=len(catalogue.items),
        works=len(catalogue.works),
        embedded=catalogue.abstracts.embedded,
        library=library,
        encoder=catalogue.encoder,
        edition=catalogue.edition,
        problems=dict(Counter(problem.kind.value for problem in problems)),
        devices=replies.Devices(
            encoding=device_of(Job.ENCODING),
            graph_training=device_of(Job.GRAPH_TRAINING),
            filing_training=device_of(Job.FILING_TRAINING),
            search=_device(catalogue.search_device),
        ),
        notices=list(dict.fromkeys([*notices, *guesses, *_citekey_notices(problems)])),
        coresc_labels=catalogue.coresc_labels,
    )


def _progress(progress: Progress) -> replies.IndexingProgress:
    return replies.IndexingProgress(
        id=progress.stage,
        stage=progress.stage.label,
        done=progress.done,
        total=progress.total,
        seconds_left=progress.seconds_left,
        step=progress.step,
        steps=STEP_COUNT,
        share=progress.share,
        summary=progress.in_words(),
    )


def _device(type: str) -> Device:
    return "cpu" if type == "cpu" else "gpu"


def _citekey_notices(problems: Sequence[Problem]) -> list[str]:
    """Returns notices of the first few items that were refused their citekey, and one that counts the rest."""
    refused = [problem for problem in problems if problem.kind == ProblemKind.CITEKEY_IN_USE]
    notices = [problem.as_notice() for problem in refused[:_KEYS_NAMED]]
    if more := len(refused) - len(notices):
        notices.append(f"{more:,} more items claim a citekey that is in use. `citecue index --json` lists them.")
    return notices
