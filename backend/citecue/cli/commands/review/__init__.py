"""Gathers the commands that make, show, change and export review tables."""

import click

from citecue.cli.commands.review import cells, exporting, tables


@click.group("review")
def command() -> None:
    """Make tables that put your questions to each paper.

    Each cell is the paper's own sentence, with its page. Tables are saved, and follow the library.

    \b
      citecue review new Sleep --collection Thesis -q "sample size" -q "main result"
      citecue review export Sleep -o sleep.xlsx
    """


for subcommand in (tables.new, tables.list_all, tables.show, tables.change, tables.column, tables.delete):
    command.add_command(subcommand)
command.add_command(cells.cell)
command.add_command(exporting.export)
