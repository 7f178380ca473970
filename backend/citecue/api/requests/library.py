"""Declares the requests that read the library, or record the user's word on it."""

from typing import Annotated, Literal

from msgspec import Meta

from citecue.api.errors import RequestError
from citecue.api.limits import LONGEST_TAGGED_CHARACTERS, MOST_TAGGED_SENTENCES
from citecue.api.records import Request
from citecue.api.requests.common import MOST_RESULTS, NO_FILTER, Filter, Ids, Limit, Name, Names, References, Text, Year
from citecue_core.moves.labels import CoreSc, Move

_Count = Annotated[int, Meta(ge=0, le=MOST_RESULTS)]
RecordType = Literal[
    "article-journal", "paper-conference", "article", "chapter", "book", "thesis", "report", "document"
]
_TaggedText = Annotated[str, Meta(max_length=LONGEST_TAGGED_CHARACTERS)]


class Search(Request):
    query: Text = ""
    """A question or some words. Quotation marks ask for exact words, and a minus sign leaves papers out."""
    moves: Annotated[tuple[Move, ...], Meta(max_length=1000)] = ()
    """The answer should be in a sentence of these moves. With no query, only such sentences are listed."""
    coresc: Annotated[tuple[CoreSc, ...], Meta(max_length=1000)] = ()
    """A sentence must have one of these. Naming any is a `bad_request` while `coresc_labels` is empty."""
    limit: Limit | None = None
    """The most papers to list. The default is 20, or all with no query or with `others`."""
    others: Annotated[int, Meta(ge=0, le=100)] | None = None
    """The most papers to list after the matches. By default, they fill a search's limit, and a table has none."""
    filter: Filter = NO_FILTER


class SearchRequest(Search):
    pass


class TableRequest(Search):
    format: Literal["csv", "markdown", "xlsx"] = "csv"


class SimilarRequest(Request):
    """Send either `item` or `text`."""

    needs_any = ("item", "text")

    item: Name | None = None
    """An id or a citekey."""
    text: Text | None = None
    limit: Annotated[int, Meta(ge=1, le=100)] = 5
    filter: Filter = NO_FILTER

    def __post_init__(self) -> None:
        if (self.item is not None) == bool(self.text and self.text.strip()):
            raise RequestError("Send either an “item”, by id or citekey, or a passage of “text”.")


class ItemsRequest(Request):
    limit: _Count = 100
    offset: _Count = 0


class ItemRequest(Request):
    reference: str
    """An id, a citekey, a DOI, a title, or authors and a year. If several works fit, `not_found` lists them."""


class AbstractsRequest(Request):
    items: Ids = frozenset()


class FileRequest(Request):
    item: Name | None = None
    """An id or a citekey, to ask about one item."""
    limit: Limit = 50
    filter: Filter = NO_FILTER


class MovesRequest(Request):
    """Send either `text` or `sentences`."""

    needs_any = ("text", "sentences")

    text: _TaggedText | None = None
    sentences: Annotated[tuple[_TaggedText, ...], Meta(max_length=MOST_TAGGED_SENTENCES)] | None = None
    """A text that is already split."""

    def __post_init__(self) -> None:
        if (self.text is None) == (self.sentences is None):
            raise RequestError("Send either “text” or “sentences”.")
        if sum(map(len, self.sentences or ())) > LONGEST_TAGGED_CHARACTERS:
            raise RequestError(f"“sentences” can have at most {LONGEST_TAGGED_CHARACTERS:,} characters in all.")


class CorrectionRequest(Request):
    item: Name
    """An id or a citekey."""
    sentence: Text
    """The `text` of a sentence or a quote from the paper's abstract or body, or words that only that one has."""
    move: Move | None = None
    """Null takes the correction back."""


class GuessesRequest(Request):
    limit: _Count = 100


class RecordRequest(Request):
    """A field that is left out stays as it is, and an empty one is removed from the record."""

    item: Name
    """An id or a citekey, in a folder of PDFs."""
    title: Name | None = None
    authors: Names | None = None
    """Each is written as 'Family, Given' or 'Given Family'. Braces keep an organisation's name whole."""
    year: Year | None = None
    """0 removes it."""
    type: RecordType | None = None
    container: Name | None = None
    """The journal, the proceedings or the book."""
    volume: Name | None = None
    issue: Name | None = None
    pages: Name | None = None
    publisher: Name | None = None
    doi: Name | None = None
    confirm: bool = False
    """Says that the rest of the record is right too. Until then it counts as guessed."""
    reset: bool = False
    """Takes back the earlier corrections and the confirmation."""


class MissingRequest(Request):
    limit: Limit = 20


class DuplicatesRequest(Request):
    limit: Limit = 100
    """The most groups in each list."""


class SplitRequest(Request):
    items: References


class JoinRequest(Request):
    items: References
    """Two or more ids or citekeys. The key of a work that has left the library passes to the others."""
