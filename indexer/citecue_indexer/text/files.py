"""Users' text files, in whatever encoding they were saved."""

from pathlib import Path

from charset_normalizer import from_bytes


def read_text(path: Path) -> str:
    """The file's text, with line ends as `\\n`. Raises OSError, or ValueError if it holds no text."""
    text = from_bytes(path.read_bytes()).best()
    if text is None:
        raise ValueError("it is not a text file")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
