"""Decides which [?] marks can be filled without a look, and why the others are left.

Confidence tells a work from its rivals, and the work nearest a topic wins even if the writer means another. So a work
must also be backed: its title, its abstract and its evidence must hold the words that it would be cited for.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from math import floor
from typing import Self

from citecue.api.requests import DEFAULT_MIN_CONFIDENCE

WELL_BACKED = 0.7
_MOST_LEADS = 3  # A work that is first for more sentences may just be on the whole draft's subject.


@dataclass(frozen=True)
class Thresholds:
    """Holds the bars for taking a work, which must be confident and well backed, or sure and partly backed."""

    confident: float = DEFAULT_MIN_CONFIDENCE
    well_backed: float = WELL_BACKED
    sure: float = 0.97
    partly_backed: float = 0.25

    @classmethod
    def at(cls, min_confidence: float) -> Self:
        """Returns the thresholds for a least confidence. One under the default lowers the second pair in proportion."""
        care = min(1, min_confidence / DEFAULT_MIN_CONFIDENCE)
        return cls(min_confidence, WELL_BACKED, max(min_confidence, care * cls.sure), care * cls.partly_backed)


@dataclass(frozen=True)
class FirstSuggestion:
    """Holds what is known about the first suggestion for one mark."""

    work: str | None  # It is the work's id, or None if there is no suggestion.
    confidence: float | None
    fits: bool
    sentence: Hashable  # All the marks of one sentence have the same value.
    backing: float  # The work holds this share of the words before the mark.
    objection: str | None = None  # It gives what the sentence says against the work.
    obstacle: str | None = None  # It says why no work should be written in this place.


def reasons_to_leave(first_suggestions: Sequence[FirstSuggestion], thresholds: Thresholds) -> Iterator[str | None]:
    """Yields why each mark is left, or None where its first suggestion can be taken."""
    leads = Counter(id for id, _ in {(one.work, one.sentence) for one in first_suggestions if one.work})
    taken = set()
    for one in first_suggestions:
        reason = one.obstacle or _doubt(one, thresholds, leads)
        if one.work and not reason:
            use = one.work, one.sentence  # Two marks in one sentence ask for two works.
            reason = "The best work is already taken for another mark of this sentence." if use in taken else None
            taken.add(use)
        yield reason


def _doubt(one: FirstSuggestion, thresholds: Thresholds, leads: Counter[str]) -> str | None:
    if not one.work:
        return one.objection or "Your library has no work to offer here."
    if not one.fits:
        return " ".join(filter(None, ("Nothing in your library seems to fit.", one.objection)))
    if one.objection:
        return one.objection
    if (confidence := one.confidence) is None:
        return "This index gives no confidence, as its encoder is not a built-in one or its works are not embedded yet."
    if confidence < thresholds.confident:
        return f"The best work has a confidence of {_percent(confidence)}, and {thresholds.confident:.0%} is needed."
    if one.backing >= thresholds.well_backed:
        return None
    holds = f"The best work has only {_percent(one.backing)} of the claim's key words"
    if one.backing < thresholds.partly_backed:
        return f"{holds}, so it may just be on a near topic."
    if confidence < thresholds.sure:
        return f"{holds}, so it needs a confidence of {thresholds.sure:.0%}, and has {_percent(confidence)}."
    if (count := leads[one.work]) > _MOST_LEADS:
        return f"{holds}, and comes first for {count} sentences, so it may just share the draft's subject."
    return None


def _percent(share: float) -> str:
    """Returns the share rounded down, so that what falls short of a threshold never seems to meet it."""
    return f"{floor(round(100 * share, 6))}%"
