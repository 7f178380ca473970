"""Holds the errors that stop a job, and the problems that are only reported.

An error's message names the cause and the fix, and is shown without a traceback.
"""

import errno
from dataclasses import dataclass, field
from enum import StrEnum

MAKE_ROOM = "Free some space on that disk. Nothing is lost, and indexing goes on from where it stopped."


class CiteCueError(Exception):
    """Reports a fault that the user can mend. Programs tell such faults apart by `code`."""

    code = "error"

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": str(self)}


class ReportedError(CiteCueError):
    """Another process met this error and reported it."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


class LibraryError(CiteCueError):
    """The library cannot be read as a whole."""

    code = "library_unreadable"


class ModelError(CiteCueError):
    """The encoder, or a file of weights, cannot be fetched or loaded."""

    code = "model_unavailable"


class HomeError(CiteCueError):
    """CiteCue's own folder cannot be used."""

    code = "home_unusable"


class DamagedCacheError(HomeError):
    """The file of the models' outputs is damaged, and can be deleted."""


class DamagedIndexError(HomeError):
    """The index is damaged. The next sync sets it aside and builds another."""

    code = "index_damaged"


def explained(error: CiteCueError | OSError) -> CiteCueError:
    """Returns the error in a form that tells the user what to do."""
    if isinstance(error, CiteCueError):
        return error
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return HomeError(f"There is no room for {error.filename or 'a file'}: {error.strerror}. {MAKE_ROOM}")
    return HomeError(f"{error}. Check permissions and free space.")


class ProblemKind(StrEnum):
    """Names the sorts of problem. The values are shown to users and stored in the index, so none may change."""

    # These are found in a bibliography file.
    UNREADABLE_ENTRY = "unreadable entry"
    UNREADABLE_FIELD = "unreadable field"
    REPAIRED_ENTRY = "repaired entry"
    ENTRY_IN_A_COMMENT = "entry in a comment"
    REPEATED_KEY = "repeated key"
    REPEATED_FIELD = "repeated field"
    UNDEFINED_STRING = "undefined @string"
    MISSING_CROSSREF = "missing crossref"
    LONG_CROSSREF = "long crossref"
    COMPUTED_GROUP = "computed group"
    GARBLED_TEXT = "garbled text"
    GUESSED_ENCODING = "guessed encoding"

    # These are found in Zotero.
    UNREADABLE_ITEM = "unreadable item"
    UNREADABLE_BETTER_BIBTEX_KEYS = "unreadable Better BibTeX keys"
    LIBRARY_NOT_SHARED = "library not shared"

    # These are found in a folder of PDFs.
    UNREADABLE_FILE = "unreadable file"
    OUT_OF_REACH = "out of reach"
    RECORD_FROM_NAME = "record taken from the file's name"
    ZOTERO_FOLDER = "Zotero's folder"

    # These are found in any library, its files or the manuscripts.
    DEEP_COLLECTION = "deep collection"
    CITEKEY_IN_USE = "citekey in use"
    NO_TITLE_OR_ABSTRACT = "no title or abstract"
    NOTHING_TO_LEAVE_OUT = "nothing to leave out"
    MISSING_ATTACHMENT = "missing attachment"
    FILE_WITHOUT_TEXT = "file without text"
    FILE_NOT_READ = "file of a kind that is not read"
    UNREADABLE_MANUSCRIPT = "unreadable manuscript"
    MANUSCRIPTS_OUT_OF_REACH = "manuscripts out of reach"

    # These concern the models and the home.
    NOT_EMBEDDED = "not embedded"
    NOT_TRAINED = "not trained"
    NO_CORESC_CLASSES = "no CoreSC classes"
    NO_JUDGE = "no judge of claims"
    GPU_OUT_OF_MEMORY = "GPU out of memory"
    DAMAGED_ENCODER = "damaged encoder"
    DAMAGED_JUDGE = "damaged judge"
    DAMAGED_INDEX = "damaged index"

    @property
    def is_unreadable(self) -> bool:
        """Tells whether something of the user's is missing from the index because it could not be read."""
        return self in (
            ProblemKind.UNREADABLE_ENTRY,
            ProblemKind.UNREADABLE_FIELD,
            ProblemKind.GARBLED_TEXT,
            ProblemKind.UNREADABLE_ITEM,
            ProblemKind.UNREADABLE_BETTER_BIBTEX_KEYS,
            ProblemKind.UNREADABLE_FILE,
            ProblemKind.OUT_OF_REACH,
            ProblemKind.UNREADABLE_MANUSCRIPT,
        )


@dataclass(frozen=True)
class Problem:
    """Describes something that a sync left out, changed or worked around."""

    kind: ProblemKind
    where: str  # Only the user reads it, as "refs.bib:212" or an item's title.
    cause: str
    item: str = field(default="", compare=False)  # It is the id of the item that this is about, if any.

    def as_json(self) -> dict[str, str]:
        return {"kind": self.kind, "where": self.where, "cause": self.cause}

    def as_notice(self) -> str:
        return f"{self.kind[:1].upper()}{self.kind[1:]} ({self.where}): {self.cause}."
