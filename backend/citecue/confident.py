"""Which [?] marks can be filled without asking."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

CONFIDENT = 0.6
_MOST_LEADS = 3  # a work that is first at more marks is on the whole draft's subject, and seldom the one meant


def are_confident(marks: Sequence[dict[str, Any]], least: float = CONFIDENT) -> Iterator[bool]:
    """Whether to take each one's first suggestion."""
    leaders = [next(iter(mark["suggestions"]), None) for mark in marks]
    leads = Counter(best["id"] for best in leaders if best)
    taken = set()
    for mark, best in zip(marks, leaders, strict=True):
        if not best or best["confidence"] is None or best["confidence"] < least or not best["fits"]:
            yield False
            continue
        use = (mark["file"], mark["sentence"], best["id"])  # two marks in one sentence ask for two works
        yield leads[best["id"]] <= _MOST_LEADS and use not in taken
        taken.add(use)
