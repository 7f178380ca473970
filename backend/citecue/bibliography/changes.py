"""A change to a user's file that keeps its encoding, its line ends and every other byte."""

import codecs
import os
import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

from citecue.bibliography.errors import BibliographyError
from citecue_indexer.text.files import LARGEST_BIBLIOGRAPHY, file_stamp, read_exactly


@dataclass(frozen=True)
class Saved:
    text: str = ""
    encoding: str = "utf-8"


def saved(path: Path) -> Saved:
    """A file that does not exist yet is empty."""
    try:
        return _saved(path, file_stamp(path))
    except FileNotFoundError:
        return Saved()
    except (OSError, ValueError) as error:
        raise BibliographyError(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from error


@lru_cache(maxsize=8)
def _saved(path: Path, stamp: str) -> Saved:
    text, encoding = read_exactly(path, LARGEST_BIBLIOGRAPHY)
    return Saved(text, codecs.lookup(encoding).name)


@dataclass(frozen=True)
class Change:
    path: Path
    source: str  # the text that it was made for
    start: int
    end: int
    text: str

    @classmethod
    def of(cls, path: Path, source: str, start: int, end: int, text: str) -> Self:
        line_end = re.search(r"\r\n?|\n", source)
        return cls(path, source, start, end, re.sub(r"\r\n?|\n", line_end[0] if line_end else "\n", text))

    @property
    def result(self) -> str:
        return self.source[: self.start] + self.text + self.source[self.end :]

    def write(self) -> None:
        now = saved(self.path)
        if now.text != self.source:
            raise BibliographyError(f"{self.path.name} has just changed, so it was left as it is. Try again.")
        if is_read_only(self.path):
            raise BibliographyError(f"{self.path.name} is read-only, so it was left as it is.")
        try:
            _write(self.path.resolve(), self.result.encode(now.encoding))
        except UnicodeEncodeError as error:
            raise BibliographyError(
                f"{self.path.name} is saved as {now.encoding}, which has no “{error.object[error.start]}”. "
                "Save it as UTF-8, and try again."
            ) from error
        except OSError as error:
            raise BibliographyError(f"{self.path} cannot be written: {error.strerror}.") from error


def is_read_only(path: Path) -> bool:
    return path.exists() and not os.access(path, os.W_OK)


def _write(path: Path, data: bytes) -> None:
    """A replaced file loses its owner and its hard links, so it is replaced only where a crash could cost text."""
    before = path.read_bytes() if path.exists() else None
    if before is not None and (data.startswith(before) or path.stat().st_nlink > 1):
        kept = len(before) if data.startswith(before) else 0
        try:
            _put(path, data, kept)
        except OSError:
            with suppress(OSError):
                _put(path, before, kept)
            raise
        return
    temporary = path.with_name(f".{path.name}.{os.getpid()}.citecue")
    try:
        temporary.touch()
        if before is not None:
            shutil.copymode(path, temporary)
        _put(temporary, data, 0)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _put(path: Path, data: bytes, start: int) -> None:
    with path.open("r+b") as file:
        file.seek(start)
        file.write(data[start:])
        file.truncate()
        os.fsync(file.fileno())
