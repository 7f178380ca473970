"""Users' text files, in whatever encoding they were saved."""

from pathlib import Path

from charset_normalizer import from_bytes

# Given every code page to choose from, a few accents in cp1252 are often taken for cp1250 or cp775.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1", "gb18030"]


def read_text(path: Path) -> str:
    """The file's text, with line ends as `\\n`. Raises OSError, or ValueError if it holds no text."""
    text = from_bytes(
        path.read_bytes(),
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,  # an "Encoding:" header outlives the file's conversion to UTF-8
        steps=32,  # the few bytes that are not ASCII can be anywhere
        chunk_size=2048,
        threshold=0.5,  # markup is dense with punctuation, which counts as noise
    ).best()
    if text is None:
        raise ValueError("it is not a text file")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
