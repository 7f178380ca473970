"""Declares the replies for the web page's check, settings, problems and map."""

from typing import Literal

from citecue.api.records import Reply
from citecue.api.replies.common import Notices, Quote
from citecue.api.replies.writing import Remedy, Round
from citecue_core.home import FilingMethod


class ReportedFinding(Reply):
    kind: str
    severity: Literal["fault", "note", "guess"]
    """A fault fails `citecue check`. A guess is a model's, and may be wrong."""
    place: str
    message: str
    sentence: str | None
    """The writer's sentence, if it bears on the finding."""
    quote: Quote | None
    remedies: list[Remedy]
    """Each has only the evidence that bears on the finding."""
    id: str | None
    dismissed: bool


class CheckReport(Round):
    findings: list[ReportedFinding]
    """They include the dismissed ones. There are none until the check is complete."""
    summary: list[str]
    documents: list[str]
    """The one that was checked, and then the others that were given and are no part of it."""
    takes_comments: bool
    commented: bytes | None = None


class Settings(Reply):
    library: str
    """It is `sample` for the sample."""
    manuscripts: str
    leave_out: list[str]
    encoder: str
    filing: FilingMethod
    judge: str
    coresc: str
    is_saving: bool
    """Whether a change is being tried. The values above already show it."""
    refusal: str | None
    """Why the last change was given up."""
    can_leave_out: list[str]
    """The names of the libraries and collections that are indexed."""
    zotero_folder: str | None
    """Zotero's data folder, if it was found."""
    has_zotero_key: bool
    """Whether the server's environment has a key for zotero.org. The key itself is never sent."""


class SettingChange(Reply):
    warning: str | None
    """If there is one, nothing has changed. Show it, and ask again with `confirmed`."""


class FolderEntry(Reply):
    name: str
    path: str
    is_folder: bool


class Folder(Reply):
    path: str
    parent: str | None
    entries: list[FolderEntry]
    """Folders come first, and hidden entries are left out."""
    notices: Notices


class ListedProblem(Reply):
    where: str
    cause: str
    item: str | None
    """The id of its paper, if it has one."""
    title: str | None


class ProblemGroup(Reply):
    kind: str
    is_unread: bool
    """Whether something of the user's is missing from the index."""
    advice: str
    problems: list[ListedProblem]


class Problems(Reply):
    groups: list[ProblemGroup]


class MappedPaper(Reply):
    id: str
    title: str
    byline: str
    retracted: bool
    x: float
    """Both coordinates are from 0 to 1."""
    y: float
    cluster: int
    cites: list[int]
    """The positions in `papers` of those that it cites."""


class PaperMap(Reply):
    papers: list[MappedPaper]
    """They are by cluster, and within one the most cited and the most typical come first."""
    clusters: list[str]
    """Their names, with the largest first."""
    summary: str
    notices: Notices
