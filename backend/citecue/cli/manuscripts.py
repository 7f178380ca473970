"""Holds what `suggest`, `check` and `fill` share: reading a manuscript's file, and asking about the whole of it."""

from pathlib import Path
from typing import TypeVar

import click
from msgspec.structs import replace

from citecue.api import replies, requests
from citecue.api.errors import RequestError
from citecue.api.limits import require_readable
from citecue.api.routes import Route
from citecue.backend import Backend
from citecue.cli.options import Decorator
from citecue.cli.terminal import err, shown_path
from citecue_core.manuscripts.formats import DEFAULT_FORMAT, FORMATS, Format, format_for_suffix, readable_formats
from citecue_core.manuscripts.formats.base import Surroundings
from citecue_core.manuscripts.places import Place
from citecue_core.manuscripts.project import Project
from citecue_core.manuscripts.source import find_citations, read_file

_Request = TypeVar("_Request", bound=requests.Manuscript)
_Reply = TypeVar("_Reply", bound=replies.Round)

_ROUND_SECONDS = 3  # The progress bar is updated after each round.
_STAGE_LABELS = {
    "reading": "Reading sentences",
    "papers": "Reading the cited papers",
    "suggesting": "Finding works to suggest",
}

# Each of these has its own syntax, so no `--format` would fit it.
_OTHER_FORMATS = frozenset(
    ".adoc .asciidoc .bib .doc .epub .gdoc .htm .html .json .lyx .pages .pdf .rtf .scriv .texi .textile .wiki "
    ".xml".split()
)

file_argument = click.argument("file", type=click.Path(path_type=Path))


def format_option(help: str = "Default: by the file's suffix.") -> Decorator:
    """Returns the option `--format`, whose value reaches the command as a `Format` or as None."""
    choices = click.Choice(list(FORMATS))
    return click.option("--format", type=choices, callback=lambda _, __, name: FORMATS.get(name), help=help)


def read_source(path: Path) -> str:
    """Returns a file's text, with its own line ends. Raises RequestError if it cannot be read or is too long."""
    try:
        text = read_file(path).text
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise RequestError(f"{path} cannot be read: {cause}. {readable_formats()}.") from error
    require_readable([text])
    return text


def require_format(path: Path, chosen: Format | None) -> Format:
    """Returns the format that the user chose, or else the one that the file's suffix tells."""
    own = format_for_suffix(path.suffix)
    if path.suffix.lower() in _OTHER_FORMATS:
        raise RequestError(f"{path} is in a format that CiteCue does not read. {readable_formats()}.")
    if own and chosen and own != DEFAULT_FORMAT and not _reads_citations_of(own, chosen):
        raise RequestError(
            f"{path} is {own.title}, in which {chosen.title}'s citations mean nothing. Leave out --format."
        )
    if own and not own.is_typed:  # Its file is decoded by its suffix, whatever the user chose.
        return own
    if chosen and not chosen.is_typed:
        raise RequestError(f"A {chosen.title} is known by its suffix, so give {path} the suffix {chosen.suffixes[0]}.")
    if format := chosen or own:
        return format
    raise RequestError(
        f"The name of {path} does not tell its format. {readable_formats()}. If it is one, say which with --format."
    )


def ask_until_complete(backend: Backend, route: Route[_Request, _Reply], request: _Request) -> _Reply:
    """Returns the reply for a whole manuscript. That can take many rounds, between which a bar shows the progress."""
    from rich.progress import Progress

    request = replace(request, seconds=_ROUND_SECONDS)
    with Progress(console=err, transient=True, disable=not err.is_terminal) as bar:
        task = bar.add_task("", visible=False)
        while not (reply := backend.ask(route, request)).complete:
            now = reply.progress
            bar.update(task, description=_STAGE_LABELS[now.stage], completed=now.done, total=now.total, visible=True)
    return reply


def shown_place(finding: replies.Finding) -> str:
    """Returns where a finding or a mark is, as "paper.tex:3:14", "a.ipynb:cell 2:3:14" or "paper.docx: paragraph 3"."""
    where = finding.location
    within = Place(where.cell, where.line, where.column) if isinstance(where, replies.Range) else f" {where.place}"
    return f"{shown_path(finding.file or '')}:{within}"


def _reads_citations_of(own: Format, other: Format) -> bool:
    citation = other.citation(["key"], Surroundings("Text ", "."), Project.of_text("", other))
    return bool(find_citations(f"Text {citation}.", own))
