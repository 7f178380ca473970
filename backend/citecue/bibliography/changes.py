"""A change to a user's file that keeps its encoding, its line ends and every other byte."""

import codecs
import re
import shutil
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

from citecue.bibliography.errors import BibliographyError
from citecue_indexer.text.files import file_stamp, read_exactly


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
    text, encoding = read_exactly(path)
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
        # Beside the file and then moved over it, so that a full disk cannot leave half of it.
        temporary = self.path.with_name(f".{self.path.name}.citecue")
        try:
            data = self.result.encode(now.encoding)
            try:
                temporary.write_bytes(data)
                if self.path.exists():
                    shutil.copymode(self.path, temporary)
                temporary.replace(self.path)
            finally:
                temporary.unlink(missing_ok=True)
        except UnicodeEncodeError as error:
            raise BibliographyError(
                f"{self.path.name} is saved as {now.encoding}, which has no “{error.object[error.start]}”. "
                "Save it as UTF-8, and try again."
            ) from error
        except OSError as error:
            raise BibliographyError(f"{self.path} cannot be written: {error.strerror}.") from error
