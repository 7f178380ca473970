"""Prints the papers that a search finds, or exports them as a table."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import click
from msgspec.structs import asdict, replace

from citecue.api import replies, requests, routes
from citecue.api.errors import RequestError
from citecue.backend import Backend
from citecue.cli.options import filter_options, home_option, json_option, label_option, move_option
from citecue.cli.queries import QueryCommand, as_query, may_be_phrase
from citecue.cli.results import print_results
from citecue.cli.terminal import err, print_json, print_notices
from citecue.display import counted
from citecue.editing.outputs import write_new
from citecue_core.moves.labels import CoreSc, Move

_Export = Literal["csv", "markdown", "xlsx"]
_EXPORTS: dict[str, _Export] = {".csv": "csv", ".md": "markdown", ".xlsx": "xlsx"}
_OTHERS = 3
_MOST_PHRASE_WORDS = 4


@click.command("search", cls=QueryCommand)
@click.argument("query", nargs=-1)
@move_option
@label_option
@click.option("-n", "--limit", type=int, metavar="N", help="At most so many papers. Default: all.")
@click.option(
    "--others",
    type=int,
    metavar="N",
    help=f"So many of the nearest papers that do not match. Default: {_OTHERS}, and none in a table.",
)
@click.option(
    "--export", type=click.Choice(list(_EXPORTS.values())), help="Print an evidence table. xlsx needs --output."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write the table to a new .csv, .md or .xlsx file.",
)
@filter_options
@home_option
@json_option
def command(
    query: tuple[str, ...],
    moves: tuple[str, ...],
    labels: tuple[str, ...],
    limit: int | None,
    others: int | None,
    export: _Export | None,
    output: Path | None,
    filter: requests.Filter,
    home: Path,
    as_json: bool,
) -> None:
    """Find the papers that answer a question, with their sentences.

    Titles, abstracts and full texts are searched, and with no --move or --label, notes too.
    With no QUERY, list the abstracts' sentences of the chosen moves, and the clearest few of each full text.

    \b
    citecue search which papers used SVM --move method
    citecue search SVM -kernel              leaves out papers with "kernel"
    citecue search "random forest" genes    needs those two words as they stand
    citecue search '"random forest"'        alone, a phrase needs both marks
    """
    if output and not (export := export or _EXPORTS.get(output.suffix.lower())):
        raise RequestError(f"The format of {output} is unclear. Name it .csv, .md or .xlsx, or add --export.")
    if export == "xlsx" and not (output or as_json):
        raise click.UsageError("An .xlsx table cannot be printed. Add --output FILE.xlsx.")
    search = requests.SearchRequest(
        query=as_query(query),
        moves=tuple(map(Move, moves)),
        coresc=tuple(map(CoreSc, labels)),
        limit=limit,
        others=others,
        filter=filter,
    )
    if export:
        _export(
            Backend(home).ask(routes.TABLE, requests.TableRequest(**asdict(search), format=export)), output, as_json
        )
    elif as_json:
        reply = Backend(home).ask(routes.SEARCH, search)
        print_json(reply)
        if not limit and len(reply.results) < reply.matches:
            print_notices([f"These are {len(reply.results)} of {reply.matches:,} matches. For all, add --others 0."])
    else:
        reply = Backend(home).ask(routes.SEARCH, replace(search, others=_OTHERS if others is None else others))
        print_results(reply)
        print_notices([*reply.notices, *_phrase_hints(query, reply)])


def _phrase_hints(query: Sequence[str], reply: replies.SearchResults) -> list[str]:
    """Says how to ask for exact words, if the shell may have taken the marks and a match shows that they were lost."""
    phrase, *more = [one.strip() for one in query if not one.startswith("-")] or [""]
    if more or not may_be_phrase(phrase) or len(phrase.split()) > _MOST_PHRASE_WORDS:
        return []
    shown = (" ".join([paper.title, *(one.text for one in paper.sentences)]) for paper in reply.results if paper.close)
    has_phrase = [phrase.casefold() in text.casefold() for text in shown]
    if all(has_phrase) or not any(has_phrase):
        return []
    written = f'"\\"{phrase}\\""' if os.name == "nt" else shlex.quote(f'"{phrase}"')
    return [f"The shell drops quotation marks. To ask for these very words, write {written}."]


def _export(table: replies.Table, output: Path | None, as_json: bool) -> None:
    if output:
        _write_new(output, table.content or table.text.encode())
    if as_json:
        print_json(table)
    elif not output:
        click.echo(table.text.encode(), nl=False)  # Bytes keep Windows from doubling a CSV's line ends.
    if not as_json:
        err.print(table.summary, soft_wrap=True)
    if output:
        err.print(f"Wrote {counted(table.rows, 'paper')} to {output}.", soft_wrap=True)
    if not as_json:
        print_notices(table.notices)


def _write_new(path: Path, data: bytes) -> None:
    try:
        write_new(path, data)
    except FileExistsError:
        raise RequestError(f"{path} exists, and may hold your notes. Choose another name, or delete it.") from None
    except OSError as error:
        raise RequestError(f"{path} cannot be written: {error.strerror}.") from error
