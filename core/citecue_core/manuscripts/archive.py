"""Unpacks the text files of a project's .zip, as Overleaf downloads it, and packs them again once they are changed."""

import copy
import io
import stat
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath

from citecue_core.text.files import regular_size
from citecue_core.zip_faults import ZIP_FAULTS

LARGEST_ARCHIVE = 2**30
LARGEST_UNPACKED = 2 * 2**30
LARGEST_UNPACKED_TEXT = 256 * 2**20
MOST_PARTS = 20_000
LONGEST_PATH = 1000
DEEPEST_PATH = 50

# No document includes these as text, and they are most of an archive's bytes.
_NOT_TEXT = frozenset(
    ".pdf .eps .ps .png .jpg .jpeg .gif .tif .tiff .bmp .svg .webp .ai .psd .mp4 .mov .otf .ttf .zip .gz .tar".split()
)
_UNPACK_IT = "Unpack it, and name the folder or the main file"


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def unpack(archive: Path, folder: Path) -> None:
    """Writes the archive's text files into the folder. Raises OSError, or ValueError with the cause and the fix."""
    if regular_size(archive) > LARGEST_ARCHIVE:
        raise ValueError(f"it is larger than {LARGEST_ARCHIVE // 2**30} GiB. {_UNPACK_IT}")
    with _opened(archive) as zipped:
        parts = {name: part for name, part in _parts(zipped).items() if name.suffix.lower() not in _NOT_TEXT}
        if sum(part.file_size for part in parts.values()) > LARGEST_UNPACKED_TEXT:
            raise ValueError(f"its text files hold more than {LARGEST_UNPACKED_TEXT // 2**20} MiB. {_UNPACK_IT}")
        folder.mkdir(parents=True, exist_ok=True)
        for name, part in parts.items():
            write_part(folder, name, zipped.read(part))


def write_part(folder: Path, name: PurePosixPath, content: bytes) -> None:
    """Writes a new file of a project. Raises OSError, or ValueError if another has taken its place."""
    try:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(content)
    except (FileExistsError, NotADirectoryError) as error:
        raise ValueError(f"two of its files would both be {name} on this computer. Rename one") from error


def repacked(archive: bytes, changed: Mapping[PurePosixPath, bytes]) -> bytes:
    """Returns the archive with these files replaced or added. Every other file is as it was."""
    saved = io.BytesIO()
    with _opened(io.BytesIO(archive)) as zipped, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new:
        parts = _parts(zipped)
        replaced = {parts[name]: data for name, data in changed.items() if name in parts}
        for part in zipped.infolist():
            new.writestr(copy.copy(part), replaced[part] if part in replaced else zipped.read(part))
        for name in changed.keys() - parts.keys():
            new.writestr(str(name), changed[name])
    return saved.getvalue()


@contextmanager
def _opened(archive: Path | io.BytesIO) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(archive) as zipped:
            yield zipped
    except ZIP_FAULTS as error:
        raise ValueError("it is cut short, damaged or no .zip file. Download it again") from error


def _parts(zipped: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Returns the ordinary files by their paths, once the archive is known to be within the limits."""
    parts = zipped.infolist()
    if len(parts) > MOST_PARTS:
        raise ValueError(f"it has more than {MOST_PARTS:,} parts. {_UNPACK_IT}")
    # zipfile never unpacks more than a part declares, so the sizes can be trusted.
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise ValueError(f"it unpacks to more than {LARGEST_UNPACKED // 2**30} GiB. {_UNPACK_IT}")
    if any(part.flag_bits & 1 for part in parts):
        raise ValueError(f"it is protected by a password. {_UNPACK_IT}")
    files = (part for part in parts if not part.filename.endswith(("/", "\\")))
    return {path_within(_name_of(part)): part for part in files if not stat.S_ISLNK(part.external_attr >> 16)}


def path_within(written: str) -> PurePosixPath:
    """Returns the path of a project's file. Raises ValueError if it is too long, or leads out of the project."""
    path = PureWindowsPath(written)  # Some Windows tools write backslashes.
    if len(str(path)) > LONGEST_PATH or len(path.parts) > DEEPEST_PATH:
        raise ValueError(f"a path in it has more than {LONGEST_PATH:,} characters or {DEEPEST_PATH} levels")
    if not path.parts or any(name == ".." or PureWindowsPath(name).anchor for name in path.parts):
        raise ValueError(f"its part “{written}” would lie outside the project")
    return PurePosixPath(*path.parts)


def _name_of(part: zipfile.ZipInfo) -> str:
    """Returns the part's name. macOS writes UTF-8 without the flag that says so, and zipfile then reads it as DOS's."""
    try:
        return part.filename if part.flag_bits & 0x800 else part.filename.encode("cp437").decode()
    except UnicodeError:
        return part.filename
