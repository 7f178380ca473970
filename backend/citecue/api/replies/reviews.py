"""Declares the replies about review tables, which have a row for each paper and a column for each question."""

from typing import Literal

from citecue.api.records import Reply
from citecue.api.replies.common import Notices, Quote


class ReviewColumn(Reply):
    id: str
    question: str


class Review(Reply):
    id: str
    """It is safe in a URL. The page shows the table at `#/table/<id>`."""
    name: str
    source: str
    """Says in words where its papers come from."""
    columns: list[ReviewColumn]
    changed: float
    """When the user last changed it, in seconds since 1970."""


class Reviews(Reply):
    reviews: list[Review]
    """The one that was changed last comes first."""


class ReviewCell(Reply):
    state: Literal["sentence", "words", "not_found", "no_text", "pending"]
    quote: Quote | None
    """The paper's own sentence, in the state `sentence`. Its `marked` points out the words that answer."""
    text: str
    """In the state `words`, they are the user's own. In a state with nothing to show, it says so."""
    chosen: bool
    """Whether the user picked or wrote it."""
    revision: str
    """It changes with each choice of the user's."""


class ReviewPaper(Reply):
    id: str
    citekey: str
    title: str
    authors: list[str]
    year: int | None
    byline: str
    """Such as "Lindqvist et al. 2019"."""
    doi: str | None
    retracted: bool
    guessed: bool


class ReviewRow(ReviewPaper):
    cells: list[ReviewCell]
    """There is one for each column."""


class WholeReview(Review):
    rows: list[ReviewRow]
    """They are in the order of their first authors and years."""
    excluded: list[ReviewPaper]
    left: list[ReviewPaper]
    """Papers with cells of the user's own that the search or collection no longer has. Including one shows them."""
    pending: int
    """The number of rows that have a cell still to be read."""
    summary: str
    """Says in words how many papers there are, and how many have no text or only an abstract."""
    notices: Notices


class CellSentences(Reply):
    sentences: list[Quote]
    """The best comes first."""


class ExportedReview(Reply):
    name: str
    """A name for the file, which every system allows."""
    media_type: str
    text: str | None = None
    """It is there for every format but .xlsx."""
    content: bytes | None = None
    """The .xlsx file, in base64."""
    rows: int
    notices: Notices
