"""Which [?] marks can be filled without a look, and why the others are left."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import floor
from typing import Any

CONFIDENT = 0.9
_MOST_LEADS = 3  # a work that is first for more sentences is on the whole draft's subject, and seldom the one meant


@dataclass(frozen=True)
class Proposal:
    best: Mapping[str, Any] | None  # the mark's first suggestion
    sentence: Hashable  # the same for the marks of one sentence
    objection: str | None = None  # what the sentence says against that work
    obstacle: str | None = None  # why no work should be written in this place


def reasons_to_leave(proposals: Sequence[Proposal], least: float = CONFIDENT) -> Iterator[str | None]:
    """Yields why each mark is left, or None where its first suggestion can be taken."""
    leads = Counter(id for id, _ in {(one.best["id"], one.sentence) for one in proposals if one.best})
    taken = set()
    for one in proposals:
        reason = one.obstacle or _doubt(one, least, leads)
        if one.best and not reason:
            use = one.best["id"], one.sentence  # two marks in one sentence ask for two works
            reason = "The best work is already taken for another mark of this sentence." if use in taken else None
            taken.add(use)
        yield reason


def _doubt(one: Proposal, least: float, leads: Counter[str]) -> str | None:
    if not one.best:
        return one.objection or "Your library has no work to offer here."
    if not one.best["fits"]:
        return " ".join(filter(None, ("Nothing in your library seems to fit.", one.objection)))
    if one.objection:
        return one.objection
    if (confidence := one.best["confidence"]) is None:
        return "This index gives no confidence, as its encoder is not a built-in one or its works are not embedded yet."
    if confidence < least:
        return f"The best work has a confidence of {floor(100 * confidence)}%, and {100 * least:g}% is needed."
    if (count := leads[one.best["id"]]) > _MOST_LEADS:
        return f"The best work comes first for {count} sentences, so it may only share the draft's subject."
    return None
