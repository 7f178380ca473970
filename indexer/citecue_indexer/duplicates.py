"""Which records are the same work."""

import re
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher

from citecue_indexer.records import Item
from citecue_indexer.text.words import fold

_DISTINCTIVE_TITLE = 25  # letters; one author can write many an "Introduction"
_ALIKE_TITLES = 0.85
_NOT_LETTERS = re.compile(r"[^\w+#]")
_REISSUED = {"report", "book", "dataset", "software", "standard", "webpage", "legislation"}
# arXiv, bioRxiv and medRxiv, the OSF servers, SSRN, Research Square, ChemRxiv
_PREPRINT_DOI = re.compile(r"10\.(?:48550/|1101/\d|312\d\d/|2139/|21203/|26434/)")


def group_duplicates(items: Sequence[Item]) -> list[list[Item]]:
    groups: list[list[Item]] = []
    by_clue: dict[str, list[list[Item]]] = defaultdict(list)
    for item in items:
        clues = [clue for clue in (_letters(item.title), item.doi) if clue]
        group = next((group for clue in clues for group in by_clue[clue] if same_work(item, group[0])), None)
        if group is None:
            groups.append(group := [])
            for clue in clues:
                by_clue[clue].append(group)
        group.append(item)
    return groups


def same_work(one: Item, other: Item) -> bool:
    title, other_title = _letters(one.title), _letters(other.title)
    if one.doi and one.doi == other.doi:
        # The DOI is not enough: chapters often carry their book's.
        shorter, longer = sorted((title, other_title), key=len)
        return longer.startswith(shorter) or SequenceMatcher(None, title, other_title).ratio() >= _ALIKE_TITLES
    if not title or title != other_title:
        return False
    authors = [_letters(item.surnames[0]) if item.surnames else "" for item in (one, other)]
    if one.doi and other.doi and not (_PREPRINT_DOI.match(one.doi) or _PREPRINT_DOI.match(other.doi)):
        return False
    if len(title) < _DISTINCTIVE_TITLE:
        return authors[0] == authors[1] and one.year == other.year
    # A preprint is often a year older than its paper. So is last year's edition of a report, which is another work.
    slack = 0 if {one.csl.get("type"), other.csl.get("type")} <= _REISSUED else 1
    years_agree = not (one.year and other.year) or abs(one.year - other.year) <= slack
    return years_agree and (authors[0].endswith(authors[1]) or authors[1].endswith(authors[0]))


def _letters(text: str) -> str:
    joined = fold(text).replace(" ", "").replace("_", "")
    return joined if joined.isalnum() else _NOT_LETTERS.sub("", joined)
