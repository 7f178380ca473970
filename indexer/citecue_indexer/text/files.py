"""Users' text files, in whatever encoding they were saved."""

from pathlib import Path

import chardet

# Given every code page to choose from, a few accents or Chinese words are often taken for something rarer.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "iso8859-1", "gb18030"]


def read_text(path: Path) -> str:
    """The file's text, with line ends as `\\n`. Raises OSError, or ValueError if it holds no text."""
    data = path.read_bytes()
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise ValueError("it is not a text file")
    return data.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")


def file_stamp(path: Path) -> str:
    """Changes when the file is saved. Empty when there is none."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_mtime_ns}:{status.st_size}"
