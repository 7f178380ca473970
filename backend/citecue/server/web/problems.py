"""Lists what indexing could not read, or skipped or repaired, with each problem's paper and what to do about it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from citecue.api import replies
from citecue.catalogue.catalogue import Catalogue
from citecue.server.web.wording import without_options
from citecue_core.errors import Problem
from citecue_core.errors import ProblemKind as Kind
from citecue_core.library.items import Item

_MEND_THE_FILE = "Mend that line of the bibliography file, or export it again. CiteCue notices when it is saved."
_NOTHING_TO_DO = "CiteCue has dealt with this, and there is nothing for you to do."
_ADVICE = {
    Kind.FILE_WITHOUT_TEXT: "Such a paper is found only by its title, its abstract and any pages that were read. Run "
    "a scan through OCR, save a locked file without its password, or download a damaged one again. Then read the "
    "library again.",
    Kind.UNREADABLE_FILE: "Download the file again, or save it without its password, under a plain name.",
    Kind.MISSING_ATTACHMENT: "Download the file, plug in its drive, or link it again in your reference manager. Then "
    "read the library again.",
    Kind.FILE_NOT_READ: "To have its text searched, save it as a PDF and attach that.",
    Kind.OUT_OF_REACH: "Plug in its drive, or allow yourself to read it. Then read the library again.",
    Kind.UNREADABLE_MANUSCRIPT: "Save it again from your editor, or move it out of the folder of manuscripts.",
    Kind.MANUSCRIPTS_OUT_OF_REACH: "Plug in its drive, or choose the folder's new place in Settings.",
    Kind.UNREADABLE_ITEM: "Open the item in Zotero and mend it.",
    Kind.UNREADABLE_BETTER_BIBTEX_KEYS: "Start Zotero with Better BibTeX, and then read the library again.",
    Kind.LIBRARY_NOT_SHARED: "Allow your key on zotero.org to read this library, if you want it indexed.",
    Kind.GARBLED_TEXT: "Export the file again in UTF-8.",
    Kind.GUESSED_ENCODING: "If accents look wrong, export the file again in UTF-8.",
    Kind.COMPUTED_GROUP: "To filter by it, make it an ordinary group in your reference manager.",
    Kind.RECORD_FROM_NAME: "Correct its title and authors on the paper's own page.",
    Kind.ZOTERO_FOLDER: "To index what Zotero has, choose it as the library in Settings.",
    Kind.DEEP_COLLECTION: "Move the collection nearer to the top, if you want it shown in its place.",
    Kind.CITEKEY_IN_USE: "Give one of the two items another citekey.",
    Kind.NO_TITLE_OR_ABSTRACT: "Give the item a title or an abstract in your reference manager.",
    Kind.NOTHING_TO_LEAVE_OUT: "Untick it in Settings, if it need not stay out.",
    Kind.NOT_EMBEDDED: "It is found by its words only. Look for something odd in its title and abstract.",
    Kind.NOT_TRAINED: "CiteCue works without this.",
    Kind.NO_CORESC_CLASSES: "Choose the folder of the labels again in Settings, or turn them off.",
    Kind.NO_JUDGE: "Check your connection, and save the judging of claims again in Settings.",
    Kind.GPU_OUT_OF_MEMORY: "Close other programs that use the graphics card.",
    **dict.fromkeys((Kind.DAMAGED_ENCODER, Kind.DAMAGED_JUDGE, Kind.DAMAGED_INDEX), _NOTHING_TO_DO),
    **dict.fromkeys(
        (
            *(Kind.UNREADABLE_ENTRY, Kind.UNREADABLE_FIELD, Kind.REPAIRED_ENTRY, Kind.ENTRY_IN_A_COMMENT),
            *(Kind.REPEATED_KEY, Kind.REPEATED_FIELD, Kind.UNDEFINED_STRING, Kind.MISSING_CROSSREF, Kind.LONG_CROSSREF),
        ),
        _MEND_THE_FILE,
    ),
}
_UNREAD_FILES = (Kind.FILE_WITHOUT_TEXT, Kind.MISSING_ATTACHMENT, Kind.FILE_NOT_READ, Kind.MANUSCRIPTS_OUT_OF_REACH)


def list_problems(catalogue: Catalogue, problems: Sequence[Problem]) -> replies.Problems:
    papers = _papers_by_name(catalogue) if problems else {}
    by_kind = defaultdict(list)
    for problem in problems:
        item = papers.get(problem.item) or papers.get(problem.where)
        by_kind[problem.kind].append(
            replies.ListedProblem(
                where=problem.where.removeprefix("--"),
                cause=without_options(problem.cause),
                item=item.id if item else None,
                title=item.title if item else None,
            )
        )
    groups = [
        replies.ProblemGroup(
            kind=kind, is_unread=kind.is_unreadable or kind in _UNREAD_FILES, advice=_ADVICE[kind], problems=alike
        )
        for kind, alike in by_kind.items()
    ]
    return replies.Problems(groups=sorted(groups, key=lambda group: (not group.is_unread, len(group.problems))))


def _papers_by_name(catalogue: Catalogue) -> dict[str, Item]:
    """Returns the items by their ids, files and titles. A title that several have names none."""
    items = catalogue.items.values()
    titles = Counter(item.title for item in items)
    by_title = {item.title: item for item in items if item.title and titles[item.title] == 1}
    by_file = {file.path: item for item in items for file in item.attachments}
    return by_title | by_file | catalogue.items
