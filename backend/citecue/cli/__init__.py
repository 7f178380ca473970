"""The `citecue` command. Each subcommand imports what it needs when it runs: torch and FAISS must never meet."""

import io
import sys
from pkgutil import resolve_name

import click

from citecue.logs import log_to_terminal
from citecue_indexer.sources.zotero.scratch import remove_abandoned_copies

_IN_OWN_MODULE = "serve index suggest search show check fill file lsp plugin doctor duplicates".split()
_COMMANDS = {
    **{name: f"{name}:{name}" for name in _IN_OWN_MODULE},
    "correct": "show:correct",
    "open": "open:open_page",
}


class _Commands(click.Group):
    """Imports only the one that runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(f"citecue.cli.{_COMMANDS[cmd_name]}") if cmd_name in _COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="citecue")
def citecue() -> None:
    """Citation suggestions from your own Zotero library, on your own machine."""


def main() -> None:
    log_to_terminal()
    remove_abandoned_copies()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a pipe on Windows gets a legacy code page
    citecue(prog_name="citecue", windows_expand_args=False)
