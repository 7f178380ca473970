"""Keeps the numbers of a paper's tables and charts, so that a check does not question a figure from there."""

import re
from collections import Counter
from collections.abc import Iterable

_NUMBER = re.compile(r"(?<![\w.,])(?:\d{1,12}(?:[.,]\d{1,12}){0,4}|\.\d{1,12})(?!\d)")


def numbers_outside(lines: Iterable[str], sentences: Iterable[str]) -> tuple[str, ...]:
    """Returns each number that the lines print more often than the sentences which were read from them do."""
    printed, in_prose = (Counter(_NUMBER.findall(" ".join(texts))) for texts in (lines, sentences))
    return tuple(printed - in_prose)
