"""Makes, lists, shows, changes and deletes review tables."""

from pathlib import Path

import click
from rich.text import Text

from citecue.api import replies, requests, routes
from citecue.api.errors import RequestError
from citecue.backend import Backend
from citecue.cli.commands.review.reading import print_whole, read_whole
from citecue.cli.options import Command, filter_options, home_option, json_option, label_option, move_option
from citecue.cli.terminal import confirm, err, out, print_json
from citecue.display import counted
from citecue_core.moves.labels import CoreSc, Move

_question_option = click.option(
    "-q", "--question", "questions", multiple=True, help="A question for a new column, such as “sample size”."
)


@click.command("new", cls=Command)
@click.argument("name", default="")
@_question_option
@click.option("-s", "--search", "query", default="", metavar="QUERY", help="Only the papers that match this search.")
@move_option
@label_option
@click.option("-p", "--paper", "papers", multiple=True, metavar="KEY", help="A paper, by citekey or id.")
@filter_options
@home_option
@json_option
def new(
    name: str,
    questions: tuple[str, ...],
    query: str,
    moves: tuple[str, ...],
    labels: tuple[str, ...],
    papers: tuple[str, ...],
    filter: requests.Filter,
    home: Path,
    as_json: bool,
) -> None:
    """Make a table of a search, a collection or chosen papers. With none of these, it has the whole library."""
    search = requests.ReviewSearch(
        query=query, moves=tuple(map(Move, moves)), coresc=tuple(map(CoreSc, labels)), filter=filter
    )
    is_selection = papers and search == requests.ReviewSearch()
    request = requests.CreateReviewRequest(
        name=name, search=None if is_selection else search, items=papers, questions=questions
    )
    backend = Backend(home)
    review = backend.ask(routes.CREATE_REVIEW, request)
    err.print(f"Saved as “{review.name}”, with the id {review.id}.")
    _show(backend, review.id, as_json)


@click.command("list", cls=Command)
@home_option
@json_option
def list_all(home: Path, as_json: bool) -> None:
    """List the saved tables."""
    reply = Backend(home).ask(routes.REVIEWS, requests.Nothing())
    if as_json:
        print_json(reply)
        return
    for review in reply.reviews:
        _print_definition(review, as_json)
    if not reply.reviews:
        out.print("There are no review tables yet. `citecue review new` makes one.")


@click.command("show", cls=Command)
@click.argument("table")
@home_option
@json_option
def show(table: str, home: Path, as_json: bool) -> None:
    """Print a TABLE, given by its name or id."""
    _show(Backend(home), table, as_json)


@click.command("change", cls=Command)
@click.argument("table")
@_question_option
@click.option("--include", multiple=True, metavar="KEY", help="Add this paper, or take it back in.")
@click.option("--exclude", multiple=True, metavar="KEY", help="Leave this paper out. Its cells are kept.")
@click.option("--name", help="A new name for the table.")
@home_option
@json_option
def change(
    table: str,
    questions: tuple[str, ...],
    include: tuple[str, ...],
    exclude: tuple[str, ...],
    name: str | None,
    home: Path,
    as_json: bool,
) -> None:
    """Add columns to a TABLE, include or exclude papers, or rename it."""
    if not (questions or include or exclude or name is not None):
        raise click.UsageError("Give --question, --include, --exclude or --name.")
    request = requests.ChangeReviewRequest(
        review=table, name=name, questions=questions, include=include, exclude=exclude
    )
    _print_definition(Backend(home).ask(routes.CHANGE_REVIEW, request), as_json)
    for verb, keys in (("Excluded", exclude), ("Included", include)):
        if keys:
            err.print(f"{verb} {counted(len(keys), 'paper')}.")


@click.command("column", cls=Command)
@click.argument("table")
@click.argument("question")
@click.option("--rename", metavar="QUESTION", help="Ask this instead. Your picks and words stay.")
@click.option("--position", type=click.IntRange(1, requests.MOST_REVIEW_COLUMNS), help="Move it to this place.")
@click.option("--remove", is_flag=True, help="Remove it. Adding its question again brings your cells back.")
@home_option
@json_option
def column(
    table: str, question: str, rename: str | None, position: int | None, remove: bool, home: Path, as_json: bool
) -> None:
    """Rename, move or remove the column of a QUESTION."""
    if not (rename is not None or position or remove):
        raise click.UsageError("Give --rename, --position or --remove.")
    request = requests.ChangeColumnRequest(
        review=table, column=question, question=rename, position=position and position - 1, remove=remove
    )
    _print_definition(Backend(home).ask(routes.CHANGE_COLUMN, request), as_json)


@click.command("delete", cls=Command)
@click.argument("table")
@click.option("-y", "--yes", is_flag=True, help="Do not ask first.")
@home_option
def delete(table: str, yes: bool, home: Path) -> None:
    """Delete a TABLE, with your picks and words."""
    backend = Backend(home)
    review = backend.ask(routes.REVIEW, requests.ReviewRequest(review=table))
    if not (yes or confirm(f"Delete “{review.name}”, with your picks and words? This cannot be undone.")):
        raise RequestError("Nothing was deleted. To delete without being asked, add --yes.")
    backend.ask(routes.DELETE_REVIEW, requests.DeleteReviewRequest(review=review.id))
    out.print(f"Deleted “{review.name}”.")


def _show(backend: Backend, table: str, as_json: bool) -> None:
    if as_json:
        print_json(read_whole(backend, table))
    else:
        print_whole(backend, table)


def _print_definition(review: replies.Review, as_json: bool) -> None:
    if as_json:
        print_json(review)
        return
    out.print(Text.assemble((review.id, "cyan"), "  ", (review.name, "bold"), (f"  {review.source}", "dim")))
    for number, one in enumerate(review.columns, 1):
        out.print(f"  {number}. {one.question}")
