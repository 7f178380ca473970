"""Prints what to cite in a passage, or at a place in a file."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import click
from msgspec.structs import replace

from citecue.api import routes
from citecue.api.errors import RequestError
from citecue.api.requests import Filter, SuggestRequest
from citecue.backend import Backend
from citecue.cli.manuscripts import format_option, read_source, require_format
from citecue.cli.options import Command, filter_options, home_option, json_option
from citecue.cli.projects import opened
from citecue.cli.terminal import err, out, print_json, print_notices, shown_path
from citecue.cli.works import print_suggestions, under_keys_to_write
from citecue_core.manuscripts.formats import DEFAULT_FORMAT, Format, format_for_suffix
from citecue_core.manuscripts.marks import PLACEHOLDER
from citecue_core.manuscripts.office import is_office
from citecue_core.manuscripts.placeholders import find_placeholders
from citecue_core.manuscripts.places import Places
from citecue_core.manuscripts.project import Project, find_project
from citecue_core.text.edits import Span, normalised

_PLACE = re.compile(r"(?P<file>.+?)(?::(?:cell ?(?P<cell>\d{1,9}):)?(?P<line>\d{1,9})(?::(?P<column>\d{1,9}))?)?")


@click.command("suggest", cls=Command)
@click.argument("text")
@format_option(f"Default: by the file's suffix, else {DEFAULT_FORMAT.name}.")
@click.option("-n", "--limit", type=int, default=5, show_default=True, help="Suggestions.")
@click.option("--quick", is_flag=True, help="Skip the second look, in which a model reads the best works.")
@filter_options
@home_option
@json_option
def command(
    text: str, format: Format | None, limit: int, quick: bool, filter: Filter, home: Path, as_json: bool
) -> None:
    """Suggest what to cite.

    TEXT is a passage, in which [?] marks the cursor (default: its end), or a place in a file, as FILE:LINE:COLUMN.
    FILE alone, or a project's folder or .zip, means its first mark. In a .docx or .odt, LINE counts paragraphs.
    In a notebook, a place is "FILE:cell N:LINE:COLUMN".
    """
    with _request_for(text, format) as request:
        reply = Backend(home).ask(routes.SUGGEST, replace(request, limit=limit, filter=filter, second_look=not quick))
    reply = replace(reply, suggestions=under_keys_to_write(reply.suggestions))
    if as_json:
        print_json(reply)
        return
    print_notices(reply.notices)
    if not reply.suggestions:
        out.print("There is nothing to suggest: no item passes the filter, or the library is empty.")
    print_suggestions(out, reply.suggestions, reply.missing, reply.nothing_fits)


@contextmanager
def _request_for(text: str, format: Format | None) -> Iterator[SuggestRequest]:
    place = _PLACE.fullmatch(text)
    if not place or not _is_file_name(place["file"], has_line=bool(place["line"])):
        marks = find_placeholders(text, format or DEFAULT_FORMAT)
        cursor = marks[0][0] + 1 if marks else len(text)
        yield SuggestRequest(before=text[:cursor], after=text[cursor:], format=format.name if format else None)
        return
    cell, line = (int(place[name]) if place[name] else None for name in ("cell", "line"))
    column = max(1, int(place["column"])) if place["column"] else None
    with opened(Path(place["file"])) as main:
        print_notices(main.notices)
        path = main.file
        yield (
            _in_office_file(path, line, column) if is_office(path) else _in_text_file(path, format, cell, line, column)
        )


def _is_file_name(name: str, has_line: bool) -> bool:
    """Tells a file's name from a passage. A passage can end in 10:30:00, and a mistyped name must not pass for one."""
    path = Path(name)
    has_suffix = format_for_suffix(path.suffix) or is_office(path) or path.suffix.lower() == ".zip"
    # Unlike `Path.exists`, this does not raise on a long name.
    return bool(has_suffix and (has_line or " " not in name)) or os.path.exists(name)  # noqa: PTH110


def _in_text_file(
    path: Path, format: Format | None, cell: int | None, line: int | None, column: int | None
) -> SuggestRequest:
    """Puts the cursor at that place. With no column it is at the line's end, and with no line at the first [?]."""
    text = normalised(read_source(path))
    format = require_format(path, format or format_for_suffix(path.suffix) or DEFAULT_FORMAT)
    project = find_project(path, format=format)
    if line is None:
        return _at_first_mark(path, project)
    try:
        cursor = Places(text, format).offset(cell, line, column)
    except ValueError as error:
        raise RequestError(f"{path} {error}.") from error
    beside = (mark for mark in _marks(text, project.format, project) if mark[0] <= cursor <= mark[1])
    return _request_at(path, text, next(beside, (cursor, cursor)), format)


def _at_first_mark(path: Path, project: Project) -> SuggestRequest:
    """Puts the cursor at the first mark of the file, or else of the files that it includes."""
    for file in sorted(project.included_by(path), key=lambda file: file != path.resolve()):
        text, format = project.sources[file], project.format_of(file)
        if mark := next(iter(_marks(text, format, project)), None):
            place = Places(text, format).at(mark[0])
            err.print(f"The first mark is at {shown_path(file)}:{place}.", soft_wrap=True, style="dim")
            return _request_at(file, text, mark, format)
    raise RequestError(f"{path} has no {PLACEHOLDER} mark. Add one, or give the place as {path}:LINE:COLUMN.")


def _marks(text: str, format: Format, project: Project) -> list[Span]:
    @cache
    def keys() -> set[str]:
        from citecue.editing.bibliography import Bibliography  # It is slow, and only a key such as "ref" needs it.

        return {*Bibliography(project).records, *project.inline_keys}

    return find_placeholders(text, format, lambda key: key in keys(), project.labels)


def _request_at(path: Path, text: str, place: Span, format: Format) -> SuggestRequest:
    before, after, document = text[: place[0]], text[place[1] :], str(path.resolve())
    return SuggestRequest(before=before, after=after, format=format.name, document=document, project=True)


def _in_office_file(path: Path, paragraph: int | None, column: int | None) -> SuggestRequest:
    """Puts the cursor at that place. With no column it is at the first [?] there, or else at the paragraph's end."""
    from citecue_core.manuscripts.office.opening import explaining_faults, read_office

    with explaining_faults(path):
        office = read_office(path)
    text = office.text
    if not (span := (0, len(text)) if paragraph is None else office.paragraph(paragraph)):
        raise RequestError(f"{path} has no paragraph {paragraph}. Those that are not empty count, from 1.")
    marks = [mark for mark in office.placeholders.values() if span[0] <= mark[0] < span[1]]
    if column is None and marks:
        start, end = marks[0]
    elif paragraph:
        start = end = span[1] if column is None else min(span[0] + column - 1, span[1])
    else:
        raise RequestError(f"{path} has no {PLACEHOLDER} mark. Add one, or give the place as {path}:PARAGRAPH.")
    fields = tuple(office.codes)
    return SuggestRequest(before=text[:start], after=text[end:], fields=fields, document=str(path.resolve()))
