"""Holds what the language server knows of one editor: its open documents, and the works that it has been shown."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from pygls.workspace import TextDocument

from citecue.api import replies, requests
from citecue.editing.bibliography import BibliographyError
from citecue.editing.changes import saved
from citecue.lsp.buffers import Buffer
from citecue.lsp.connection import Connection
from citecue.lsp.offers import Offers
from citecue.lsp.protocol.editor import EditorLink, path_of
from citecue_core.library.items import Item
from citecue_core.manuscripts.formats import Format, format_for_language, format_for_suffix
from citecue_core.text.edits import normalised

_UNREADABLE = "\N{REPLACEMENT CHARACTER}"


@dataclass(frozen=True)
class UnreadCompletion:
    """Holds what a second look at one completion needs."""

    buffer: Buffer
    request: requests.CompleteRequest
    work: replies.Suggestion
    notices: list[str]


class EditorSession(EditorLink):
    def __init__(self, home: Path) -> None:
        super().__init__()
        self.connection = Connection(home)
        self.wants_findings = True
        self.shows_own_status = False
        self.listed: dict[str, Item] = {}  # Lists have shown these items, which are kept by id.
        self.offers: dict[str, Offers] = defaultdict(Offers)  # They are kept by the document's URI.
        self.unread: dict[str, UnreadCompletion] = {}  # They are the last list's, and are kept by their `data`.
        self.edited: set[str] = set()  # These open files, which are not manuscripts, have unsaved changes.

    def configure(self, options: object) -> None:
        """Takes the editor's initialization options, which may be any JSON."""
        if isinstance(options, dict):
            self.wants_findings = options.get("check") is not False
            self.shows_own_status = bool(options.get("status"))

    def buffer(self, uri: str) -> Buffer | None:
        """Returns the document as it is now, or None if it is not an open manuscript."""
        documents = self.documents
        if not (uri in documents and (format := _format_of(documents[uri]))):
            return None
        unsaved = {
            path: document.source
            for document in documents.values()
            if (path := path_of(document.uri)) and (_format_of(document) or document.uri in self.edited)
        }
        offered = {
            path: {key: offer.item.id for key, offer in offers.by_key.items()}
            for other, offers in self.offers.items()
            if (path := path_of(other))
        }
        return Buffer(uri, path_of(uri), documents[uri].source, format, unsaved, self.workspace.position_codec, offered)

    def note_text(self, uri: str) -> None:
        """Notes whether a file, such as a bibliography, has unsaved changes.

        The texts are compared, since an editor may open a file with changes that it kept, and reports a change when
        it only loads one again.
        """
        document = self.workspace.get_text_document(uri)
        path = None if _format_of(document) else path_of(uri)
        if path and _has_unsaved_changes(document.source, path):
            self.edited.add(uri)
        else:
            self.edited.discard(uri)


def _format_of(document: TextDocument) -> Format | None:
    """Returns the format by the suffix, or else by the language. Only formats that have a language id are served."""
    by_suffix = format_for_suffix(Path(document.path).suffix)
    return by_suffix if by_suffix and by_suffix.language_ids else format_for_language(document.language_id or "")


def _has_unsaved_changes(text: str, path: Path) -> bool:
    """Returns whether the editor's text is newer than the file.

    One that the editor has misread never counts: VS Code reads any file as UTF-8, and saving it would lose the accents.
    """
    try:
        on_disk = saved(path).text
    except BibliographyError:
        return bool(text.strip())
    is_misread = _UNREADABLE in text and _UNREADABLE not in on_disk
    return not is_misread and normalised(text).splitlines() != normalised(on_disk).splitlines()
