"""A project's bibliography files as one: what they hold, and which of them takes a new entry."""

import shutil
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from citecue.bibliography.appending import WRITABLE_SUFFIXES, appending
from citecue.bibliography.changes import Change, saved
from citecue.bibliography.declaring import declarations, quarto_settings
from citecue.bibliography.dialects import dialect_for
from citecue.bibliography.errors import BibliographyError, NowhereToAddError
from citecue.bibliography.exporters import why_left_alone
from citecue.bibliography.identity import RecordFinder
from citecue.bibliography.keys import free_key
from citecue.bibliography.reading import records_in
from citecue_indexer.records import FILE_LIBRARY, Item
from citecue_indexer.text.project import Project, find_project

_FIRST_FILE = "references.bib"
_SECOND_FILE = "citecue.bib"
_READING = threading.Lock()  # a large file takes seconds, in which each keystroke would start on it again


class Bibliography:
    """An `item` is one as the server's replies give it. `unsaved` texts count instead of their files."""

    def __init__(self, project: Project, unsaved: Mapping[Path, str] | None = None) -> None:
        self._project = project
        self._unsaved = dict(unsaved or {})
        self._finders: list[RecordFinder] = []
        self._faults: dict[Path, str] = {}
        self.records: dict[str, Item] = {}
        for path in project.bibliographies:
            self._read(path)

    @property
    def faults(self) -> list[str]:
        return list(self._faults.values())

    def key_for(self, item: Mapping[str, Any]) -> str:
        """The key that the work has here, or else the one that it would be added under."""
        record = self.find(item)
        return record.citekey if record else free_key(item["citekey"], self.records, self._project.format)

    def find(self, item: Mapping[str, Any]) -> Item | None:
        wanted = Item(FILE_LIBRARY, "", item["csl"], citekey=item["citekey"])
        return next(filter(None, (finder.find(wanted) for finder in self._finders)), None)

    def add(self, item: Mapping[str, Any]) -> Path | None:
        """The file that was written, or None if the work was there already."""
        if (change := self.addition(item)) is None:
            return None
        change.write()
        self._read(change.path)
        return change.path

    def addition(self, item: Mapping[str, Any], path: Path | None = None) -> Change | None:
        """To `path`, if given, which the document need not name yet."""
        if path:
            self._read(path)
        if self.find(item):
            return None
        key = self.key_for(item)
        if self._faults:  # the work or its key may be in that file
            raise BibliographyError(f"{key} was not added to the bibliography. {self.faults[0]}")
        path = path or self._target(key)
        text = self._text(path)
        dialect = dialect_for(self._project, path, text, saved(path).encoding)
        return appending(path, text, key, item["csl"], dialect, for_typst=self._project.format == "typst")

    def declaration(self, path: Path) -> Change | None:
        """The change to the document that makes it use this file too, if there is a sure one."""
        for change in declarations(self._project, path, self._text):
            unsaved = self._project.sources | self._unsaved | {change.path: change.result}
            declared = find_project(self._project.root, unsaved, self._project.format).bibliographies
            if {*declared} >= {*self._project.bibliographies, path}:
                return change
        return None

    def _text(self, path: Path) -> str:
        return self._unsaved[path] if path in self._unsaved else saved(self._installed(path) or path).text

    def _read(self, path: Path) -> None:
        try:
            with _READING:
                text = self._text(path)
                self.records |= records_in(text, path)
                self._finders.append(_finder(text, path))
        except BibliographyError as error:
            self._faults[path] = str(error)

    def _target(self, key: str) -> Path:
        """The last that exists: earlier ones tend to be abbreviations, or a journal's or a field's own list."""
        reasons = {path: self._why_not(path) for path in self._project.bibliographies}
        if usable := [path for path, reason in reasons.items() if not reason]:
            return max(reversed(usable), key=Path.exists)
        spare = self._spare()
        problem = " and ".join(f"{path.name} {reason}" for path, reason in reasons.items())
        raise NowhereToAddError(
            f"{key} is not in the bibliography, and was not added: {problem}."
            if problem
            else f"{key} has no entry, as {self._project.root.name} names no bibliography.",
            spare,
        )

    def _why_not(self, path: Path) -> str:
        if path.suffix.lower() not in WRITABLE_SUFFIXES:
            return "is in a format that CiteCue does not write"
        if self._installed(path):
            return "is in TeX's own folders"
        return why_left_alone(path, self._text(path), self._project.sources.values())

    def _spare(self) -> Path:
        """A lone .bib file beside a document that names none is most likely meant for it."""
        folder = (quarto_settings(self._project) or self._project.root).parent
        if self._project.bibliographies:
            return folder / _SECOND_FILE
        beside = list(folder.glob("*.bib"))
        first = beside[0].resolve() if len(beside) == 1 else folder / _FIRST_FILE
        return folder / _SECOND_FILE if self._why_not(first) else first

    def _installed(self, path: Path) -> Path | None:
        """A new file of that name would hide the one that TeX finds by itself."""
        return _found_by_tex(path.name) if self._project.format == "latex" and not path.exists() else None


@lru_cache(maxsize=8)
def _finder(text: str, path: Path) -> RecordFinder:
    return RecordFinder(records_in(text, path).values())


@lru_cache(maxsize=32)
def _found_by_tex(name: str) -> Path | None:
    if program := shutil.which("kpsewhich"):
        with suppress(OSError, ValueError, subprocess.SubprocessError):
            printed = subprocess.check_output([program, "--", name], stdin=subprocess.DEVNULL, timeout=10)
            found = Path(printed.decode().strip())
            return found if found.is_absolute() else None  # a relative one is in the folder that we happen to run in
    return None
