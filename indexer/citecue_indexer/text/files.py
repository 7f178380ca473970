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
