"""Runs the indexer as a child process, which keeps torch out of the server and frees the memory afterwards."""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import asdict

import msgspec

from citecue.api.errors import IndexerError
from citecue_core.errors import Problem, ReportedError
from citecue_core.home import PRIVATE, Home, Settings
from citecue_core.progress import Progress, Summary

IndexerEvent = Progress | Problem | Summary


class IndexerProcess:
    def __init__(self, home: Home, chosen: Settings) -> None:
        self._log = home.folder / "indexer.log"
        self.was_stopped = False
        # -P keeps the folder that the user happens to be in off the import path.
        command = [sys.executable, "-P", "-m", "citecue_indexer", str(home.folder), json.dumps(asdict(chosen))]
        self._log.touch(PRIVATE)
        with self._log.open("wb") as log:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log)

    def events(self) -> Iterator[IndexerEvent]:
        """Yields what the indexer reports until it ends. Raises its error if it fails, unless it was stopped."""
        error: ReportedError | None = None
        with self._process as process:
            for line in process.stdout or ():
                match json.loads(line) if line.endswith(b"\n") else None:  # A kill can cut the last line short.
                    case {"progress": progress}:
                        yield msgspec.convert(progress, Progress)
                    case {"warning": problem}:
                        yield msgspec.convert(problem, Problem)
                    case {"summary": summary}:
                        yield msgspec.convert(summary, Summary)
                    case {"error": reported}:
                        error = ReportedError(**reported)
            process.wait()  # Leaving the block closes its input, which it would take for an order to stop.
        if process.returncode and not self.was_stopped:
            raise error or IndexerError(
                f"The indexer stopped with exit status {process.returncode}; {self._log} may say why. "
                "`citecue index` resumes where it stopped."
            )

    def stop(self) -> None:
        """Tells the indexer to stop. It cleans up if it can, and ends within seconds if it cannot."""
        self.was_stopped = True
        assert self._process.stdin
        self._process.stdin.close()
