"""Declares the parts that replies of several routes share: items, sentences, quotes and suggestions."""

from enum import StrEnum
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from citecue.api.records import Reply
from citecue_core.library import items
from citecue_core.moves.labels import CoreSc, Move

Notices = Annotated[list[str], Meta(title="Notices", description="Sentences to show to the user.")]
CoreScLabels = Annotated[
    list[CoreSc],
    Meta(
        title="CoreScLabels",
        description="The labels that this index has: all eleven, or none while the setting is off or has yet to "
        "take effect.",
    ),
]
QuoteKind = Literal["abstract", "title", "body", "note", "highlight", "citation", "manuscript"]


class Verdict(StrEnum):
    """What a quote does for the writer's claim. It is `on-topic` whenever CiteCue is not sure."""

    SUPPORTS = "supports"
    CONTRADICTS = "contradicts"
    ON_TOPIC = "on-topic"


class Lookalike(Reply):
    citekey: str
    csl: dict[str, Any]
    """The part of its CSL-JSON that tells which work it is."""
    same_work: bool


class Item(Reply):
    id: str | None
    """It is safe in a URL. It is null only for a finding's key that the library lacks."""
    citekey: str
    title: str
    authors: list[str]
    """Each is written as 'Family, Given'. These are the editors if there is no author."""
    year: int | None
    csl: dict[str, Any]
    """The record as CSL-JSON."""
    tags: list[str]
    collections: list[str]
    """The keys of the collections that it is in."""
    retracted: bool
    guessed: bool
    """Whether the record was guessed from a PDF, and is not confirmed. Its `csl` then has a `note` that says so."""
    doubtful: list[str]
    """The CSL variables of a guessed record that are the likeliest to be wrong."""
    distinction: str
    """Such as "vol. 2", if another work has its title, first author and year."""
    old_citekeys: list[str]
    """Earlier keys that still name this work."""
    numbered_keys: list[str]
    """Keys in the library that are this one with -2, -3 and so on."""
    lookalikes: list[Lookalike]
    """Other records that a bibliography's entry for this one could be taken for."""
    library: str | None = None
    """`user` or `group-<id>`. This and the next three fields come from Zotero only."""
    key: str | None = None
    uri: str | None = None
    link: str | None = None
    """A link of the form zotero://select/..."""

    def as_library_item(self) -> items.Item:
        """Returns the library's own record, as far as a reply tells it. Its id is empty if the library lacks it."""
        lookalikes = (
            items.Lookalike(items.Item(items.FILE_LIBRARY, other.citekey, other.csl, other.citekey), other.same_work)
            for other in self.lookalikes
        )
        item = items.Item(
            self.library or items.FILE_LIBRARY,
            self.key or self.citekey,
            self.csl,
            self.citekey,
            uri=self.uri or "",
            collections=tuple(self.collections),
            tags=tuple(self.tags),
            retracted=self.retracted,
            old_citekeys=tuple(self.old_citekeys),
            numbered_keys=tuple(self.numbered_keys),
            lookalikes=tuple(lookalikes),
        )
        return item.with_values(id=self.id or "")  # The id of a file's entry comes from a key that replies do not give.


class Sentence(Reply):
    """A sentence of an abstract, with its move."""

    text: str
    move: Move | None
    """It is null until the item is tagged."""
    also: Move | None = None
    """A second move that it may well make too. A filter by either move finds it."""
    confidence: float | None
    coresc: CoreSc | None
    """It is null while the labels are off, and in the reply of `moves`."""
    heading: str
    """The authors' own heading, taken out of the text."""
    corrected: bool


class Quote(Reply):
    """A sentence, with where it comes from."""

    text: str
    """It is word for word, with … for any cut."""
    marked: Annotated[list[str], Meta(min_length=3, max_length=3)] | None
    """`text` in three parts, of which the second is the citation mark that means the work in question.

    Show that part emphasised.
    """
    verbatim: bool
    """It is false until an older index has read the file again, as `source` then says."""
    kind: QuoteKind
    source: str
    """Where it is from, to show to the user.

    Examples are "abstract", "abstract, page 1", "page 4", "full text", "your note", "your highlight, page 4",
    "as cited by Smith 2020" and "as cited in thesis.tex".
    """
    move: Move | None
    """Only sentences of abstracts and bodies have one. To correct it, send `text` to `corrections`."""
    also: Move | None = None
    """A second move that it may well make too. A filter by either move finds it."""
    corrected: bool
    """Whether the user chose the move."""
    coresc: CoreSc | UnsetType | None = UNSET
    """It is there for abstracts, bodies, notes and highlights."""
    page: int | None
    """It is counted from 1 in the file."""
    link: str | None
    """A link of the form zotero://open-pdf/..., or file:///...#page=4 for a PDF that is not in Zotero."""
    cited_by: str | None = None
    """For a citation, the id of the item whose file `page` and `link` are in."""
    printed_page: str | None = None
    """The number that the page is printed with, such as "1004" or "iv". Show this, and `page` only without it."""

    @property
    def shown_page(self) -> str:
        return self.printed_page or str(self.page or "")


class Candidate(Item):
    """A work that could be cited."""

    confidence: Annotated[float, Meta(extra_json_schema={"minimum": 0, "maximum": 1})] | None
    """The chance that the writer cites this work here.

    It is null for keyword answers and nearest keys, and for an encoder with no trained weights.
    """
    evidence: list[Quote]
    """Quotes from the abstract, a passage and a text that cites it, best first. Failing all, it is the title."""
    verdict: Verdict | None = None
    """What the first quote does for the claim. A work that is offered for its key has none."""
    duplicates: list[str] | None = None
    """The ids of the other records of this work."""


class Suggestion(Candidate):
    duplicates: list[str]
    """The ids of the other records of this work."""
    signals: dict[str, float]
    """The ranking's inputs. Their names may change."""
    cite_as: str | None = None
    """With `project`, the key that the work has in the document's bibliography, or would get there."""


class MissingWork(Reply):
    """A work that the library's papers cite, and that the library lacks. It has no citekey, and cannot be cited."""

    id: str
    title: str
    """It is empty if no reference to the work gives one."""
    authors: list[str]
    """Each is written as 'Family, Given'."""
    year: int | None
    doi: str | None
    cited_by: list[str]
    """The citekeys of the library's works that cite it."""
    reference: str
    """Its entry in one of their reference lists, word for word, for the user to copy."""
    evidence: list[Quote]
    """Sentences of those works that cite it, best first."""
