"""Private temporary folders for copies of Zotero's databases, which not even a kill leaves behind for long."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "citecue-zotero-"
_LOCK = "in-use.lock"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    remove_abandoned_copies()
    with tempfile.TemporaryDirectory(prefix=_PREFIX) as folder, FileLock(Path(folder, _LOCK)):
        yield Path(folder)


def remove_abandoned_copies() -> None:
    """The system frees the lock of a process that was killed. A folder with no copy may be about to be locked."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):  # It is in use, or another user's.
            if not folder.is_symlink() and any(path.name != _LOCK for path in folder.iterdir()):
                with FileLock(folder / _LOCK, blocking=False):
                    pass
                shutil.rmtree(folder)
