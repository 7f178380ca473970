"""Declares the replies about a draft: suggestions, findings, marks and live citations."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from citecue.api.records import Reply
from citecue.api.replies.common import Candidate, MissingWork, Notices, Quote, Suggestion

OfficePart = Literal["body", "table", "footnote", "endnote", "text box"]
RoundStage = Literal["reading", "papers", "suggesting"]


class FindingKind(StrEnum):
    """The kinds of finding. A `missing-entry` is reported only if the request asks for those."""

    UNKNOWN_KEY = "unknown-key"
    OLD_KEY = "old-key"
    RETRACTED = "retracted"
    MISSING_ENTRY = "missing-entry"
    GUESSED_ENTRY = "guessed-entry"
    MISSING_FILE = "missing-file"
    UNREAD = "unread"
    NEEDS_CITATION = "needs-citation"
    WEAK_MATCH = "weak-match"
    WRONG_NUMBER = "wrong-number"
    REVERSED = "reversed"
    WRONG_AUTHOR = "wrong-author"
    WRONG_YEAR = "wrong-year"
    SECOND_HAND = "second-hand"
    BETTER_SOURCE = "better-source"
    TWO_KEYS = "two-keys"


class Suggestions(Reply):
    suggestions: list[Suggestion]
    nothing_fits: bool
    """If it is true, the list still has the nearest works."""
    notices: Notices
    missing: list[MissingWork]
    """Works that fit the claim and are not in the library. Show them apart from `suggestions`."""
    provisional: bool
    """If it is true, asking again with `second_look` may change the order, the quotes and the verdicts."""


class Range(Reply):
    """A place in a text file. Lines and columns count characters from 1, and the end is exclusive.

    Offsets are into the text that was sent. In a file read from disk, a line end counts as one.
    """

    start: int
    end: int
    line: int
    column: int
    end_line: int
    end_column: int
    cell: int | None = None
    """In a notebook, it counts all cells from 1. Lines then count within the cell, and offsets are not the file's."""


class OfficePlace(Reply):
    """A place in a .docx or .odt. Its offsets are for `copy`."""

    start: int
    end: int
    paragraph: int
    """It counts from 1, among those that are not empty. A note or text box has the number of its anchor."""
    part: OfficePart
    place: str
    """The paragraph and the part, to show to the user."""
    before: str
    """Some of the paragraph before this place."""
    after: str
    """Some of the paragraph after it."""
    obstacle: str | None = None
    """Why no citation can go here, as in a text box of a .docx. `copy` leaves such a mark."""
    placeholder: str | None = None
    """If the place is a mark, what the writer typed there, such as "(REF)"."""


class Located(Reply):
    """A place in either kind of manuscript."""

    # In JSON a place's fields stand beside the others. Write them with `**asdict(location)`, and read `location`.
    variants: ClassVar = (Range, OfficePlace)

    start: int
    end: int
    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    cell: int | None = None
    paragraph: int | None = None
    part: OfficePart | None = None
    place: str | None = None
    before: str | None = None
    after: str | None = None
    obstacle: str | None = None
    placeholder: str | None = None

    @property
    def location(self) -> Range | OfficePlace:
        kind = Range if self.paragraph is None else OfficePlace
        return kind(**{name: getattr(self, name) for name in kind.__struct_fields__})


class Edit(Range):
    """What to write, and where."""

    text: str


class Remedy(Candidate):
    """A work to offer for a finding. Its `citekey` is the one that the bibliography has or would get."""

    fits: bool | None = None
    """It is false when nothing in the library seems to fit. A nearest key has none."""
    edit: Edit | None = None
    """A .docx or .odt has none."""


class Finding(Located):
    """Something to look at in a manuscript. Its place is that of the key, the mark or the sentence."""

    kind: FindingKind
    """The one suggestion of an `old-key` or a `missing-entry` is the same work, under the key to write for it."""
    message: str
    file: str | None
    """It is null for a text with no path."""
    key: str | None
    """The key as it is written.

    In a .docx or .odt it is the library's citekey, or for `unknown-key` the URI of an item that is neither in the
    library nor embedded.
    """
    sentence: str | None
    """It is word for word. For a mark alone in a cell or paragraph, it is the text that its context came from."""
    suggestions: list[Remedy]
    quote: Quote | None = None
    """What the cited paper says, to show beside `sentence`."""
    id: str | None = None
    """It is there if the finding can be dismissed, and lasts for as long as the sentence and its cited work do."""
    dismissed: bool = False
    """Only a request with `show_dismissed` gets such a finding."""
    lacks_entry: bool = False
    """It is true for a mark that is written as a key, such as TODO.

    With `missing_entries`, it is also true for an `old-key` that the document's bibliography lacks.
    """


class Mark(Finding):
    confident: bool
    """Whether `fill --auto` would take the first suggestion."""
    reason: str | None
    """Why it would not, to show to the user. It is null if it would."""


class RoundProgress(Reply):
    stage: RoundStage
    """The draft is read first, then the papers that it cites, and then works are found to suggest."""
    done: int
    total: int


class Round(Reply):
    """What was done in the time that the request allowed."""

    complete: bool
    """If it is false, ask again. Every reply has all the unknown keys, retractions and marks."""
    progress: RoundProgress
    notices: Notices


class Findings(Round):
    findings: list[Finding]
    files: list[str]
    """The files that were checked."""
    citations: int
    """The number of keys that are cited."""
    judged: int
    """How many of those were compared with their works in the library."""
    not_in_library: int
    """How many are of works that the document describes and the library lacks."""
    unread: int
    """The number of files, commands and typed citations that were not read. Findings and notices name them."""
    fully_checked: bool
    """Whether there are citations, and nothing was left out. Only then does a lack of findings mean a clean pass."""
    by_abstract: int
    """How many of the judged citations are of works that have an abstract and no full text."""
    by_title: int
    """How many are of works that have only a title."""
    dismissed: int
    """The number of findings that the user has dismissed, whether they are listed or not."""


class Marks(Round):
    marks: list[Mark]


class Field(Reply):
    code: str
    """A code of the form ITEM CSL_CITATION {...}"""
    text: str
    """A stand-in until Zotero's Refresh."""
    note: Literal["footnote", "endnote"] | None
    """Where the document's style puts citations. In the reply of `cite`, it is the kind of note to make, if any."""
    bookmark: bool
    """Whether the document keeps citations in bookmarks."""
    notices: Notices


class CursorEdit(Reply):
    """A change to the draft, given as strings so that each client can measure them in its own unit.

    `insert` replaces the text from cursor - length(delete_before) + length(skip) to cursor + length(skip) +
    length(delete_after). The cursor then belongs right after it.
    """

    delete_before: str
    """The text before the cursor to remove. It is empty if there is any `skip`."""
    skip: str
    """The text after the cursor to keep and pass over, such as the rest of a word."""
    delete_after: str
    """The text after `skip` to remove."""
    insert: str
    """In a word processor's draft, U+FFFC stands here for the new field."""

    def span(self, cursor: int) -> tuple[int, int]:
        """Returns the offsets of the text that `insert` replaces, in code points."""
        return cursor - len(self.delete_before) + len(self.skip), cursor + len(self.skip) + len(self.delete_after)


class Citation(Reply):
    keys: list[str]
    """The key of each item, as the document's bibliography has it or would get it. No entry is added."""
    edit: CursorEdit | None
    """It is null if the citation at the cursor has all the items already, and if a live citation is joined."""
    joins: int | None
    """The index in `fields` of the live citation beside the cursor, which `field` replaces."""
    field: Field | None
    """The live citation, for a word processor's draft. It is null if there is nothing to add."""


class LeftMark(Reply):
    start: int
    reason: str
    """Why it was not filled, to show to the user."""


class Copy(Reply):
    content: Annotated[bytes, Meta(title="Content", description="A .docx or .odt.")]
    notices: Notices
    left: list[LeftMark] | None = None
    """With `partial`, the marks that were not filled."""


class Identities(Reply):
    items: list[str | None]
    """The id of the work that each entry is, and then that each key means. It is null if the library lacks the work."""
