"""The document that a request names or holds, with its project and its bibliography."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from citecue.audit.keys import KnownKeys
from citecue.audit.prose import Spot, spots_of
from citecue.bibliography import Bibliography
from citecue.catalogue import Catalogue
from citecue.editing import Lines, Style
from citecue.errors import RequestError
from citecue.features.fields import Fields, Json
from citecue_indexer.records import FILE_LIBRARY, Item
from citecue_indexer.text.draft import Paragraph
from citecue_indexer.text.includes import includes_of
from citecue_indexer.text.manuscript import read_manuscript
from citecue_indexer.text.markup import FORMATS
from citecue_indexer.text.markup.marks import WANTED
from citecue_indexer.text.project import Project, find_project

_NO_FILE = Path()
_KEYS_NAMED = 5


class DocumentFields(Fields):
    def __init__(self, request: object, *more: str) -> None:
        known = ("document", "text", "format", "unsaved", "includes", "seconds", "limit", "filter", *more)
        super().__init__(request, known)

    def flag(self, name: str, default: bool) -> bool:
        return bool(self._typed(name, bool, "true or false", default))


@dataclass(frozen=True)
class Source:
    """One file's text, for turning offsets into lines and columns."""

    text: str

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.text)

    def range(self, start: int, end: int) -> Json:
        (line, column), (end_line, end_column) = self._lines.place(start), self._lines.place(end)
        return {
            "line": line,
            "column": column,
            "end_line": end_line,
            "end_column": end_column,
            "start": start,
            "end": end,
        }


class Document:
    """Files are named by their paths, and a text that has none by the empty string."""

    def __init__(
        self, project: Project, asked_about: list[Path], unsaved: dict[Path, str], catalogue: Catalogue
    ) -> None:
        self._project = project
        self.path = _name(asked_about[0])
        self.style = Style(project)
        self.sources = {_name(path): Source(text) for path, text in project.sources.items()}
        whole = {name: read_manuscript(s.text, project.format, project.labels) for name, s in self.sources.items()}
        self.files = {name: manuscript for name, manuscript in whole.items() if name in map(_name, asked_about)}
        self.paragraphs: list[Paragraph] = [p.paragraph for one in whole.values() for p in one.paragraphs]
        self.spots: list[Spot] = [spot for spot in spots_of(whole.items()) if spot.file in self.files]

        self.bibliography = Bibliography(replace(project, bibliographies=_bibliographies(project)), unsaved)
        written_out = (key for text in project.sources.values() for key in includes_of(text, project.format).entries)
        entries = {key: Item(FILE_LIBRARY, key, {}, key) for key in written_out} | self.bibliography.records
        self.keys = KnownKeys(catalogue, entries)

    @classmethod
    def of(cls, fields: DocumentFields, catalogue: Catalogue) -> Self:
        if "text" not in fields and "document" not in fields:
            raise RequestError("Send the draft as “text”, or its path as “document”.")
        format = fields.choice("format", FORMATS, "plain") if "format" in fields else None
        if not fields.text("document"):
            project = Project(_NO_FILE, format or "plain", {_NO_FILE: fields.text("text")})
            return cls(project, [_NO_FILE], {}, catalogue)
        path = _path(fields)
        unsaved = {_path(other): other.text("text") for other in fields.objects("unsaved", ("document", "text"))}
        unsaved |= {path: fields.text("text")} if "text" in fields else {}
        try:
            project = find_project(path, unsaved, format)
        except (OSError, ValueError) as error:
            raise RequestError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from error
        others = project.included_by(path) if fields.flag("includes", True) else []
        return cls(project, [path, *others], unsaved, catalogue)

    @cached_property
    def cited(self) -> list[str]:
        return [key.key for manuscript in self.files.values() for key in manuscript.keys if key.key != WANTED]

    def notices(self) -> list[str]:
        project = self._project
        found = [f"{path} is included, but was not read: {cause}." for path, cause in project.unreadable.items()]
        found += self.bibliography.faults
        lacking = [key for key in dict.fromkeys(self.cited) if key not in self.keys.entries]
        if lacking:
            found += [
                f"The bibliography {path} does not exist." for path in project.bibliographies if not path.exists()
            ]
        unlisted = [key for key in lacking if self.keys.record(key)]
        if unlisted and project.bibliographies and not self.bibliography.faults:
            listed = ", ".join(unlisted[:_KEYS_NAMED]) + (
                f" and {more} more" if (more := len(unlisted[_KEYS_NAMED:])) else ""
            )
            found.append(
                f"In your library but not in the bibliography, so the document will not resolve them: {listed}."
            )
        return found


def _name(path: Path) -> str:
    return "" if path == _NO_FILE else str(path)


def _path(fields: Fields) -> Path:
    if "\0" in (text := fields.text("document")) or not Path(text).is_absolute():
        raise RequestError("“document” must be an absolute path.")
    return Path(text).resolve()


def _bibliographies(project: Project) -> tuple[Path, ...]:
    """A document that names none is given one when it is compiled, most likely from its own folder."""
    if project.bibliographies or project.root == _NO_FILE:
        return project.bibliographies
    return tuple(sorted(project.root.parent.glob("*.bib")))
