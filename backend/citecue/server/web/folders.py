"""Lets the web page choose a place on this computer, which a browser's own dialogue keeps from it."""

import os
from itertools import islice
from pathlib import Path

from citecue.api import replies, requests
from citecue.api.errors import RequestError

_MOST_ENTRIES = 2000


def absolute_path(typed: str) -> Path:
    """Returns the real path. A relative one is refused, as the user cannot know the server's working folder."""
    path = Path(os.path.expanduser(unquoted(typed)))  # noqa: PTH111 (Path.expanduser raises for an unknown user.)
    if "\0" in typed or not path.is_absolute():
        raise RequestError(f"“{typed}” is not a whole path, such as {Path.home() / 'Papers'}. Use Browse to find it.")
    try:
        (path := Path(os.path.realpath(path))).stat()
    except OSError as error:
        raise RequestError(f"{path} cannot be opened: {error.strerror}.") from error
    return path


def unquoted(typed: str) -> str:
    """Returns a pasted path without the spaces and the quotation marks that a file manager may put around it."""
    typed = typed.strip()
    return typed[1:-1] if len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "\"'" else typed


def list_folder(request: requests.FolderRequest) -> replies.Folder:
    asked = Path(os.path.expanduser(unquoted(request.path)))  # noqa: PTH111
    nearest = (asked, *asked.parents) if asked.is_absolute() else ()
    folder = next(filter(os.path.isdir, nearest), Path.home())
    entries, notices = [], []
    try:
        with os.scandir(folder) as found:
            for entry in islice((one for one in found if _is_listed(one.name)), _MOST_ENTRIES + 1):
                is_folder = os.path.isdir(entry)  # noqa: PTH112 (Path.is_dir can raise.)
                entries.append(replies.FolderEntry(name=entry.name, path=entry.path, is_folder=is_folder))
    except OSError as error:
        notices.append(f"This folder cannot be opened: {error.strerror}.")
    if len(entries) > _MOST_ENTRIES:
        notices.append(f"Only {_MOST_ENTRIES:,} of its entries are listed. For another, type its path.")
    return replies.Folder(
        path=str(folder),
        parent=None if folder.parent == folder else str(folder.parent),
        entries=sorted(entries[:_MOST_ENTRIES], key=lambda entry: (not entry.is_folder, entry.name.casefold())),
        notices=notices,
    )


def _is_listed(name: str) -> bool:
    return not name.startswith(".") and name.encode(errors="replace").decode() == name
