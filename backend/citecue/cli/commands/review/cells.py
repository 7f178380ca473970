"""Lists a paper's sentences for a cell, and stores what the user picks or writes."""

from pathlib import Path

import click
from msgspec.structs import replace
from rich.text import Text

from citecue.api import replies, requests, routes
from citecue.api.errors import RequestError
from citecue.backend import Backend
from citecue.cli.commands.review.reading import cell_text, quote_text
from citecue.cli.options import Command, home_option, json_option
from citecue.cli.terminal import err, out, print_json
from citecue.display import counted

_LISTED = 30


@click.command("cell", cls=Command)
@click.argument("table")
@click.argument("paper")
@click.argument("question")
@click.option("--find", default="", metavar="WORDS", help="List the paper's sentences that have these words.")
@click.option("--pick", type=click.IntRange(1), metavar="NUMBER", help="Use this sentence of the list.")
@click.option("--words", metavar="TEXT", help="Use your own words.")
@click.option("--not-found", is_flag=True, help="Say that the paper has no answer.")
@click.option("--automatic", is_flag=True, help="Go back to the sentence that CiteCue finds.")
@home_option
@json_option
def cell(
    table: str,
    paper: str,
    question: str,
    find: str,
    pick: int | None,
    words: str | None,
    not_found: bool,
    automatic: bool,
    home: Path,
    as_json: bool,
) -> None:
    """List the sentences of a PAPER that could answer a QUESTION, or change that cell."""
    changes = [words is not None, not_found, automatic]
    if sum([bool(pick or find), *changes]) > 1:
        raise click.UsageError(
            "Give only one of --pick, --words, --not-found and --automatic. --find goes with --pick."
        )
    backend = Backend(home)
    change = requests.ChangeCellRequest(review=table, item=paper, column=question, to="automatic")
    if words is not None:
        if not words.strip():
            raise RequestError("--words is empty. To take your words back, use --automatic.")
        change = replace(change, to="words", text=words)
    elif not_found:
        change = replace(change, to="not_found")
    elif not automatic:
        asked = requests.CellSentencesRequest(review=table, item=paper, column=question, query=find, limit=_LISTED)
        offered = backend.ask(routes.CELL_SENTENCES, asked)
        if not pick:
            _print_offers(offered, as_json)
            return
        if pick > len(offered.sentences):
            raise RequestError(f"The list has {counted(len(offered.sentences), 'sentence')}, and no number {pick}.")
        change = replace(change, to="sentence", text=offered.sentences[pick - 1].text)
    before = _own_words(backend, table)
    changed = backend.ask(routes.CHANGE_CELL, change)
    # The terminal has no undo, so it shows the words that are gone.
    for *_, text in before and before - _own_words(backend, table):
        err.print(Text(f"This replaces your words: {text}"), soft_wrap=True)
    if as_json:
        print_json(changed)
    else:
        out.print(cell_text(changed))


def _own_words(backend: Backend, table: str) -> set[tuple[str, str, str]]:
    """Returns each text that the user wrote, after the ids of its row and column."""
    review = backend.ask(routes.REVIEW, requests.ReviewRequest(review=table))
    return {
        (row.id, column.id, one.text)
        for row in review.rows
        for column, one in zip(review.columns, row.cells, strict=True)
        if one.state == "words"
    }


def _print_offers(offered: replies.CellSentences, as_json: bool) -> None:
    if as_json:
        print_json(offered)
        return
    for number, quote in enumerate(offered.sentences, 1):
        out.print(Text.assemble((f"{number}. ", "bold"), quote_text(quote)))
    err.print("To use one, add --pick NUMBER." if offered.sentences else "There is no such sentence.", style="dim")
