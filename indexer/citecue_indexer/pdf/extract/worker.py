"""Runs as the child process of PdfReader. It reads its limits, then one request a line, and answers each in JSON.

PDFium is called through ctypes, which releases the GIL, so the two guard threads run even while it hangs.
"""

import json
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path
from queue import SimpleQueue

import psutil
import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from citecue_indexer.pdf.extract.fingerprint import fingerprint
from citecue_indexer.pdf.extract.layout import page_text
from citecue_indexer.pdf.extract.lines import page_lines
from citecue_indexer.pdf.extract.metadata import read_metadata
from citecue_indexer.pdf.extract.missing_fonts import widen_unseen_text
from citecue_indexer.pdf.extract.opening import Opening
from citecue_indexer.pdf.extract.reader import Limits, UnreadablePdfError

_TICK_SECONDS = 0.1
_PAGES_PER_OPENING = 200  # PDFium frees what it has parsed only when the file is closed.
_OPENING_PAGES = 5  # A book's title page and its copyright notice come after its cover and some blank pages.
_REPLYING = threading.Lock()


class Watchdog:
    """Ends the process, with a last reply, when a file passes a limit on time or memory."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.file_began: float | None = None
        self.page_began = 0.0

    def run(self) -> None:
        process, parent = psutil.Process(), os.getppid()
        worked, idle = 0.0, 0.0
        while os.getppid() == parent:
            time.sleep(_TICK_SECONDS)
            now, began = time.process_time(), self.file_began
            # Idleness is counted in ticks and not by the clock, which runs on while a laptop sleeps.
            if began is None or now - time.thread_time() > worked + 0.001:
                worked, idle = now - time.thread_time(), 0.0
            idle += _TICK_SECONDS
            if began is not None and (
                cause := self._limit_passed(now - began, now - self.page_began, idle, process.memory_info().rss)
            ):
                _reply(error=cause, fatal=True, may_pass=idle > self._limits.idle_seconds)
                break
        os._exit(1)

    def _limit_passed(self, file_seconds: float, page_seconds: float, idle_seconds: float, memory: int) -> str:
        limits = self._limits
        if memory > limits.megabytes << 20:
            return f"reading it took too much memory (over {limits.megabytes} MB)"
        if page_seconds > limits.page_seconds:
            return f"reading it took too long (over {limits.page_seconds:g} seconds for one page)"
        if file_seconds > limits.file_seconds:
            return f"reading it took too long (over {limits.file_seconds:g} seconds)"
        if idle_seconds > limits.idle_seconds:
            return f"reading it took too long (its drive gave nothing for {limits.idle_seconds:g} seconds)"
        return ""


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle, and is no fault of the file.
    limits = Limits(**json.loads(sys.stdin.buffer.readline()))
    watchdog = Watchdog(limits)
    requests: SimpleQueue[list[str]] = SimpleQueue()
    threading.Thread(target=watchdog.run, daemon=True).start()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    _reply(ready=True)
    while True:
        wanted, name = requests.get()
        path = Path(name)
        watchdog.file_began = watchdog.page_began = time.process_time()
        try:
            reply = {wanted: _answer(wanted, path, limits, watchdog)}
        except (UnreadablePdfError, pypdfium2.PdfiumError, OSError, MemoryError) as error:
            reply = {
                "error": _cause(error),
                "fatal": isinstance(error, MemoryError),
                "may_pass": isinstance(error, OSError),
            }
        watchdog.file_began = None
        _reply(**reply)


def _listen(requests: SimpleQueue[list[str]]) -> None:
    """Queues the requests, and exits when the pipe closes, as it does however the parent ends."""
    for line in sys.stdin.buffer:
        requests.put(json.loads(line))
    os._exit(0)


def _reply(**fields: object) -> None:
    with _REPLYING:
        try:
            sys.stdout.buffer.write(json.dumps(fields).encode() + b"\n")
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(1)


def _answer(wanted: str, path: Path, limits: Limits, watchdog: Watchdog) -> object:
    if wanted == "fingerprint":
        return _fingerprint(path, limits)
    count = _count(path, limits)
    if wanted == "labels":
        with closing(pypdfium2.PdfDocument(path)) as document:
            return [_label(document, number) for number in range(count)]
    if wanted == "opening":
        return asdict(_opening(path, count))
    return count if wanted == "count" else _read(path, count, limits, watchdog)


def _count(path: Path, limits: Limits) -> int:
    with path.open("rb") as file:  # PDFium does not say why it cannot open a file.
        if not file.read(1):
            raise UnreadablePdfError("the file is empty")
    if path.stat().st_size > limits.file_megabytes << 20:
        raise UnreadablePdfError(f"it is larger than {limits.file_megabytes:,} MiB")
    with closing(pypdfium2.PdfDocument(path)) as document:
        if len(document) > limits.pages:
            raise UnreadablePdfError(f"it has too many pages (over {limits.pages:,})")
        return len(document)


def _label(document: pypdfium2.PdfDocument, number: int) -> str:
    try:
        return str(document.get_page_label(number))
    except UnicodeError:
        return ""


def _fingerprint(path: Path, limits: Limits) -> str:
    try:
        _count(path, limits)
    except pypdfium2.PdfiumError as error:
        if _is_locked(error):
            return ""
        raise
    with closing(pypdfium2.PdfDocument(path)) as document:
        return fingerprint(document)


def _opening(path: Path, count: int) -> Opening:
    pages = []
    with closing(pypdfium2.PdfDocument(path)) as document:
        for number in range(min(count, _OPENING_PAGES)):
            with (
                suppress(pypdfium2.PdfiumError),
                closing(document[number]) as page,
                closing(_text_of(page)) as text,
            ):
                pages.append(page_lines(text.raw, page.get_bbox()))
        return Opening(pages, read_metadata(document, path), count)


def _read(path: Path, count: int, limits: Limits, watchdog: Watchdog) -> list[str]:
    pages: list[str | None] = []
    characters = 0
    for page in _pages(path, count):
        watchdog.page_began = time.process_time()
        pages.append(page)
        characters += len(page or "")
        if characters > limits.characters:
            raise UnreadablePdfError(f"it has too much text (over {limits.characters:,} characters)")
    if not any(character.isalpha() for page in pages for character in page or ""):
        raise UnreadablePdfError("the file is damaged" if None in pages else "it has no text (a scan needs OCR first)")
    return [page or "" for page in pages]


def _pages(path: Path, count: int) -> Iterator[str | None]:
    """Yields the text of each page, or None for a damaged one, so that the rest can still be read."""
    for first in range(0, count, _PAGES_PER_OPENING):
        with closing(pypdfium2.PdfDocument(path)) as document:
            for number in range(first, min(count, first + _PAGES_PER_OPENING)):
                try:
                    with closing(document[number]) as page, closing(_text_of(page)) as text:
                        yield page_text(text.raw)
                except pypdfium2.PdfiumError:
                    yield None


def _text_of(page: pypdfium2.PdfPage) -> pypdfium2.PdfTextPage:
    widen_unseen_text(page.raw)
    return page.get_textpage()


def _is_locked(error: pypdfium2.PdfiumError) -> bool:
    return getattr(error, "err_code", None) in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY)


def _cause(error: Exception) -> str:
    if isinstance(error, pypdfium2.PdfiumError):
        return "it is protected by a password" if _is_locked(error) else "the file is damaged, or is not a PDF"
    if isinstance(error, OSError):
        return f"the file cannot be opened ({error.strerror or 'not a plain file'})"
    return "reading it took too much memory" if isinstance(error, MemoryError) else str(error)


if __name__ == "__main__":
    main()
