"""Declares the requests about the server itself, and those of its web page."""

from typing import Annotated

from msgspec import Meta, field

from citecue.api.records import FormatName, Request
from citecue.api.requests.common import Name, Text, require_format

DraftId = Annotated[
    str,
    Meta(
        title="DraftId",
        pattern=r"^[A-Za-z0-9-]+$(?!\n)",  # Python's $ also matches before a final line feed.
        max_length=64,
    ),
]


class HelloRequest(Request, forbid_unknown_fields=False):
    challenge: str = ""
    """A random string."""
    page: Annotated[str | None, Meta(extra_json_schema={"x-internal": True})] = None
    """With any value, this asks for `page_proof` too."""


class PauseRequest(Request):
    paused: bool
    """True pauses indexing, and false resumes it."""


class InvitationRequest(Request):
    address: Annotated[str, Meta(pattern=r"^#/[^\x00-\x1f\x7f]*$(?!\n)", max_length=100_000)] | None = None
    """Where in the page the link leads, such as `#/search?q=naps`. The link itself does not show it."""


class SessionRequest(Request):
    invitation: str = field(name="CiteCue-Invitation", default="")
    """The code in an invitation's link."""


class PdfLinkRequest(Request):
    link: str
    """A quote's file: link."""


class DraftRequest(Request):
    id: str


class SaveDraftRequest(Request):
    id: DraftId
    """An unknown id starts a draft."""
    text: Text
    format: FormatName | None = None
    """The default is `markdown`."""
    name: Name = ""
    base: Name = ""
    """The revision that this text was made from."""
    editor: Name = ""
    """A random name for the tab, which may replace its own last save."""
    number: Annotated[int, Meta(ge=0, le=2**53 - 1)] = 0  # JavaScript counts no further.
    """Counts that tab's edits. An edit that arrives after a later one is ignored."""

    def __post_init__(self) -> None:
        require_format(self.format)


class ImportDraftRequest(Request):
    content: bytes = b""
    name: Name = ""
    """The file's name, whose suffix gives the format."""


class DeleteDraftRequest(Request):
    id: DraftId
    revision: Name
