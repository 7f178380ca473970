"""Reads PDFs in a child process, so that no file can crash, hang or exhaust the indexer."""

import json
import subprocess
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import msgspec

from citecue_core.errors import CiteCueError
from citecue_indexer.pdf.extract.opening import Opening


class UnreadablePdfError(Exception):
    """Says why one file gave no text. The reader can go on to the next file."""


@dataclass(frozen=True)
class Limits:
    """Holds the limits for one file. Work is measured in processor time, which a busy machine does not inflate."""

    page_seconds: float = 30
    file_seconds: float = 300
    # This limits a wait with no processor time at all, as on a network drive that has gone away.
    idle_seconds: float = 120
    megabytes: int = 2048  # This limits memory.
    file_megabytes: int = 1024
    pages: int = 5000
    characters: int = 20_000_000


class PdfReader:
    def __init__(self, limits: Limits | None = None) -> None:
        self._limits = limits or Limits()
        self._worker: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def pages(self, path: Path) -> list[str]:
        """Returns the text of each page, with a blank line between blocks and raised numbers as superscripts."""
        return list(self._request("pages", path))

    def opening(self, path: Path) -> Opening:
        """Returns the lines of the first pages, which a scan lacks, and the metadata."""
        return msgspec.convert(self._request("opening", path), Opening)

    def fingerprint(self, path: Path) -> str:
        """Returns a hash of what the pages show. It is empty if they are blank, or protected by a password."""
        return str(self._request("fingerprint", path))

    def page_count(self, path: Path) -> int:
        return int(self._request("count", path))

    def declared_labels(self, path: Path) -> list[str]:
        """Returns the label that the file gives each page, such as "iv" or "213", or else ""."""
        return list(self._request("labels", path))

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            worker.kill()
            # This closes its input too, which ends the real worker when we have only killed a launcher (Windows).
            with suppress(OSError), worker:
                pass

    def _request(self, wanted: str, path: Path) -> Any:
        """Returns the worker's answer about a file.

        Raises UnreadablePdfError, or OSError if the fault may be temporary.
        """
        if self._worker is None or self._worker.poll() is not None:
            self._start()
        try:
            reply = self._ask([wanted, str(path.absolute())])
        except BaseException:
            self.close()  # Otherwise the next file would get this one's reply.
            raise
        if wanted in reply:
            return reply[wanted]
        if reply.get("fatal", True):
            self.close()
        fault = OSError if reply.get("may_pass") else UnreadablePdfError
        raise fault(reply.get("error", "the file is damaged: it crashed the PDF reader"))

    def _start(self) -> None:
        self.close()
        self._worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "citecue_indexer.pdf.extract.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        if not self._ask(asdict(self._limits)):
            self.close()
            # No file is at fault, so none should be recorded as unreadable.
            raise CiteCueError("The PDF reader could not start. Reinstall the pypdfium2 package.")

    def _ask(self, request: object) -> dict[str, Any]:
        """Returns the worker's reply, or an empty one if it dies first. Its own limits make this wait end."""
        assert self._worker
        assert self._worker.stdin
        assert self._worker.stdout
        try:
            self._worker.stdin.write(json.dumps(request).encode() + b"\n")
            self._worker.stdin.flush()
            return dict(json.loads(self._worker.stdout.readline()))
        except (OSError, ValueError):
            return {}
