"""Declares the requests about a draft: what to cite in it, how to cite it, and what is wrong with it."""

from typing import Annotated

from msgspec import Meta, field

from citecue.api.errors import RequestError
from citecue.api.limits import MOST_CITATIONS, MOST_CITED_TOGETHER
from citecue.api.records import FormatName, Request
from citecue.api.requests.common import NO_FILTER, Filter, Name, References, Text, Year, require_format

MOST_SUGGESTIONS = 1000
MOST_SECONDS = 240  # This is within the time that a client waits.
DEFAULT_MIN_CONFIDENCE = 0.85
FINDING_ID_LENGTH = 8
FINDING_ID = f"[0-9a-f]{{{FINDING_ID_LENGTH}}}"

Content = Annotated[bytes, Meta(title="Content", description="A .docx or .odt.")]
Codes = Annotated[
    tuple[Text, ...],
    Meta(
        title="Codes",
        description="The Zotero codes of a document's live citations, in any of their spellings, in order.",
        max_length=MOST_CITATIONS,
    ),
]
_SuggestionsEach = Annotated[int, Meta(ge=1, le=50)]
_FindingId = Annotated[str, Meta(pattern=rf"^{FINDING_ID}$(?!\n)")]


class CitedWork(Request):
    """A work that the draft cites, named in any of three ways."""

    needs_any = ("id", "citekey", "uri")

    id: Name | None = None
    citekey: Name | None = None
    uri: Name | None = None
    sentence: Text = ""
    """The sentence that cites it."""

    def __post_init__(self) -> None:
        if not (self.id or self.citekey or self.uri):
            raise RequestError("Each entry of “cited” needs an id, a citekey or a uri.")


class UnsavedFile(Request):
    document: Name
    """An absolute path."""
    text: Text = ""


class InProject(Request):
    """A draft's place in a project. A key means its entry in the bibliography there, and else the library's item."""

    document: Name | None = None
    """The draft's absolute path. The server finds its project and its bibliography from this."""
    format: FormatName | None = None
    """With `before` and `after` the default is `plain`. Otherwise the suffix of `document` decides, if it can."""
    unsaved: Annotated[tuple[UnsavedFile, ...], Meta(max_length=1000)] = ()
    """The texts of other files, which count instead of what is on disk."""
    promised: Annotated[dict[Name, Name], Meta(max_length=MOST_CITATIONS)] = field(default_factory=dict)
    """The item id for each key that an editor wrote for an offered work, and that may have no entry yet."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require_format(self.format)
        if "\0" in (self.document or ""):
            raise RequestError("“document” must be an absolute path, and no path holds a NUL.")


class Cursor(InProject):
    """A draft on each side of the cursor. Its `document` need not exist, or be readable."""

    needs_any = ("before", "after")

    before: Text | None = None
    """The draft before the cursor."""
    after: Text | None = None
    """The draft after the cursor."""
    fields: Codes | None = None
    """There is one for each U+FFFC in the draft. Even an empty list says that the draft is a word processor's."""


class SuggestRequest(Cursor):
    limit: Annotated[int, Meta(ge=1, le=MOST_SUGGESTIONS)] = 10
    filter: Filter = NO_FILTER
    cited: Annotated[tuple[CitedWork, ...], Meta(max_length=MOST_CITATIONS)] = ()
    """Works that the text does not spell out. Unknown ones are ignored."""
    project: bool = False
    """Counts what the project's other files cite too, and gives each suggestion its `cite_as`."""
    second_look: bool = False
    """Has the entailment model read the best works, which takes a second or more. Ask once the writer pauses."""


class CompleteRequest(SuggestRequest):
    typed: Name = ""
    """Each of its words must start a word of the work's authors, title, year or key."""


class Manuscript(InProject):
    """A whole manuscript. With no `text`, its `document` can be a project's folder, which stands for the main file."""

    needs_any = ("text", "document", "content")

    text: Text | None = None
    """It counts instead of what `document` holds on disk."""
    content: Content | None = None
    name: Name = ""
    """The name of the file in `content`, for messages."""
    includes: bool = True
    """Whether to report on the files that it includes too."""
    seconds: Annotated[int, Meta(ge=1, le=MOST_SECONDS)] = MOST_SECONDS
    """When to answer with what is done."""
    filter: Filter = NO_FILTER
    """It applies to the suggestions only."""


class CheckRequest(Manuscript):
    limit: _SuggestionsEach = 3
    """The most suggestions for each finding."""
    thorough: bool = False
    """Lowers the bar for `needs-citation`."""
    missing_entries: bool = False
    """Reports each key that the library knows and the document's bibliography lacks, as a `missing-entry`."""
    show_dismissed: bool = False
    """Lists the dismissed findings too."""


class DismissRequest(Request):
    findings: Annotated[tuple[_FindingId, ...], Meta(min_length=1, max_length=MOST_CITATIONS)]
    """The ids that `check` gave. The server keeps no draft, so it cannot tell whether a finding has one of them."""
    restore: bool = False
    """Takes their dismissal back."""


class FillRequest(Manuscript):
    limit: _SuggestionsEach = 5
    """The most suggestions for each mark."""
    min_confidence: Annotated[float, Meta(ge=0, le=1)] = DEFAULT_MIN_CONFIDENCE
    """The least confidence of a `confident` mark."""


class ShownItem(Request):
    id: Name = ""
    title: Name = ""
    authors: Annotated[tuple[Name, ...], Meta(max_length=50_000)] = ()  # A paper in physics can have thousands.
    year: Year | None = None


Shown = Annotated[
    tuple[ShownItem, ...],
    Meta(
        title="Shown",
        description="The chosen items as the user saw them. One that has since become another work is refused, and "
        "one that is gone is named by its title. A corrected title passes.",
        max_length=MOST_CITATIONS,
    ),
]


class CiteRequest(Cursor):
    items: Annotated[tuple[Name, ...], Meta(max_length=MOST_CITED_TOGETHER)] = ()
    """The ids or citekeys of the works to cite. With none, the reply has only `joins`."""
    shown: Shown = ()
    preferences: Text = ""
    """A word processor's ZOTERO_PREF properties, joined."""
    join: bool = True
    """Whether to add to a live citation that is beside the cursor, or else to make a new one."""


class FieldRequest(Request):
    items: References
    add_to: Text | None = None
    """The code of a citation to add them to."""
    fields: Codes = ()
    preferences: Text = ""
    """The document's ZOTERO_PREF properties, joined."""
    shown: Shown = ()


class FilledMark(Request):
    start: Annotated[int, Meta(ge=0)]
    """The mark's offset, as `fill` gave it."""
    items: References


class CopyRequest(Request):
    content: Content
    name: Name = ""
    """The file's name, for messages."""
    shown: Shown = ()
    citations: Annotated[tuple[FilledMark, ...], Meta(max_length=MOST_CITATIONS)] = ()
    partial: bool = False
    """Leaves a mark whose work is gone or has changed, and lists it in `left`. Otherwise the request is refused."""


class BibliographyEntry(Request):
    citekey: Name = ""
    title: Name = ""
    author: Name = ""
    """The first author's surname."""
    given: Name = ""
    """The first author's given names."""
    year: Year | None = None
    doi: Name = ""
    type: Name = ""
    """A CSL type."""
    container: Name = ""
    """The journal or book that it is in."""
    volume: Name = ""
    issue: Name = ""
    pages: Name = ""
    edition: Name = ""


class IdentifyRequest(InProject):
    entries: Annotated[tuple[BibliographyEntry, ...], Meta(max_length=MOST_CITATIONS)] = ()
    keys: Annotated[tuple[Name, ...], Meta(max_length=MOST_CITATIONS)] = ()
    """Keys as the draft at `document` uses them."""
    text: Text | None = None
    """It counts instead of what `document` holds on disk."""
