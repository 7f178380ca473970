"""Declares the requests of the web page's check, settings and map."""

from typing import Annotated

from msgspec import Meta

from citecue.api.errors import RequestError
from citecue.api.records import FormatName, Request
from citecue.api.requests.common import Name, Names, Text, require_format
from citecue.api.requests.library import Search
from citecue.api.requests.writing import MOST_SECONDS
from citecue_core.home import FilingMethod

MOST_UPLOADED_FILES = 5000


class UploadedFile(Request):
    name: Name = ""
    """Its path within the project."""
    content: bytes = b""


class CheckFilesRequest(Request):
    """Send `files`, `path` or `text`."""

    needs_any = ("files", "path", "text")

    files: Annotated[tuple[UploadedFile, ...], Meta(max_length=MOST_UPLOADED_FILES)] | None = None
    """A manuscript with the other files of its project, or a project's .zip."""
    path: Name | None = None
    """A manuscript, or a project's folder or .zip, on this computer."""
    text: Text | None = None
    format: FormatName | None = None
    """The format of `text`."""
    main: Name | None = None
    """One of an earlier reply's `documents`, to check in place of the likeliest."""
    thorough: bool = False
    comments: bool = False
    """Asks for a copy of a .docx or .odt, with the findings as comments."""
    seconds: Annotated[int, Meta(ge=1, le=MOST_SECONDS)] = MOST_SECONDS
    """When to answer with what is done."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require_format(self.format)


class ChangeSettingRequest(Request):
    """Send one setting, with a value that its option of `citecue index` takes. A path must be absolute."""

    library: Name | None = None
    manuscripts: Name | None = None
    leave_out: Names | None = None
    encoder: Name | None = None
    filing: FilingMethod | None = None
    judge: Name | None = None
    coresc: Name | None = None
    confirmed: bool = False
    """Says that the user has seen the warning. Without it, a change that has one is not made."""

    def __post_init__(self) -> None:
        values = self.library, self.manuscripts, self.leave_out, self.encoder, self.filing, self.judge, self.coresc
        if sum(value is not None for value in values) != 1:
            raise RequestError("Send exactly one setting.")


class FolderRequest(Request):
    path: Name = ""
    """The nearest folder at or above it is listed. The default is the user's own."""


class MapRequest(Search):
    pass
