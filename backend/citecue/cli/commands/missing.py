"""Lists the works that the library's papers cite most, and that the library lacks."""

from pathlib import Path

import click
from rich.text import Text

from citecue.api import replies, requests, routes
from citecue.backend import Backend
from citecue.cli.options import Command, home_option, json_option
from citecue.cli.terminal import indented, out, print_json, print_notices
from citecue.display import counted, listed, one_line


@click.command("missing", cls=Command)
@click.option("-n", "--limit", type=click.IntRange(min=1), default=20, show_default=True, help="The most to list.")
@home_option
@json_option
def command(limit: int, home: Path, as_json: bool) -> None:
    """List the works that your papers cite most, and that you lack.

    They come from the reference lists of your full texts.
    """
    reply = Backend(home).ask(routes.MISSING, requests.MissingRequest(limit=limit))
    if as_json:
        print_json(reply)
        return
    for work in reply.works:
        _print_work(work)
    print_notices(reply.notices)
    if reply.total:
        more = " The most cited are above, and --limit lists more." if reply.total > limit else ""
        out.print(f"Your papers cite {counted(reply.total, 'work')} that your library lacks.{more}")
    elif not reply.notices:
        out.print("Your library has every work that could be read from your papers' reference lists.")


def _print_work(work: replies.MissingWork) -> None:
    out.print(Text(one_line(work.title or work.reference), "bold"))
    names = listed([author.partition(", ")[0] for author in work.authors])
    details = (names, str(work.year or ""), work.doi and f"doi:{work.doi}")
    out.print(indented(Text(one_line(" · ".join(filter(None, details)))), 2))
    citers = listed([f"@{citekey}" for citekey in work.cited_by])
    out.print(indented(Text(f"Cited by {len(work.cited_by):,}: {citers}", "dim"), 2), "")
