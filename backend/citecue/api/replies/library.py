"""Declares the replies about the library: its items, searches, collections and duplicates."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from citecue.api.records import Reply, untagged_union
from citecue.api.replies.common import CoreScLabels, Item, MissingWork, Notices, Quote, Sentence, Suggestion


class SimilarItem(Item):
    similarity: Annotated[float, Meta(extra_json_schema={"minimum": -1, "maximum": 1})]


if TYPE_CHECKING:
    SearchSentence = Sentence | Quote
    SimilarWork = Suggestion | SimilarItem
else:
    SearchSentence = untagged_union("SearchSentence", Sentence, Quote)
    SimilarWork = untagged_union("SimilarWork", Suggestion, SimilarItem)


class SimilarWorks(Reply):
    results: list[SimilarWork]
    """The best comes first. For a text, they are suggestions. For an item, there are none until it is embedded."""
    nothing_fits: bool | None = None
    """It is there for a text."""
    notices: Notices


class SearchResult(Item):
    sentences: list[SearchSentence]
    """An abstract's matches are sentences, and all others are quotes."""
    close: bool
    """Whether this paper is a match: it more likely answers the question than not. Matches come first."""


class SearchResults(Reply):
    results: list[SearchResult]
    total: int
    """With no query, it counts the papers before the limit, some of which may lack a sure sentence."""
    matches: int
    """The number of matches before the limit."""
    without_text: int
    """The number of papers that pass the filter and have only a title to search."""
    summary: str
    """Says in words how many papers match, of how many, and how many had no text to search."""
    coresc_labels: CoreScLabels
    notices: Notices


class Table(Reply):
    text: str
    """It is empty for .xlsx."""
    content: bytes | None = None
    """The .xlsx file, in base64."""
    rows: int
    """The number of papers."""
    summary: str
    """It is the search's summary."""
    notices: Notices


class Items(Reply):
    items: list[Item]
    total: int


class GuessedItem(Item):
    file: str
    """The path of its PDF."""


class Guesses(Reply):
    items: list[GuessedItem]
    """The least sure comes first."""
    total: int
    """The number of guessed records before the limit."""


class Citer(Item):
    """The work at the other end of a citation."""

    sentences: list[Quote]
    """The sentences that cite."""


class CitingManuscript(Reply):
    path: str
    sentences: list[Quote]


class Attachment(Reply):
    path: str
    content_type: str
    key: str


class WholeItem(Item):
    sentences: list[Sentence]
    """Its abstract."""
    abstract_from_pdf: bool
    """Whether the record has no abstract, and this one was found in its file."""
    coresc_labels: CoreScLabels
    cites: list[Citer]
    """The oldest comes first. A duplicated work comes once."""
    cited_by: list[Citer]
    cited_in: list[CitingManuscript]
    """The manuscripts that cite it."""
    neighbour_links: list[list[str]]
    """The citations among `cites` and `cited_by`, as pairs of ids with the citing one first."""
    related: list[Item]
    """The items that are set as related in Zotero."""
    attachments: list[Attachment]
    correctable: bool
    """Whether it is in a folder of PDFs, so that `record` can correct it."""


class CorrectedItem(WholeItem):
    sentence: Sentence
    """The sentence that was named, with the move that it now has."""


class Abstracts(Reply):
    abstracts: dict[str, list[Sentence]]
    """They are listed by id. Unknown ids are left out."""
    coresc_labels: CoreScLabels


class Moves(Reply):
    sentences: list[Sentence]


class Collection(Reply):
    library: str
    key: str
    name: str
    parent: str
    """The key of the collection that holds it, or empty."""
    path: str


class Collections(Reply):
    collections: list[Collection]
    libraries: dict[str, str]
    """Their names, by id."""


class Proposal(Reply):
    collection: str
    """The collection's key."""
    path: str
    confidence: float
    resembles: list[Item]
    """Items that are filed there."""


class UnfiledItem(Item):
    proposals: list[Proposal]


class Proposals(Reply):
    results: list[UnfiledItem]
    """The item with the surest proposal comes first."""
    total: int
    """The number of results before the limit."""
    declined: int
    """The number of unfiled items that no collection fits."""
    notices: Notices


class Group(Reply):
    items: list[Item]
    reason: str
    """A sentence to show to the user."""


class Duplicates(Reply):
    merged: list[Group]
    """Each group is the records of one work."""
    apart: list[Group]
    """Each group is look-alikes that are taken for different works."""
    total_merged: int
    """The number of groups before the limit."""
    total_apart: int


class MissingWorks(Reply):
    works: list[MissingWork]
    """The most cited come first."""
    total: int
    """How many works the library's papers cite and the library lacks."""
    notices: Notices
