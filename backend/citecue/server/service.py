"""Keeps a server's answers fresh: the watcher notices changes, the scheduler runs syncs, and the loader loads them."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from citecue.api import replies
from citecue.api.errors import IndexerError
from citecue.engine import Engine
from citecue.server.choices import Choices
from citecue.server.homes import IndexTarget
from citecue.server.indexer_process import IndexerEvent, IndexerProcess
from citecue.server.loader import Loader
from citecue.server.scheduler import SyncScheduler
from citecue.server.status import SyncOutcome, status_reply
from citecue.server.watcher import Watcher
from citecue_core.errors import CiteCueError, Problem, explained
from citecue_core.home import Home, Settings
from citecue_core.progress import Stage, Summary

log = logging.getLogger(__name__)

Event = IndexerEvent | CiteCueError

_TICK_SECONDS = 1.0
_RETRY_SECONDS = 60


class _Trial(NamedTuple):
    """Holds a change of settings that the home has yet to store, and what to go back to if it cannot."""

    change: IndexTarget
    before: tuple[Loader, Choices, IndexTarget]


class Service:
    def __init__(self, target: IndexTarget, combiner: Path | None, tell: Callable[[Event], None]) -> None:
        """Loads the index as it is. `tell` hears of each sync's progress, warnings, summary or error."""
        self._combiner, self._tell = combiner, tell
        self._outcome = SyncOutcome()
        self._change: IndexTarget | None = None  # The next sync tries these settings.
        self._trial: _Trial | None = None
        self.refusal: CiteCueError | None = None  # It says why the last change of settings was given up.
        self._switch_to(target)
        self._watcher = Watcher(self.settings)
        self._scheduler = SyncScheduler(self._sync)
        self._stopping = threading.Event()

    @property
    def home(self) -> Home:
        return self._target.home

    @property
    def engine(self) -> Engine:
        """Returns the engine that answers now. It already shows the user's latest split, join or correction."""
        if self._loader.reload_if_overruled():
            self.request_sync()
        return self._loader.engine

    def settings(self) -> Settings:
        return self.home.settings().overridden_by(self._choices.pending)

    def change_settings(self, change: IndexTarget) -> None:
        """Starts a sync with these settings, which stores them once they have worked. It ends a pause."""
        self._change, self.refusal = change, None
        self._scheduler.restart()

    def unsaved_change(self) -> Settings | None:
        """Returns the change of settings that is neither stored nor given up yet."""
        if waiting := self._change:
            return waiting.chosen
        trial = self._trial
        return trial.change.chosen if trial and not trial.change.is_remembered() else None

    def problems(self) -> list[Problem]:
        return self._outcome.problems(self.engine.catalogue)

    def status(self) -> replies.Status:
        # The sync's state is read first, so that a status which says "ready" never describes an older engine.
        sync = self._scheduler.state()
        catalogue = self.engine.catalogue
        notices, library = self._outcome.notices(), self.settings().library
        return status_reply(
            sync, catalogue, self._fault(), notices, self._outcome.problems(catalogue), library, self._loader.devices
        )

    def start(self) -> None:
        self._scheduler.start()
        threading.Thread(target=self._watcher.watch, args=(self.request_sync, self._stopping), daemon=True).start()
        threading.Thread(target=self._follow_index, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        self._scheduler.stop()

    def request_sync(self) -> None:
        self._scheduler.request()

    def pause(self, paused: bool) -> None:
        self._scheduler.pause(paused)

    def schedule_integrity_check(self) -> None:
        """Has the index checked, after a fault in an answer that a damaged row could have caused."""
        self._loader.mark_suspect()

    def _switch_to(self, target: IndexTarget) -> None:
        choices, loader = Choices(target), Loader(target.home, self._combiner, self._tell, self._warn)
        self._loader, self._choices, self._target = loader, choices, target

    def _fault(self) -> CiteCueError | None:
        return self._outcome.error or self._loader.fault or self._loader.engine.fault

    def _follow_index(self) -> None:
        """Reloads the index as it is written, and asks for a sync for the reasons that the watcher cannot see.

        Another program may change or delete the index, or mark it as suspect. The user's own library may replace the
        sample, and a fault may have passed.
        """
        next_check = 0.0
        while not self._stopping.wait(_TICK_SECONDS):
            was_idle = self._scheduler.idle_seconds() is not None
            has_changed = self._loader.reload_if_due()
            if not was_idle or (idle_seconds := self._scheduler.idle_seconds()) is None:
                continue
            if time.monotonic() >= next_check and self.home.suspect.exists():
                next_check = time.monotonic() + _RETRY_SECONDS
                self.request_sync()
            elif has_changed or self._target.successor() or (self._fault() and idle_seconds >= _RETRY_SECONDS):
                self.request_sync()

    def _sync(self) -> None:
        try:
            if successor := self._target.successor():
                self._switch_to(successor)
            self._choices.drop_settled()
            self._take_change()
            self._watcher.catch_up()  # Otherwise an edit that a plugin has reported would be synced twice.
            if summary := self._run_indexer():
                self._finish(summary)
        except Exception as error:  # The scheduler's thread must outlive any one fault.
            self._fail(error)

    def _take_change(self) -> None:
        """Takes up a change of settings. No indexer runs now, so none can store older ones over it."""
        if not (change := self._change):
            return
        self._end_trial()
        self._trial = _Trial(change, (self._loader, self._choices, self._target))
        if self._change is change:
            self._change = None
        if change.home == self.home:
            self._choices = self._choices.with_change(change.chosen)
        else:
            change.home.create()
            self._switch_to(change)

    def _end_trial(self, error: CiteCueError | None = None) -> bool:
        """Goes back to the settings from before a change that was not stored. Returns whether it did."""
        trial = self._trial
        is_undone = False
        if trial and not trial.change.is_remembered():
            self._loader, self._choices, self._target = trial.before
            self.refusal, is_undone = error, True
        self._trial = None
        return is_undone

    def _run_indexer(self) -> Summary | None:
        """Runs an indexer and loads what it wrote. Returns its summary, or None if it was stopped."""
        summary, stage = None, None
        self._loader.postpone()
        try:
            for event in self._scheduler.supervise(lambda: IndexerProcess(self.home, self._choices.pending)):
                if isinstance(event, Summary):
                    summary = event
                elif isinstance(event, Problem):
                    self._warn(event)
                else:
                    self._tell(event)
                    if stage and stage != event.stage:
                        self._load_first_results(stage)
                    stage = event.stage
        finally:
            if not self._stopping.is_set():
                self._loader.reload(retry_models=True)
                self._loader.postpone()
            self._choices.drop_settled()
        return summary

    def _load_first_results(self, finished: Stage) -> None:
        """Loads the first items and the first vectors at once. All else waits until a reload is due."""
        catalogue = self.engine.catalogue
        if not catalogue.items or (finished == Stage.EMBEDDING and not catalogue.embeddings):
            self._loader.reload()

    def _finish(self, summary: Summary) -> None:
        self._outcome.succeed(summary, self.engine.catalogue)
        self._trial = None
        self._tell(self._fault() or summary)
        if not self._loader.fault and self.engine.catalogue.edition != summary.edition:
            self.request_sync()  # The index was deleted or replaced meanwhile, and the last reload has hidden that.

    def _warn(self, problem: Problem) -> None:
        self._outcome.warn(problem)
        self._tell(problem)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, CiteCueError | OSError):
            known = explained(error)
        else:
            known = IndexerError(f"The sync failed: {error!r}")
            if str(known) != str(self._outcome.error):  # A fault that comes at each retry is logged once.
                log.exception("Unexpected fault while syncing")
        if self._end_trial(known):
            self.request_sync()
        else:
            self._outcome.error = known
        self._tell(known)
