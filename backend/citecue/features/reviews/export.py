"""Exports a review table. A cell says whether it holds the paper's sentence or the user's own words."""

import math
import re

from msgspec.structs import replace

from citecue.api import replies, requests
from citecue.api.errors import RequestError
from citecue.display import GUESSED, RETRACTED, doi_link
from citecue.engine import Engine
from citecue.features.reviews.rows import whole_review
from citecue.features.reviews.source import record_of
from citecue.sheets.cells import Cell, Line, Link, Rows
from citecue.sheets.csv import as_csv
from citecue.sheets.markdown import as_markdown
from citecue.sheets.note import as_note
from citecue.sheets.xlsx import as_xlsx

_OWN_WORDS = "own words"
_FILES = {
    "xlsx": (".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "csv": (".csv", "text/csv"),
    "markdown": (".md", "text/markdown"),
    "note": (".html", "text/html"),
}
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")
_SYNCED_CHARACTERS = 250_000  # Zotero's server has had this limit on a note.
_TOO_LONG = "This note may be too long for Zotero to sync. If so, attach the .xlsx to an item instead."
_LONGEST_STEM = 50  # Even Chinese then stays below a file name's 255 bytes.


def export_review(engine: Engine, request: requests.ExportReviewRequest) -> replies.ExportedReview:
    shown = None
    if request.rows is not None:
        shown = [item for id in request.rows if (item := record_of(engine.catalogue, id))]
        if len(shown) < len(request.rows):
            raise RequestError("A paper of this table has left the library since you saw it. Look at it again.")
    review = whole_review(engine, request.review, math.inf, shown)
    suffix, media_type = _FILES[request.format]
    stem = "-".join(re.findall(r"\w+", review.name.lower()))[:_LONGEST_STEM].rstrip("-")
    file = replies.ExportedReview(
        name="-".join(filter(None, ("review", stem))) + suffix,
        media_type=media_type,
        rows=len(review.rows),
        notices=review.notices,
    )
    match request.format:
        case "xlsx":
            return replace(file, content=as_xlsx(_to_sort(review, with_addresses=False)))
        case "csv":
            return replace(file, text=as_csv(_to_sort(review, with_addresses=True)))
        case "markdown":
            return replace(file, text=as_markdown(_to_read(review)))
        case "note":
            note = as_note(_to_read(review), review.name, [f"{review.source}: {review.summary}"])
            return replace(file, text=note, notices=review.notices + [_TOO_LONG] * (len(note) > _SYNCED_CHARACTERS))


def _to_sort(review: replies.WholeReview, with_addresses: bool) -> Rows:
    """Lays the table out for a spreadsheet, with one fact in each cell."""
    suffixes = ("", " (source)", " (link)")[: 2 + with_addresses]
    questions = (column.question + suffix for column in review.columns for suffix in suffixes)
    rows: list[list[Cell]] = [["Citekey", "Authors", "Year", "Title", "DOI", "Retracted", *questions]]
    for row in review.rows:
        title = f"{row.title} ({GUESSED})" if row.guessed else row.title
        fields: list[Cell] = [row.citekey, "; ".join(row.authors), row.year or "", title, _doi(row)]
        fields.append("retracted" if row.retracted else "")
        for cell in row.cells:
            source = _source(cell) or Link("")
            fields += [int(cell.text) if _WHOLE_NUMBER.fullmatch(cell.text) else _lines(cell), source]
            fields += [source.address] * with_addresses
        rows.append(fields)
    return rows


def _to_read(review: replies.WholeReview) -> Rows:
    """Lays the table out for a page, where there is room for few columns."""
    rows: list[list[Cell]] = [["Paper", *(column.question for column in review.columns)]]
    for row in review.rows:
        name = Line(["", RETRACTED * row.retracted, f"{row.byline} ({row.citekey}):"])
        fields: list[Cell] = [[name, Line([row.title], _doi(row) if row.doi else None)]]
        for cell in row.cells:
            *lines, last = _lines(cell)
            fields.append([*lines, Line(last.parts, _source(cell))])
        rows.append(fields)
    return rows


def _lines(cell: replies.ReviewCell) -> list[Line]:
    if cell.quote:
        return [Line(cell.quote.marked or [cell.quote.text])]
    return [Line([line]) for line in cell.text.split("\n")]


def _source(cell: replies.ReviewCell) -> Link | None:
    if cell.quote:
        return Link(cell.quote.source, cell.quote.link)
    return Link(_OWN_WORDS) if cell.state == "words" else None


def _doi(row: replies.ReviewRow) -> Link:
    return Link(row.doi or "", doi_link(row.doi))
