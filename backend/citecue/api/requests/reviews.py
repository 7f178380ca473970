"""Declares the requests about review tables. Each changes one thing, so that two clients do not undo each other."""

from typing import Annotated, Literal

from msgspec import Meta

from citecue.api.errors import RequestError
from citecue.api.records import Request
from citecue.api.requests.common import NO_FILTER, Filter, Name
from citecue_core.moves.labels import CoreSc, Move

MOST_REVIEW_PAPERS = 2000
MOST_REVIEW_COLUMNS = 30

ReviewFormat = Literal["xlsx", "csv", "markdown", "note"]
_Line = Annotated[str, Meta(max_length=300)]
_Questions = Annotated[tuple[_Line, ...], Meta(max_length=MOST_REVIEW_COLUMNS)]
_Papers = Annotated[tuple[Name, ...], Meta(max_length=MOST_REVIEW_PAPERS)]


class ReviewSearch(Request):
    """The papers that a table follows: a search's matches, or with a filter alone all that pass it."""

    query: Name = ""
    moves: Annotated[tuple[Move, ...], Meta(max_length=1000)] = ()
    coresc: Annotated[tuple[CoreSc, ...], Meta(max_length=1000)] = ()
    filter: Filter = NO_FILTER


class CreateReviewRequest(Request):
    name: _Line = ""
    """By default, the table is named after its search or collection."""
    search: ReviewSearch | None = None
    """For a collection, send a filter alone. An empty object is the whole library."""
    items: _Papers = ()
    """Ids or citekeys of papers that are chosen one by one."""
    questions: _Questions = ()
    """Each becomes a column."""


class ReviewRequest(Request):
    review: Name
    """The table's id, or its name."""
    seconds: Annotated[float, Meta(ge=0, le=60)] = 0
    """How long to read papers whose cells are not known yet. Ask again while the reply has any `pending`."""


class ChangeReviewRequest(Request):
    """What is left out stays as it is."""

    review: Name
    name: _Line | None = None
    questions: _Questions = ()
    """Each becomes a column. One that was removed comes back with the user's cells."""
    include: _Papers = ()
    """Ids or citekeys of papers to add, or to take back in."""
    exclude: _Papers = ()


class ChangeColumnRequest(Request):
    review: Name
    column: Name
    """The column's id, or its question."""
    question: _Line | None = None
    """It takes the place of the question. The user's own cells stay."""
    position: Annotated[int, Meta(ge=0, le=MOST_REVIEW_COLUMNS)] | None = None
    """Its new place among the questions, from 0."""
    remove: bool = False


class _CellRequest(Request):
    review: Name
    item: Name
    """An id or a citekey."""
    column: Name
    """The column's id, or its question."""


class CellSentencesRequest(_CellRequest):
    query: _Line = ""
    """Words to find in the paper. Without them, the sentences are those that best answer the column's question."""
    limit: Annotated[int, Meta(ge=1, le=100)] = 8


class ChangeCellRequest(_CellRequest):
    to: Literal["sentence", "words", "not_found", "automatic"]
    text: Name = ""
    """For `sentence`, the whole text of one of the paper's sentences. For `words`, the user's own."""
    revision: Name | None = None
    """The cell's revision as the user saw it. If the cell has another by now, the change is refused."""

    def __post_init__(self) -> None:
        if (self.to in ("sentence", "words")) != bool(self.text.strip()):
            raise RequestError("A sentence or your own words need a “text”, and the other changes take none.")


class ExportReviewRequest(Request):
    """It first reads any papers that are pending. To show progress, ask `review` until none is."""

    review: Name
    format: ReviewFormat
    """`note` is HTML for a Zotero note."""
    rows: Annotated[tuple[Name, ...], Meta(max_length=100_000)] | None = None
    """The ids of the rows that the user sees, in their order. By default, they are the table's rows as of now."""


class DeleteReviewRequest(Request):
    review: Name
