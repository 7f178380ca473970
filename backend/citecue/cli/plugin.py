import shutil
from pathlib import Path

import click

from citecue.cli.options import Command, home_option
from citecue.cli.terminal import out
from citecue.launch import remember_launch
from citecue.plugins import ZOTERO_PLUGIN
from citecue_indexer.home import Home


@click.command(cls=Command)
@click.argument("program", type=click.Choice(["zotero"]))
@click.option("--output", type=click.Path(path_type=Path), default=".", help="A folder or file. Default: this folder.")
@home_option
def plugin(program: str, output: Path, home: Path) -> None:
    """Save the plugin for a program, and say how to install it."""
    saved = Path(shutil.copy(ZOTERO_PLUGIN, output.expanduser())).resolve()
    Home(home).create()
    remember_launch(home)
    out.print(f"Saved {saved}", soft_wrap=True)
    out.print("In Zotero, open Tools > Plugins and drop this file on the list.")
