"""The server's state: the engine that answers now, and the syncs that keep it fresh."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path

from citecue.engine import load_engine
from citecue.errors import IndexerError
from citecue.features.fields import Json
from citecue.indexer_process import IndexerProcess
from citecue.watcher import Watcher
from citecue_indexer.errors import CiteCueError
from citecue_indexer.home import Home, Settings
from citecue_indexer.progress import Progress, Stage, Summary
from citecue_indexer.store.index import open_index

log = logging.getLogger(__name__)

Event = Progress | Summary | CiteCueError

_TICK_SECONDS = 1.0
_RETRY_SECONDS = 60
_LONG_RUN_SECONDS = 30  # worth restarting for a change, once it has also run this long
_RELOAD_SHARE = 0.05  # of a long run's time


class Service:
    def __init__(self, home: Home, chosen: Settings, combiner: Path | None, tell: Callable[[Event], None]) -> None:
        self.home = home
        self.engine = load_engine(home, combiner)
        self._chosen = chosen
        self._settings_at_start = home.settings()
        self._combiner = combiner
        self._tell = tell
        self._watcher = Watcher(self.settings)

        self._changed = threading.Condition()
        self._requested, self._completed = 1, 0
        self._last_sync = time.monotonic()
        self._progress: Progress | None = None
        self._error: CiteCueError | None = None
        self._indexer: IndexerProcess | None = None
        self._stopping = threading.Event()
        self._syncer = threading.Thread(target=self._keep_fresh, daemon=True)

    def start(self) -> None:
        self._syncer.start()
        threading.Thread(target=self._watcher.watch, args=(self.request_sync, self._stopping), daemon=True).start()

    def stop(self) -> None:
        with self._changed:
            self._stopping.set()
            self._changed.notify()
            if self._indexer:
                self._indexer.stop()
        if self._syncer.is_alive():
            self._syncer.join(timeout=10)

    def request_sync(self) -> None:
        with self._changed:
            self._requested += 1
            self._changed.notify()

    def settings(self) -> Settings:
        return self.home.settings().overridden_by(self._chosen)

    def status(self) -> Json:
        with self._changed:
            is_indexing, progress = self._completed < self._requested, self._progress
            engine, error = self.engine, self._error or self.engine.fault
        catalogue = engine.catalogue
        return {
            "state": "indexing" if is_indexing else "error" if error else "ready",
            "items": len(catalogue.items),
            "progress": asdict(progress or Progress(Stage.LIBRARY)) if is_indexing else None,
            "error": error.as_json() if error else None,
            "library": self.settings().library,
            "encoder": catalogue.encoder,
            "edition": catalogue.edition,
            "works": len(catalogue.works),
            "embedded": catalogue.embedded,
            "coresc_labels": catalogue.coresc_labels,
            "problems": Counter(problem.kind for problem in catalogue.snapshot.problems),
        }

    def _keep_fresh(self) -> None:
        while not self._stopping.is_set():
            with self._changed:
                self._changed.wait_for(
                    lambda: self._completed < self._requested or self._stopping.is_set(), _TICK_SECONDS
                )
                wanted = self._requested
            try:
                if wanted > self._completed:
                    self._sync(wanted)
                elif self._is_sync_due():
                    self.request_sync()
            except Exception as error:  # this thread must outlive any one fault
                self._fail(error)
            with self._changed:
                self._completed, self._progress = wanted, None

    def _is_sync_due(self) -> bool:
        """After a fault, which may have passed, and when `citecue index` or a deletion has changed the index."""
        has_failed = bool(self._error or self.engine.fault)
        return (has_failed and time.monotonic() > self._last_sync + _RETRY_SECONDS) or self._reload()

    def _sync(self, wanted: int) -> None:
        self._forget_settled_choices()
        with self._changed:
            if self._stopping.is_set():
                return
            self._indexer = indexer = IndexerProcess(self.home, self._chosen)
        started = next_reload = time.monotonic()
        summary = None
        try:
            for event in indexer.events():
                if isinstance(event, Summary):
                    summary = event
                    continue
                self._progress = event
                self._tell(event)
                now = time.monotonic()
                if not event.done or now >= next_reload:
                    self._reload()
                    next_reload = now + max(_TICK_SECONDS, (time.monotonic() - now) / _RELOAD_SHARE)
                if self._requested > wanted and min(now - started, event.seconds_left or 0) > _LONG_RUN_SECONDS:
                    indexer.stop()
        finally:
            self._last_sync = time.monotonic()
            self._forget_settled_choices()
            self._reload()
        if summary:
            self._error = None
            self._tell(self.engine.fault or summary)

    def _reload(self) -> bool:
        """Whether there was anything new to load."""
        with open_index(self.home) as index:
            edition = index.edition
        if edition == self.engine.catalogue.edition and not (self.engine.fault and self._progress):
            return False
        self.engine = load_engine(self.home, self._combiner, self.engine)
        return True

    def _forget_settled_choices(self) -> None:
        """Once the home has taken a choice, or another, it decides: `citecue index` beside us is not undone."""
        now, at_start = asdict(self.home.settings()), asdict(self._settings_at_start)
        settled = [
            name for name, value in asdict(self._chosen).items() if now[name] == value or now[name] != at_start[name]
        ]
        self._chosen = replace(self._chosen, **dict.fromkeys(settled))

    def _fail(self, error: Exception) -> None:
        known = error if isinstance(error, CiteCueError) else IndexerError(f"The index could not be loaded: {error!r}")
        if known is not error and str(known) != str(self._error):
            log.exception("Unexpected fault while syncing")
        self._error = known
        self._tell(known)
