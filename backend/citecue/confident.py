"""Which [?] marks can be filled without asking."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

CONFIDENT = 0.6
_MOST_LEADS = 3  # a work that is first at more marks is on the whole draft's subject, and seldom the one meant


def reasons_to_leave(marks: Sequence[dict[str, Any]], least: float = CONFIDENT) -> Iterator[str | None]:
    """Why each mark is left, or None where its first suggestion can be taken."""
    leaders = [next(iter(mark["suggestions"]), None) for mark in marks]
    leads = Counter(best["id"] for best in leaders if best)
    taken = set()
    for mark, best in zip(marks, leaders, strict=True):
        if not best or not best["fits"]:
            yield "Nothing in your library seems to fit."
        elif best["confidence"] is None:
            yield "This index gives no confidence."
        elif best["confidence"] < least:
            yield f"The best work has a confidence of {best['confidence']:.0%}, and {least:.0%} is needed."
        elif leads[best["id"]] > _MOST_LEADS:
            yield f"The best work comes first at {leads[best['id']]} marks, so it may only share the draft's subject."
        elif (use := (mark["file"], mark["sentence"], best["id"])) in taken:
            yield "The best work is already taken for another mark of this sentence."
        else:
            taken.add(use)
            yield None


def are_confident(marks: Sequence[dict[str, Any]], least: float = CONFIDENT) -> Iterator[bool]:
    return (reason is None for reason in reasons_to_leave(marks, least))
