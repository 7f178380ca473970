"""Text for people to read, wherever it is shown."""

import re

# All that a terminal obeys but for tabs and line feeds, and what would show the rest of a line backwards.
CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return CONTROLS.sub("", text)
