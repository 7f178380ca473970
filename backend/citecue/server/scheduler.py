"""Decides when the server's syncs run, and when a running indexer must stop."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from citecue.server.indexer_process import IndexerEvent, IndexerProcess
from citecue_core.progress import Progress, Stage

_LONG_RUN_SECONDS = 30  # A change restarts an indexer that has run this long and has as long to go.
_STOP_SECONDS = 10


class SyncState(NamedTuple):
    is_paused: bool
    progress: Progress | None  # It is None when no sync is running or waiting.


class SyncScheduler:
    """Runs one sync at a time, on a thread of its own. All requests that come during a sync are served by one more."""

    def __init__(self, sync: Callable[[], None]) -> None:
        """Takes the function that does a sync, which must not raise. The first sync is requested at once."""
        self._sync = sync
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._changed = threading.Condition()  # It guards all that follows.
        self._is_requested = True
        self._is_running = self._is_paused = self._is_stopping = False
        self._indexer: IndexerProcess | None = None
        self._progress: Progress | None = None
        self._last_end = 0.0

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        with self._changed:
            self._is_stopping = True
            self.pause(True)
        if self._thread.is_alive():
            self._thread.join(_STOP_SECONDS)

    def request(self) -> None:
        with self._changed:
            self._is_requested = True
            self._changed.notify()

    def pause(self, paused: bool) -> None:
        """Pauses or resumes. A pause ends the indexer, which frees its memory, and the next one picks up its work."""
        with self._changed:
            self._is_paused = paused
            if paused and self._indexer:
                self._indexer.stop()
                self._is_requested = True
            self._changed.notify()

    def restart(self) -> None:
        """Stops the indexer that runs, if any, and starts another, even after a pause."""
        with self._changed:
            self.pause(True)
            self.pause(self._is_stopping)
            self.request()

    def state(self) -> SyncState:
        with self._changed:
            if self.idle_seconds() is not None:
                return SyncState(self._is_paused, None)
            progress = self._progress or Progress(Stage.LIBRARY)
            if self._is_paused:
                progress = replace(progress, stage=Stage.PAUSED, seconds_left=None)
            return SyncState(self._is_paused, progress)

    def idle_seconds(self) -> float | None:
        """Returns the time since the last sync ended, or None while one is running or waiting."""
        with self._changed:
            return None if self._is_requested or self._is_running else time.monotonic() - self._last_end

    def supervise(self, start: Callable[[], IndexerProcess]) -> Iterator[IndexerEvent]:
        """Starts an indexer and yields its events. It is stopped early by a pause, or by a change during a long run."""
        with self._changed:
            if self._is_paused:
                self._is_requested = True
                return
            self._indexer = indexer = start()
            earlier = self._progress
        started = time.monotonic()
        for event in indexer.events():
            if isinstance(event, Progress):
                with self._changed:
                    self._progress = _resumed(earlier, event) if earlier else event
                    is_long = min(time.monotonic() - started, event.seconds_left or 0) > _LONG_RUN_SECONDS
                    if is_long and self._is_requested:
                        indexer.stop()
            yield event

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._is_stopping or (self._is_requested and not self._is_paused))
                if self._is_stopping:
                    return
                self._is_requested, self._is_running = False, True
            self._sync()
            with self._changed:
                # A sync that was cut short goes on showing how far it got.
                if not (self._is_paused or (self._indexer and self._indexer.was_stopped)):
                    self._progress = None
                self._is_running, self._indexer, self._last_end = False, None, time.monotonic()


def _resumed(earlier: Progress, now: Progress) -> Progress:
    """Returns what to show of an indexer that took over from another, which first passes the steps that are done."""
    if now.total is None and now.step <= earlier.step and now.share <= earlier.share and earlier.total:
        return earlier
    return replace(now, share=max(now.share, earlier.share))
