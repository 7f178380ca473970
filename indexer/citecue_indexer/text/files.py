"""Users' text files, in whatever encoding they were saved."""

from pathlib import Path

import chardet

# Given every code page to choose from, a few accents or Chinese words are often taken for something rarer.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "iso8859-1", "gb18030"]
_WITH_MARK = ["utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"]


def read_text(path: Path) -> str:
    """The file's text, with line ends as `\\n`. Raises OSError, or ValueError if it holds no text."""
    text, _ = read_exactly(path)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_exactly(path: Path) -> tuple[str, str]:
    """The text with its own line ends and byte-order mark, and the encoding that gives its bytes again."""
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
