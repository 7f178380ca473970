"""Finds the number that each page of a PDF is printed with, which a reader cites. It is seldom the page's position."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_MARGIN = 4  # This many lines at each end of a page may hold its number.
_LONGEST_LINE_CHARACTERS = 200
_SURE_PAGES = 3
_LEAST_SHARE = 0.4  # At least so many pages of a run show their number.
_NUMBER = re.compile(r"(?<![\d.,])[0-9]{1,5}(?![.,]?\d)")
_CAPTION = re.compile(r"(?i)(?:supplementa\w+ )?(?:tab|fig|abb|chapter|slide|exhibit|[图表])")
_ROMAN = [
    tens + units
    for tens in ("", "x", "xx", "xxx", "xl", "l")
    for units in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
]
_USABLE_LABEL = re.compile(r"(?i)[a-z]{0,3}[-.]?[0-9]{1,6}(?:[-.][0-9]{1,4})?|[ivxlc]{1,8}")


class _Numbering(NamedTuple):
    offset: int  # A page's number is its position plus this.
    is_roman: bool

    def label(self, position: int) -> str:
        number = position + self.offset
        if self.is_roman:
            return _ROMAN[number] if 0 < number < len(_ROMAN) else ""
        return str(number) if number > 0 else ""


def page_labels(pages: Sequence[str], declared: Sequence[str]) -> tuple[str, ...]:
    """Returns each page's label, or "" where it is not known. It returns none if they would only repeat the positions.

    The labels that the file declares are taken unless the pages contradict them, as many files just count from 1.
    """
    labels = _printed_labels(pages)
    declared = [label if _USABLE_LABEL.fullmatch(label) else "" for label in declared]
    agree = any(one and one == other for one, other in zip(labels, declared, strict=False))
    if len(declared) == len(pages) and (agree or not any(labels)):
        labels = [one or other for one, other in zip(declared, labels, strict=True)]
    return tuple(labels) if any(label not in ("", str(at)) for at, label in enumerate(labels, 1)) else ()


def _printed_labels(pages: Sequence[str]) -> list[str]:
    """Returns the numbers that rise with the pages in their margins. A book may have several runs of them."""
    labels = [""] * len(pages)
    runs = []
    for numbering, positions in sorted(_numberings(pages).items(), key=lambda pair: -len(pair[1])):
        first, last = min(positions), max(positions)
        is_sure = len(positions) >= _SURE_PAGES or 2 * len(positions) >= len(pages)
        if is_sure and len(positions) >= _LEAST_SHARE * (last - first + 1) and not any(labels[first - 1 : last]):
            labels[first - 1 : last] = map(numbering.label, range(first, last + 1))
            runs.append((numbering, first, last))
    # An opening page often has no running head, and neither may the last.
    for numbering, first, last in runs:
        for position in (first - 1, last + 1):
            if 1 <= position <= len(pages) and not labels[position - 1]:
                labels[position - 1] = numbering.label(position)
    return labels


def _numberings(pages: Sequence[str]) -> dict[_Numbering, set[int]]:
    """Returns the pages that show each numbering. A number counts only in a line whose words recur with it."""
    seen: dict[tuple[_Numbering, str], set[int]] = defaultdict(set)
    for position, page in enumerate(pages, 1):
        lines = list(filter(None, map(str.strip, page.splitlines())))
        for line in (*lines[:_MARGIN], *lines[-_MARGIN:]):
            for number, is_roman, words in _numbers_in(line):
                seen[_Numbering(number - position, is_roman), words].add(position)
    found: dict[_Numbering, set[int]] = defaultdict(set)
    for (numbering, _), positions in seen.items():
        if len(positions) > 1:
            found[numbering] |= positions
    return found


def _numbers_in(line: str) -> Iterator[tuple[int, bool, str]]:
    """Yields each number that may be the page's, whether it is Roman, and the words beside it."""
    if line.lower() in _ROMAN:
        yield _ROMAN.index(line.lower()), True, ""
    elif len(line) <= _LONGEST_LINE_CHARACTERS and not _CAPTION.match(line):
        numbers = _NUMBER.findall(line)
        words = f"{''.join(filter(str.isalpha, line)).lower()} {len(numbers)}"
        yield from ((int(number), False, words) for number in numbers)
