"""Defines what the reader of every bibliography format returns, and what it raises."""

import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from citecue_core.errors import LibraryError, Problem, ProblemKind
from citecue_core.library.items import Collection, Csl

_CONTROL_BYTES = bytes([*range(0x09), *range(0x0E, 0x20)])


class UnreadableBibliographyError(LibraryError):
    """No entry of the file can be read. `line` is where the fault lies, if it lies at one place."""

    def __init__(self, path: Path, predicate: str, line: int | None = None) -> None:
        super().__init__(f"{path} {predicate}")
        self.path, self.line = path, line


@dataclass(frozen=True)
class Entry:
    line: int
    csl: Csl
    citekey: str = ""
    uri: str = ""
    tags: tuple[str, ...] = ()
    collections: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # The paths are as the file spells them, perhaps for another machine.
    is_retracted: bool = False


@dataclass
class BibliographyContents:
    """Holds one file's entries, in order, and what went wrong in reading them."""

    path: Path
    entries: list[Entry] = field(default_factory=list)
    broken_keys: list[str] = field(default_factory=list)  # The entries with these keys could not be read.
    collections: list[Collection] = field(default_factory=list)
    attachment_folders: list[Path] = field(default_factory=list)  # These are searched after the file's own folder.
    problems: list[Problem] = field(default_factory=list)

    def report(self, kind: ProblemKind, line: int, cause: str, item: str = "") -> None:
        self.problems.append(Problem(kind, f"{self.path.name}:{line}", cause, item))


def without_controls(text: str) -> str:
    """Returns the text in NFC, without the control characters that come along when text is copied out of a PDF."""
    data = text.encode(errors="surrogatepass")  # Bytes are searched several times as fast.
    kept = data.translate(None, _CONTROL_BYTES)
    return unicodedata.normalize("NFC", text if len(kept) == len(data) else kept.decode(errors="surrogatepass"))
