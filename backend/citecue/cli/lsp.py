from pathlib import Path

import click

from citecue.cli.options import Command, home_option


@click.command(cls=Command)
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors pass it unasked
@home_option
def lsp(home: Path) -> None:
    """Run the language server, which editors start. It cites in LaTeX, Markdown, Quarto and Typst."""
    from citecue.lsp.server import run

    run(home)
