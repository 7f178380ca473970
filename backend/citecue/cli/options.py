"""Holds the options that several commands take, and the way in which every command reports a fault."""

import os
from collections.abc import Callable
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from citecue.api.errors import RequestError
from citecue.api.requests import Filter
from citecue.cli.terminal import print_error, print_json
from citecue_core.errors import CiteCueError, explained
from citecue_core.moves.labels import CoreSc, Move

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


class Command(click.Command):
    """Shows a fault that the user can mend as its message alone, and as JSON too if `--json` was given."""

    fault_status = 1

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (CiteCueError, OSError) as error:
            known = explained(error)
            print_error(known)
            if ctx.params.get("as_json"):
                print_json({"error": known.as_json()})
            ctx.exit(self.fault_status)


def option_group(name: str, build: Callable[..., object], *options: Decorator) -> Decorator:
    """Returns a decorator that adds the options, and gives the command one argument, which `build` makes of them."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**values: Any) -> None:
            own = {key: values.pop(key) for key in signature(build).parameters if key in values}
            command(**values, **{name: build(**own)})

        decorated: Callable[..., None] = run
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


home_option = click.option(
    "--home",
    type=click.Path(path_type=Path),
    metavar="DIR",
    envvar="CITECUE_HOME",
    show_envvar=True,
    default=lambda: user_data_path("citecue", appauthor=False),
    callback=lambda _, __, path: path.expanduser().resolve(),
    help="Where the index and settings are kept.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force_option = click.option(
    "--force", is_flag=True, help="Replace an --output file that holds something else, and keep a .bak copy of it."
)
move_option = click.option(
    "-m",
    "--move",
    "moves",
    multiple=True,
    type=click.Choice([move.value for move in Move], case_sensitive=False),
    help="The search's answer should be in a sentence of this move.",
)
label_option = click.option(
    "-l",
    "--label",
    "labels",
    multiple=True,
    type=click.Choice([label.value for label in CoreSc], case_sensitive=False),
    help="A CoreSC label for the search. Needs an index made with --coresc.",
)
filter_options = option_group(
    "filter",
    Filter,
    click.option("--collection", "collections", multiple=True, help="Only this collection and those inside it."),
    click.option("--exclude-collection", "exclude_collections", multiple=True, help="Not this collection."),
    click.option("--tag", "tags", multiple=True, help="Only items with this tag."),
    click.option("--in-library", "libraries", multiple=True, help="Only this library or group."),
    click.option("--year-from", type=int, metavar="YEAR", help="Only items of this year or later."),
    click.option("--year-to", type=int, metavar="YEAR", help="Only items of this year or earlier."),
)


def output_option(help: str) -> Decorator:
    return click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help=help)


def require_folder(output: Path | None) -> None:
    """Raises RequestError if there is no folder to write the output in, so that no slow work is wasted."""
    if not output:
        return
    target = Path(os.path.realpath(output))
    if target.is_symlink():
        raise RequestError(f"{output} is a link that leads back to itself. Give --output another name.")
    if not target.parent.is_dir():
        raise RequestError(f"There is no folder {output.parent} to write {output.name} in.")
