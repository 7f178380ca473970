"""Putting chosen citations into a manuscript's files, so that nothing of the writer's can be lost."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any

from citecue.bibliography import Bibliography, BibliographyError, NowhereToAddError
from citecue.bibliography.changes import Change, is_read_only, saved
from citecue.editing import Edit, Style, edited
from citecue.errors import RequestError
from citecue_indexer.text.project import find_project

Json = dict[str, Any]


class Filling:
    def __init__(self, file: Path, format: str | None, output: Path | None) -> None:
        self._file = file.resolve()
        self._output = None if output is None or _is_among(output, [file]) else output.resolve()
        self.project = find_project(file, format=format)
        if self._output and _is_among(self._output, [*self.project.sources, *self.project.bibliographies]):
            raise RequestError(f"{output} is part of this manuscript, and would be lost. Give --output another name.")
        self._saved = {path: saved(path) for path in self.project.included_by(file)}
        self.texts = {path: one.text for path, one in self._saved.items()}
        self.targets = [self._file] if output else list(self.texts)
        self.notices: list[str] = []
        self._style, self._bibliography = Style(self.project), Bibliography(self.project)
        self._edits: dict[Path, list[Edit]] = defaultdict(list)
        self._works: dict[str, Json] = {}

    def cite(self, path: Path, start: int, end: int, works: Sequence[Json]) -> list[str]:
        """The keys that take the place of this mark."""
        keys = [self._bibliography.key_for(work) for work in works]
        if keys:
            self._edits[path].append(self._style.at_mark(self.texts[path], start, end, keys))
            self._works.update(zip(keys, works, strict=True))
        return keys

    def save(self) -> list[Json]:
        """Each file that was written, and its backup. An output is written even if nothing was filled."""
        paths = [self._file] if self._output else list(self._edits)
        return [self._save(path, edited(self.texts[path], self._edits[path])) for path in paths]

    def add_entries(self, agrees_to: Callable[[str, Path], bool] | None) -> list[Json]:
        """`agrees_to` is asked once, if the project has no bibliography to add to, about a file that could be one."""
        added, unlisted, cause = [], [], ""
        for key, work in self._works.items():
            try:
                try:
                    path = self._bibliography.add(work)
                except NowhereToAddError as error:
                    ask, agrees_to = agrees_to, None
                    if not (ask and self._declare(error, ask)):
                        raise
                    path = self._bibliography.add(work)
                added += [{"citekey": key, "file": str(path)}] if path else []
            except BibliographyError as error:
                unlisted.append(key)
                cause = cause or str(error)
        if unlisted:
            self.notices.append(cause + (f" The same goes for {', '.join(unlisted[1:])}." if unlisted[1:] else ""))
        return added

    def _declare(self, error: NowhereToAddError, agrees_to: Callable[[str, Path], bool]) -> bool:
        if self._output:  # the document that would have to name the file is to stay as it is
            return False
        change = self._bibliography_now().declaration(error.spare)
        if not change or not agrees_to(str(error), error.spare):
            return False
        change.write()
        self._bibliography = self._bibliography_now()
        return True

    def _bibliography_now(self) -> Bibliography:
        return Bibliography(find_project(self._file, format=self.project.format))

    def _save(self, path: Path, text: str) -> Json:
        before = self._saved[path]
        target, encoding = self._output or path, before.encoding
        try:
            text.encode(encoding)
        except UnicodeEncodeError as error:
            target, encoding = self._output or unused_name(path, ".filled", path.suffix), "utf-8"
            lacking = f"{path.name} is saved as {before.encoding}, which has no “{error.object[error.start]}”"
            self.notices.append(f"{lacking}, so the result is in {target.name}, as UTF-8.")
        if target == path:
            try:
                return self._replace(path, text)
            except BibliographyError as error:
                target = unused_name(path, ".filled", path.suffix)
                self.notices.append(f"{error} The result is in {target.name}.")
        return write_copy(text.encode(encoding), target, path, ".filled", self.notices)

    def _replace(self, path: Path, text: str) -> Json:
        before = self._saved[path]
        if is_read_only(path) or saved(path) != before:
            cause = "is read-only" if is_read_only(path) else "was changed meanwhile"
            raise BibliographyError(f"{path.name} {cause} and is left alone.")
        try:
            backup = shutil.copy2(path, unused_name(path, path.suffix, ".bak"))
        except OSError as error:
            raise BibliographyError(f"{path.name} cannot be backed up ({error.strerror}) and is left alone.") from error
        Change(path, before.text, 0, len(before.text), text).write()
        return {"file": str(path), "backup": str(backup)}


def _is_among(path: Path, files: Sequence[Path]) -> bool:
    """Under any of its names: a link, or another case on a disk that ignores it."""
    return path.exists() and any(file.exists() and path.samefile(file) for file in files)


def write_copy(data: bytes, target: Path, original: Path, label: str, notices: list[str]) -> Json:
    """Failing the target, beside the original or in the working folder: the user's choices must not be lost."""
    spares = (unused_name(folder / original.name, label, original.suffix) for folder in (original.parent, Path()))
    faults = []
    for path in chain([target], spares):
        try:
            path.write_bytes(data)
        except OSError as error:
            faults.append(f"{path} cannot be written: {error.strerror}.")
        else:
            notices += [f"{fault} The result is in {path.name} instead." for fault in faults[:1]]
            return {"file": str(path.resolve()), "backup": None}
    raise RequestError(f"{faults[0]} Give --output a place that can be.")


def unused_name(path: Path, middle: str, suffix: str) -> Path:
    """Beside the file. An earlier backup is never written over."""
    names = (f"{path.stem}{middle}{f'.{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(beside for name in names if not (beside := path.with_name(name)).exists())
