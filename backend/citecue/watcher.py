"""Noticing that the library, the manuscripts or the settings have changed."""

import threading
from collections.abc import Callable

from citecue_indexer.errors import CiteCueError
from citecue_indexer.home import Settings
from citecue_indexer.manuscripts import manuscript_stamps
from citecue_indexer.sources import Source, open_source

_DEFAULT_POLL_SECONDS = 1.0


class Watcher:
    def __init__(self, settings: Callable[[], Settings]) -> None:
        """Looks once now. Whatever changes from here on is reported."""
        self._settings = settings
        self._library = ""
        self._source: Source | None = None
        self._seen = self._look()

    def watch(self, on_change: Callable[[], None], stopping: threading.Event) -> None:
        while not stopping.wait(self._source.poll_seconds if self._source else _DEFAULT_POLL_SECONDS):
            if (now := self._look()) != self._seen:
                self._seen = now
                on_change()

    def _look(self) -> object:
        try:
            settings = self._settings()
            if self._source is None or settings.library != self._library:
                self._source, self._library = open_source(settings.library or ""), settings.library or ""
            return self._library, self._source.stamp(), manuscript_stamps(settings.manuscripts)
        except (CiteCueError, OSError) as error:
            return str(error)  # a fault's coming and going are changes too, and the sync reports it
