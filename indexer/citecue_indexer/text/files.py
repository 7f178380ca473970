"""Users' text files, in whatever encoding they were saved."""

import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import chardet

LARGEST_TEXT = 16 * 2**20  # bytes of a manuscript's file or a text attachment; a long book has one or two MiB
LARGEST_BIBLIOGRAPHY = 256 * 2**20  # about 150,000 entries with abstracts

# Given every code page to choose from, a few accents or Chinese words are often taken for something rarer.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "iso8859-1", "gb18030"]
_WITH_MARK = ["utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"]


def read_text(path: Path, largest: int = LARGEST_TEXT) -> str:
    """The file's text, with line ends as `\\n`. Raises OSError, or ValueError if it holds no text or too much."""
    text = read_exactly(path, largest)[0].removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_exactly(path: Path, largest: int = LARGEST_TEXT) -> tuple[str, str]:
    """The text with its own line ends and byte-order mark, and the encoding that gives its bytes again."""
    if path.stat().st_size > largest:
        raise ValueError(f"it is larger than {largest // 2**20} MiB")
    data = path.read_bytes()
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise ValueError("it is not a text file")
    encoding = next((name for name in _WITH_MARK if data.startswith("\ufeff".encode(name))), encoding)
    if data.isascii() and b"\0" not in data:
        encoding = "utf-8"  # for whatever is written into it
    return data.decode(encoding), encoding


def file_stamp(path: Path) -> str:
    """Changes when the file is saved. Empty when there is none."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_mtime_ns}:{status.st_size}"


def as_on_disk(path: Path) -> Path:
    """The file that Windows or macOS would find, whose name may differ in case or in how its accents are composed.

    The path as it is, if there is none, or more than one.
    """
    found = Path(path.anchor)
    for name in path.parts[bool(path.anchor) :]:
        alike: list[str] = []
        with suppress(OSError, ValueError):
            alike = _names_in(found, found.stat().st_mtime_ns).get(_folded(name), [])
        found /= alike[0] if len(alike) == 1 else name
    return found if Path(found).exists() else path


@lru_cache(maxsize=64)
def _names_in(folder: Path, changed: int) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for entry in folder.iterdir():
        names.setdefault(_folded(entry.name), []).append(entry.name)
    return names


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
