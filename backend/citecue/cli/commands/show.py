"""Prints one item, with its abstract by move and its place among the library's citations."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import click
from rich.table import Table
from rich.text import Text

from citecue.api import replies, requests, routes
from citecue.backend import Backend
from citecue.cli.options import Command, home_option, json_option
from citecue.cli.records import HOW_TO_CORRECT, record_table
from citecue.cli.terminal import indented, out, print_json
from citecue.cli.works import headline, move_label, quoted
from citecue.display import byline
from citecue_core.text.html import plain_text


@click.command("show", cls=Command)
@click.argument("paper", nargs=-1, required=True)
@home_option
@json_option
def command(paper: tuple[str, ...], home: Path, as_json: bool) -> None:
    """Show an item's abstract, what it cites and who cites it.

    PAPER is a citekey, a DOI, a title or some of its words, or authors and a year, as in "Lee et al. (2019)".
    """
    item = Backend(home).ask(routes.ITEM, requests.ItemRequest(reference=" ".join(paper)))
    (print_json if as_json else print_item)(item)


def print_item(item: replies.WholeItem) -> None:
    out.print(headline(item))
    if item.link:
        out.print(item.link, style="dim")
    if item.correctable:
        print_record(item)
    out.print(_abstract(item.sentences) if item.sentences else "\nThis item has no abstract.")
    if any(sentence.coresc for sentence in item.sentences):
        out.print("\nCoreSC labels are in brackets.", style="dim")
    if item.abstract_from_pdf:
        out.print("\nThis abstract is from the attached file.", style="dim")
    if not item.correctable and (note := plain_text(item.csl.get("note", ""))):
        out.print(f"\n{note}", style="dim")
    _print_citations("Cites in your library", item.cites)
    _print_citations("Cited by", item.cited_by)


def print_record(item: replies.WholeItem) -> None:
    out.print("", record_table(item, item.attachments[0].path))
    if item.guessed:
        out.print(f"\nThis record was guessed from its PDF. {HOW_TO_CORRECT.format(key=item.citekey)}", style="yellow")
    else:
        out.print("\nYou have confirmed this record.", style="dim")


def _abstract(sentences: Sequence[replies.Sentence]) -> Table:
    """Returns the sentences in runs of one move, each with the number that `citecue correct` takes."""
    table = Table.grid(padding=(0, 1, 0, 0))
    table.add_column(no_wrap=True)
    table.add_column(justify="right", style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    for move, run in groupby(enumerate(sentences, 1), key=lambda numbered: numbered[1].move):
        table.add_row()
        for place, (number, sentence) in enumerate(run):
            text = Text.assemble(sentence.text, (" (corrected)" if sentence.corrected else "", "dim"))
            if sentence.coresc:
                text.append(f" [{sentence.coresc}]", "dim")
            table.add_row("" if place else move_label(move), str(number), text)
    return table


def _print_citations(heading: str, works: Sequence[replies.Citer]) -> None:
    if works:
        out.print(f"\n{heading} ({len(works):,})", style="bold")
    for work in works:
        out.print(indented(Text.assemble(byline(work), "  ", (f"@{work.citekey}", "cyan"), "  ", work.title), 2))
        for quote in work.sentences[:1]:
            remarks = (f"page {quote.shown_page}" if quote.page else "", "" if quote.verbatim else "not word for word")
            about = ", ".join(filter(None, remarks))
            out.print(indented(Text.assemble(quoted(quote), about and f" ({about})"), 4), style="dim")
