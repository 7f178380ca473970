"""Exports a review table to a file, or prints the export."""

import os
from pathlib import Path
from typing import get_args

import click

from citecue.api import requests, routes
from citecue.api.errors import RequestError
from citecue.backend import Backend
from citecue.cli.commands.review.reading import read_whole
from citecue.cli.options import Command, home_option, output_option, require_folder
from citecue.cli.terminal import err, print_notices, shown_path
from citecue.display import counted
from citecue.editing.saving import back_up, create_file, locked, replace_file

_FORMATS: dict[str, requests.ReviewFormat] = {".xlsx": "xlsx", ".csv": "csv", ".md": "markdown", ".html": "note"}


@click.command("export", cls=Command)
@click.argument("table")
@output_option("Write to this .xlsx, .csv, .md or .html file, and not to the terminal.")
@click.option("--format", type=click.Choice(get_args(requests.ReviewFormat)), help="Default: by --output, or markdown.")
@click.option("--force", is_flag=True, help="Replace an --output file that exists, and keep a .bak copy of it.")
@home_option
def export(table: str, output: Path | None, format: requests.ReviewFormat | None, force: bool, home: Path) -> None:
    """Export a TABLE as .xlsx, CSV, Markdown, or the HTML of a Zotero note."""
    if not (format := format or (_FORMATS.get(output.suffix.lower()) if output else "markdown")):
        raise RequestError(f"The format of {output} is unclear. Name it {', '.join(_FORMATS)}, or add --format.")
    if format == "xlsx" and not output:
        raise RequestError("An .xlsx cannot be printed. Name a file with --output.")
    require_folder(output)
    if output:
        _require_free(output, force)
    backend = Backend(home)
    review = read_whole(backend, table)
    file = backend.ask(routes.EXPORT_REVIEW, requests.ExportReviewRequest(review=review.id, format=format))
    # A browser would read a file of HTML that has no mark in a legacy code page.
    data = file.content or (file.text or "").encode("utf-8-sig" if format == "note" and output else "utf-8")
    if output:
        backup = _write(output, data, force)
        kept = f" The earlier file is kept as {shown_path(backup)}." if backup else ""
        err.print(f"Wrote {counted(file.rows, 'paper')} to {output}.{kept}", soft_wrap=True)
    else:
        click.echo(data, nl=False)  # Bytes keep Windows from doubling a CSV's line ends.
    print_notices(file.notices)


def _require_free(output: Path, force: bool) -> None:
    if output.exists() and not output.is_file():
        raise RequestError(f"{output} is not a regular file. Give --output another name.")
    if output.exists() and not force:
        raise RequestError(
            f"{output} exists, and may hold your notes. "
            "Give --output another name, or add --force to replace it and keep a .bak copy."
        )


def _write(output: Path, data: bytes, force: bool) -> Path | None:
    """Writes the file, and returns the copy of any that it replaced."""
    path = Path(os.path.realpath(output))
    try:
        with locked([path]):
            _require_free(output, force)
            if not path.exists():
                create_file(path, data)
                return None
            backup = back_up(path)
            replace_file(path, data)
            return backup
    except OSError as error:
        raise RequestError(f"{output} cannot be written: {error.strerror}.") from error
