"""Declares the replies about the server itself, and those for its web page."""

from typing import Annotated, Literal

from msgspec import Meta

from citecue.api.records import FormatName, Reply
from citecue.api.replies.common import CoreScLabels, Notices
from citecue_core.progress import Stage

Device = Literal["cpu", "gpu"]


class Error(Reply):
    code: Annotated[str, Meta(title="ErrorCode")]
    message: str
    """The cause and the fix, to show to the user."""


class Failure(Reply):
    """A refusal or a fault."""

    error: Error


class Proof(Reply):
    proof: str
    """The hexadecimal HMAC-SHA256 of `<port>:<challenge>`, with the token as key."""
    page_proof: Annotated[str, Meta(extra_json_schema={"x-internal": True})] | None = None
    """The same, with the page's secret as key."""


class IndexingProgress(Reply):
    id: Stage
    """The stage's name for programs. It stays the same when the label is reworded."""
    stage: str
    """The stage's label, to show to the user."""
    done: int
    """This and `total` are the stage's, and count what earlier syncs did too."""
    total: int | None
    seconds_left: int | None
    """A rough estimate for the whole sync. It is null in a stage that cannot be timed, such as a download."""
    step: int
    """It is counted from 1. A step is a run of stages, and one with nothing to do is skipped."""
    steps: int
    share: float
    """How much of the whole sync is done, from 0 to 1. It does not fall, even after a pause."""
    summary: str
    """Says all this in words."""


class Devices(Reply):
    """Where each job last ran. It is null for a job that has not run for this index."""

    encoding: Device | None
    graph_training: Device | None
    filing_training: Device | None
    search: Device


class Status(Reply):
    state: Literal["indexing", "ready", "error"]
    """`ready` means that every stage is done and loaded.

    In `error`, answers go on from what was indexed, and the sync is tried again each minute.
    """
    paused: bool
    """With work waiting, `state` stays `indexing` and the stage is Paused."""
    progress: IndexingProgress | None
    error: Error | None
    items: int
    """The number of records."""
    works: int
    """The number that are left once duplicates are merged and empty records are dropped."""
    embedded: int
    """The number of works that have vectors."""
    library: str | None
    encoder: str | None
    edition: int | str
    """It changes whenever a new index is loaded."""
    problems: dict[str, int]
    """Counts of what was skipped or repaired."""
    devices: Devices
    notices: Notices
    """They tell of such things as two works that claim one key, or a GPU that ran out of memory."""
    coresc_labels: CoreScLabels


class Invitation(Reply):
    url: str


class Session(Reply):
    token: str
    address: str | None = None
    """Where in the page the invitation leads."""


class PageSecret(Reply):
    secret: str


class PdfLink(Reply):
    url: str
    """An address on this server, which needs no token and opens that file alone."""


class Draft(Reply):
    """A draft of the page's writing pad."""

    id: str
    name: str
    """The name of the file that it was opened from, or empty."""
    format: FormatName
    title: str
    """Its first words."""
    characters: int
    revision: str
    """It changes with the text."""
    saved: float
    """The time in seconds since 1970."""


class WholeDraft(Draft):
    text: str


class Drafts(Reply):
    drafts: list[Draft]


class Done(Reply):
    """The reply of a route that has nothing to tell."""
