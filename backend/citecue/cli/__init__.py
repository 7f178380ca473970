"""The `citecue` command. Each subcommand imports what it needs when it runs: torch and FAISS must never meet."""

import io
import sys

import click

from citecue.cli.check import check
from citecue.cli.doctor import doctor
from citecue.cli.file import file
from citecue.cli.fill import fill
from citecue.cli.index import index
from citecue.cli.lsp import lsp
from citecue.cli.open import open_page
from citecue.cli.plugin import plugin
from citecue.cli.search import search
from citecue.cli.serve import serve
from citecue.cli.show import correct, show
from citecue.cli.suggest import suggest
from citecue.logs import log_to_terminal


@click.group(
    commands=[serve, index, suggest, search, show, correct, check, fill, file, open_page, lsp, plugin, doctor],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="citecue")
def citecue() -> None:
    """Citation suggestions from your own Zotero library, on your own machine."""


def main() -> None:
    log_to_terminal()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a pipe on Windows gets a legacy code page
    citecue(prog_name="citecue", windows_expand_args=False)
