"""A project's bibliography files as one: what they hold, and which of them takes a new entry."""

import re
import shutil
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from citecue.bibliography.appending import WRITABLE_SUFFIXES, appending
from citecue.bibliography.changes import Change, saved
from citecue.bibliography.declaring import declarations, quarto_settings
from citecue.bibliography.dialects import dialect_for, takes_any_script
from citecue.bibliography.errors import BibliographyError, NowhereToAddError
from citecue.bibliography.exporters import why_left_alone
from citecue.bibliography.identity import RecordFinder
from citecue.bibliography.keys import free_key
from citecue.bibliography.reading import keys_in, records_in
from citecue_indexer.records import FILE_LIBRARY, Item
from citecue_indexer.text.files import as_on_disk, files_with_suffix
from citecue_indexer.text.project import Project, find_project

_FIRST_FILE = "references.bib"
_SECOND_FILE = "citecue.bib"
_NOT_LATIN = re.compile(r"[^\0-\u017f]")
_READING = threading.Lock()  # a large file takes seconds, in which each keystroke would start on it again


class Bibliography:
    """An `item` is one as the server's replies give it. `unsaved` texts count instead of their files."""

    def __init__(self, project: Project, unsaved: Mapping[Path, str] | None = None) -> None:
        self._project = project
        self._unsaved = dict(unsaved or {})
        self._finders: list[RecordFinder] = []
        self._faults: dict[Path, str] = {}
        self._taken: set[str] = set()
        self.records: dict[str, Item] = {}
        for path in project.bibliographies or filter(None, [self._implied]):
            self._read(path)

    @property
    def faults(self) -> list[str]:
        return list(self._faults.values())

    def key_for(self, item: Mapping[str, Any]) -> str:
        """The key that the work has here, or else the one that it would be added under."""
        if record := self.find(item):
            return record.citekey
        wanted: str = item["citekey"]
        if _NOT_LATIN.search(wanted) and not self._takes_any_script:
            wanted = wanted.encode("punycode").decode()  # without those letters, many works would want one key
        return free_key(wanted, self._taken, self._project.format)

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
        if record := self.find(item):
            if self._implied and not path:
                problem = f"{record.citekey} is in {self._implied.name}, but {self._names_none}."
                raise NowhereToAddError(problem, self._implied)
            return None
        key = self.key_for(item)
        if self._faults:  # the work or its key may be in that file
            raise BibliographyError(f"{key} was not added to the bibliography. {self.faults[0]}")
        if typeset := self._lone_bbl():
            raise BibliographyError(
                f"{key} was not added: the references are only in {typeset.name}, and a new .bib file would "
                "make TeX write over them. Put the paper's own .bib file back first."
            )
        if not path or self._why_not(path):
            path = self._target(key)
        text = self._text(path)
        dialect = dialect_for(self._project, path, text, saved(path).encoding)
        return appending(path, text, key, item["csl"], dialect, for_typst=self._project.format == "typst")

    def declaration(self, path: Path) -> Change | None:
        """The change to the document that makes it use this file too, if there is a sure one."""
        if path in self._project.bibliographies:
            return None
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
                self._taken |= _taken(text, path)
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
            else f"{key} has no entry, as {self._names_none}.",
            spare,
        )

    def _why_not(self, path: Path) -> str:
        if path.suffix.lower() not in WRITABLE_SUFFIXES:
            return "is in a format that CiteCue does not write"
        if self._installed(path):
            return "is in TeX's own folders"
        if not path.parent.is_dir():
            return "is in a folder that does not exist"
        return why_left_alone(path, self._text(path), self._project.sources.values())

    @property
    def _folder(self) -> Path:
        return (quarto_settings(self._project) or self._project.root).parent

    @property
    def _names_none(self) -> str:
        return f"{self._project.root.name} names no bibliography"

    @cached_property
    def _implied(self) -> Path | None:
        """The .bib file beside a document that names none. It is most likely named on a command line."""
        if self._project.bibliographies or not self._project.root.name:
            return None
        beside = files_with_suffix(self._folder, ".bib")
        if len(beside) > 1:
            beside = [path for path in beside if path.name.lower() == _FIRST_FILE]
        # BibTeX cannot open Zotero's "My Library.bib".
        return next((p.resolve() for p in beside if self._project.format != "latex" or " " not in p.name), None)

    @cached_property
    def _takes_any_script(self) -> bool:
        return takes_any_script(self._project)

    def _spare(self) -> Path:
        first = self._implied or self._folder / _FIRST_FILE
        is_second = self._project.bibliographies or self._why_not(first)
        return as_on_disk(self._folder / _SECOND_FILE if is_second else first).resolve()

    def _lone_bbl(self) -> Path | None:
        """A paper from arXiv or a journal often comes with its typeset references and no .bib file."""
        project = self._project
        if project.format != "latex" or not project.bibliographies or self.records:
            return None
        typeset = as_on_disk(project.root.with_suffix(".bbl"))
        is_filled = re.search(r"\\(?:bibitem|entry)\b", saved(typeset).text)
        return typeset if is_filled and not any(map(Path.exists, project.bibliographies)) else None

    def _installed(self, path: Path) -> Path | None:
        """A new file of that name would hide the one that TeX finds by itself."""
        return _found_by_tex(path.name) if self._project.format == "latex" and not path.exists() else None


@lru_cache(maxsize=8)
def _finder(text: str, path: Path) -> RecordFinder:
    return RecordFinder(records_in(text, path).values())


@lru_cache(maxsize=8)
def _taken(text: str, path: Path) -> set[str]:
    return {key.casefold() for key in (*records_in(text, path), *keys_in(text))}


@lru_cache(maxsize=32)
def _found_by_tex(name: str) -> Path | None:
    if program := shutil.which("kpsewhich"):
        with suppress(OSError, ValueError, subprocess.SubprocessError):
            printed = subprocess.check_output(
                [program, "--", name],
                stdin=subprocess.DEVNULL,
                timeout=10,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            found = Path(printed.decode().strip())
            return found if found.is_absolute() else None  # a relative one is in the folder that we happen to run in
    return None
