"""Reads a review table with progress, and prints it."""

import time
from collections.abc import Callable

from rich.padding import Padding
from rich.progress import MofNCompleteColumn, Progress
from rich.style import Style
from rich.table import Table
from rich.text import Text

from citecue.api import replies, requests, routes
from citecue.backend import Backend
from citecue.cli.terminal import err, out, print_notices
from citecue.display import RETRACTED, listed

_ROUND_SECONDS = (0.3, 1, 2)
_LOG_SECONDS = 10
_WIDEST_QUESTION = 18


def read_whole(
    backend: Backend, reference: str, on_round: Callable[[replies.WholeReview], None] = lambda _: None
) -> replies.WholeReview:
    """Asks until every cell is filled. Where no bar can be drawn, a line now and then tells the progress."""
    review = backend.ask(routes.REVIEW, requests.ReviewRequest(review=reference))
    rounds, told = iter(_ROUND_SECONDS), time.monotonic()
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=err, transient=True, redirect_stdout=False, disable=not err.is_terminal) as bar:
        task = bar.add_task("Reading the papers")
        while True:
            done, total = len(review.rows) - review.pending, len(review.rows)
            bar.update(task, completed=done, total=total, visible=False, refresh=True)  # Rows go where the bar was.
            on_round(review)
            if not review.pending:
                return review
            bar.update(task, visible=True, refresh=True)
            if not err.is_terminal and time.monotonic() - told > _LOG_SECONDS:
                err.print(f"Read {done:,} of {total:,} papers.")
                told = time.monotonic()
            seconds = next(rounds, _ROUND_SECONDS[-1])
            review = backend.ask(routes.REVIEW, requests.ReviewRequest(review=review.id, seconds=seconds))


def print_whole(backend: Backend, reference: str) -> None:
    """Prints each row as soon as it is filled."""
    printed: set[str] = set()

    def print_new(review: replies.WholeReview) -> None:
        if review.id not in printed:
            printed.add(review.id)
            out.print(Text.assemble((review.name, "bold"), f"\n{review.source}: {review.summary}"))
        for row in review.rows:
            if any(cell.state == "pending" for cell in row.cells):
                break
            if row.id not in printed:
                printed.add(row.id)
                _print_row(row, review.columns)

    review = read_whole(backend, reference, print_new)
    outside = {"Excluded": review.excluded, "With cells of yours, but no longer found": review.left}
    notices = [f"{why}: {listed([one.citekey for one in papers])}." for why, papers in outside.items() if papers]
    if not review.columns:
        notices.append(f"The table has no question yet. Add one: citecue review change {review.id} -q QUESTION")
    print_notices([*review.notices, *notices])


def cell_text(cell: replies.ReviewCell) -> Text:
    text = quote_text(cell.quote) if cell.quote else Text(cell.text, "" if cell.state == "words" else "dim")
    if cell.chosen:
        text.append(" [your words]" if cell.state == "words" else " [your pick]", "magenta")
    link = cell.quote and cell.quote.link
    return text.append(f"\n{link}", Style(dim=True, link=link)) if link else text


def quote_text(quote: replies.Quote) -> Text:
    before, words, after = quote.marked or (quote.text, "", "")
    return Text.assemble(before, (words, "bold underline"), after, (f" ({quote.source})", "cyan"))


def _print_row(row: replies.ReviewRow, columns: list[replies.ReviewColumn]) -> None:
    warning = (RETRACTED * row.retracted, "bold red")
    out.print(Text.assemble("\n", (row.citekey, "cyan"), f"  {row.byline}  ", warning, (row.title, "bold")))
    cells = Table.grid(padding=(0, 2, 0, 0))
    cells.add_column(max_width=_WIDEST_QUESTION, overflow="fold")
    cells.add_column(overflow="fold")
    for column, cell in zip(columns, row.cells, strict=True):
        cells.add_row(Text(column.question), cell_text(cell))
    if columns:
        out.print(Padding(cells, (0, 0, 0, 2), expand=False))
