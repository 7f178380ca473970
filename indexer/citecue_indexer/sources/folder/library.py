"""Gives a folder's PDFs as items, each in the collection of its subfolder."""

import os
import unicodedata
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from citecue_core.errors import LibraryError, Problem, ProblemKind
from citecue_core.library.items import FOLDER_LIBRARY, Attachment, Collection, Item, Snapshot, short_hash
from citecue_core.library.zotero_profile import DATABASE_NAME
from citecue_indexer.sources.folder.listing import Listing, list_pdfs
from citecue_indexer.sources.source import SourceKind


class PdfFolder:
    poll_seconds = 1.0

    def __init__(self, path: Path) -> None:
        self._root = path.absolute()

    def stamp(self) -> str:
        return short_hash(self._listing())

    def read(self) -> Snapshot:
        """Returns an item for each file, keyed by its path. The sync opens the files for lasting keys and records."""
        listing, items = self._listing(), []
        problems = [
            Problem(ProblemKind.OUT_OF_REACH, _shown(path), f"{cause}; what was indexed from it is kept")
            for path, cause in listing.out_of_reach.items()
        ]
        cause = "it is left out; to index what Zotero has, give --library this folder"
        problems += [Problem(ProblemKind.ZOTERO_FOLDER, _shown(path), cause) for path in listing.zotero_folders]
        for path in listing.pdfs:
            if _shown(path) == path:
                items.append(self._item(path))
            else:
                cause = "its path is not valid Unicode, so it needs another name"
                problems.append(Problem(ProblemKind.UNREADABLE_FILE, _shown(path), cause))
        libraries = {FOLDER_LIBRARY: self._root.name}
        return Snapshot(items, libraries=libraries, problems=problems, out_of_reach=list(listing.out_of_reach))

    def _item(self, path: str) -> Item:
        subfolder = unicodedata.normalize("NFC", Path(path).parent.relative_to(self._root).as_posix())
        collections = () if subfolder == "." else (subfolder,)
        return Item(
            FOLDER_LIBRARY, path, {}, collections=collections, attachments=(Attachment(path, "application/pdf"),)
        )

    def _listing(self) -> Listing:
        try:
            return list_pdfs(self._root)
        except OSError as error:
            raise LibraryError(
                f"{self._root} cannot be opened: {error.strerror}. Check that its drive is plugged in and that you may "
                "read it, or give --library its new place."
            ) from error


def wrong_folder(library: str, empty: Snapshot) -> LibraryError:
    """Returns the error for a new library that is a folder with nothing to index."""
    remark = "".join(f" {problem.as_notice()}" for problem in empty.problems[:1])
    return LibraryError(
        f"There is no {DATABASE_NAME} in {library}, and no PDF that can be read. Give --library the folder of your "
        f"PDFs, or the data directory that Zotero shows under Settings > Advanced > Files and Folders.{remark}"
    )


def subfolders(items: Iterable[Item], problems: list[Problem]) -> list[Collection]:
    """Returns the subfolders that hold these items, and those above them. A collection's key is its path."""
    from citecue_core.library.collections import within_depth  # It loads YAML's parser, which is slow to import.

    holding = {PurePosixPath(key) for item in items for key in item.collections}
    top_down = sorted({above for folder in holding for above in (folder, *folder.parents) if above.name})
    nested = (Collection(FOLDER_LIBRARY, str(one), one.name, "/".join(one.parts[:-1])) for one in top_down)
    return list(within_depth(nested, problems))


def _shown(path: str) -> str:
    """Returns the path as text that can be stored and printed, which a name in a legacy encoding is not."""
    return os.fsencode(path).decode(errors="replace")


PDF_FOLDER = SourceKind("a folder of PDFs", lambda value: Path(value).is_dir(), lambda value: PdfFolder(Path(value)))
