from pathlib import Path
from typing import Any

import click
from rich.padding import Padding
from rich.text import Text

from citecue.cli.asking import as_filter, ask
from citecue.cli.options import Command, filter_options, home_option, json_option
from citecue.cli.terminal import byline, counted, headline, out, print_json, print_notices


@click.command(cls=Command)
@click.option("-n", "--limit", type=int, help="Items. Default: 50.")
@filter_options
@home_option
@json_option
def file(limit: int | None, home: Path, as_json: bool, **filter: Any) -> None:
    """Propose collections for unfiled items. Nothing is filed: that takes a click in Zotero."""
    reply = ask(home, "file", {"limit": limit, "filter": as_filter(filter)})
    if as_json:
        print_json(reply)
        return
    for item in reply["results"]:
        out.print(headline(item))
        for proposal in item["proposals"]:
            out.print(Text.assemble("  → ", (proposal["path"], "bold green"), f"  {proposal['confidence']:.0%}"))
            for filed in proposal["resembles"]:
                out.print(Padding(Text(f"like {filed['title']} ({byline(filed)})", "dim"), (0, 0, 0, 4), expand=False))
        out.print()
    if more := reply["total"] - len(reply["results"]):
        out.print(f"--limit shows the other {counted(more, 'item')}.")
    if reply["declined"]:
        out.print(f"No collection fits {counted(reply['declined'], 'unfiled item')}.")
    print_notices(reply["notices"])
