"""Pages as one list of clean lines, without running heads, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from citecue_indexer.papers.characters import HAN, clean

_MARGIN = 4  # lines at each end of a page
_LONGEST_TYPESET_LINE = 200  # characters
_PAGE_NUMBER = re.compile(r"(?i)[-–—·\s]*(?:page )?(?:\d{1,5}(?:\.\d{1,3})?|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?[-–—·\s]*")
_NUMBER = re.compile(r"\d+")
_KEPT = re.compile(r"(?i)(?:references|bibliography|参考文献)\W*$|(?:chapter|table|fig)|\[\d")
_ENDLESS_WORD = re.compile(rf"(?<![^\s{HAN}])[^\s{HAN}]{{400,}}")


@dataclass(frozen=True)
class Line:
    text: str
    page: int
    opens_block: bool


@dataclass(frozen=True)
class Block:
    """A heading, a paragraph, or something else that stands apart, such as a row of a table."""

    lines: list[Line]
    is_heading: bool = False


def read_lines(pages: Sequence[str]) -> list[Line]:
    by_page = _without_furniture([_page_lines(page, number) for number, page in enumerate(pages, 1)])
    lines = [line for page in by_page for line in page]
    # Zotero, like many a text file, puts a whole paragraph on each line.
    in_long_lines = sum(len(line.text) for line in lines if width(line.text) > _LONGEST_TYPESET_LINE)
    if in_long_lines > 0.3 * sum(len(line.text) for line in lines):
        return [replace(line, opens_block=True) for line in lines]
    return lines


def width(text: str) -> int:
    """In Latin letters, of which a Chinese character takes two."""
    return (len(text) + len(text.encode())) // 2


def _page_lines(page: str, number: int) -> list[Line]:
    lines = []
    opens_block = True
    for raw in page.splitlines():
        text = clean(_ENDLESS_WORD.sub("", raw))
        if text:
            lines.append(Line(text, number, opens_block))
        opens_block = not raw.strip() or (opens_block and not text)
    return lines


def _without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    seen: dict[tuple[object, ...], set[int]] = defaultdict(set)
    for page in pages:
        for line in (*page[:_MARGIN], *page[-_MARGIN:]):
            for key in _keys(line):
                seen[key].add(line.page)

    def is_furniture(line: Line, is_outermost: bool) -> bool:
        if _PAGE_NUMBER.fullmatch(line.text[:40]):
            return is_outermost or any(len(seen[key]) > 1 for key in _keys(line))
        # In a short paper a head that alternates is seen only twice.
        needed = 2 if is_outermost and not line.text.endswith((".", "。")) else 3
        return any(len(seen[key]) >= needed for key in _keys(line))

    kept_pages = []
    for page in pages:
        dropped: set[int] = set()
        for margin in (range(len(page))[:_MARGIN], range(len(page))[::-1][:_MARGIN]):
            is_outermost = True
            for place in margin:
                if is_outermost := is_furniture(page[place], is_outermost):
                    dropped.add(place)
        kept_pages.append(
            [
                replace(line, opens_block=True) if place - 1 in dropped else line
                for place, line in enumerate(page)
                if place not in dropped
            ]
        )
    return kept_pages


def _keys(line: Line) -> list[tuple[object, ...]]:
    """Furniture repeats exactly, or but for one number that keeps step with the page."""
    if len(line.text) > _LONGEST_TYPESET_LINE or _KEPT.match(line.text):
        return []
    letters = "".join(filter(str.isalpha, line.text)).lower()
    numbers = _NUMBER.findall(line.text)
    exact = [(letters, *numbers)] if len(letters) > 4 or numbers else []
    return [*exact, *((letters, len(numbers), int(number) - line.page) for number in numbers[:8])]
