from pathlib import Path

import click

from citecue.cli.options import Command, home_option
from citecue.cli.terminal import out
from citecue.launch import remember_launch
from citecue.plugins import save_libreoffice_extension, save_zotero_plugin
from citecue_indexer.home import Home

_PLUGINS = {
    "zotero": (save_zotero_plugin, "In Zotero, open Tools > Plugins and drop this file on the list."),
    "libreoffice": (
        save_libreoffice_extension,
        "Open this file with LibreOffice, then restart LibreOffice. In Writer, Alt+Shift+C suggests citations.",
    ),
}


@click.command(cls=Command)
@click.argument("program", type=click.Choice(list(_PLUGINS)))
@click.option("--output", type=click.Path(path_type=Path), default=".", help="A folder or file. Default: this folder.")
@home_option
def plugin(program: str, output: Path, home: Path) -> None:
    """Save the plugin for a program, and say how to install it."""
    save, instructions = _PLUGINS[program]
    saved = save(output.expanduser()).resolve()
    Home(home).create()
    remember_launch(home)
    out.print(f"Saved {saved}", soft_wrap=True)
    out.print(instructions, soft_wrap=True)
