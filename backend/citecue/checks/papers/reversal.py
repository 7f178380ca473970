"""Finds a claim that the paper's own sentences contradict."""

from collections.abc import Sequence

from citecue.api.replies import FindingKind, Verdict
from citecue.checks.papers.objection import Objection
from citecue.checks.papers.reader import Reading
from citecue.claims.direction import Agreement, agreement, has_direction

_RELATED, _NEAR, _VERY_NEAR = 0.4, 0.55, 0.65
_CLOSE_BEHIND = 0.13


def reversal(readings: Sequence[Reading]) -> Objection | None:
    """The judge also takes a sentence about something else for a contradiction, so one verdict is seldom enough."""
    if any(reading.has_support for reading in readings):
        return None
    for reading in readings:
        claim = reading.claim.text
        against = [
            one
            for one, judgement in reading.judged
            if judgement.verdict == Verdict.CONTRADICTS and one.statement.is_own and one.nearness >= _RELATED
        ]
        opposed = [one for one in against if agreement(claim, one.text) == Agreement.OPPOSED]
        if not against or any(other.nearness > against[0].nearness for other in readings if other is not reading):
            continue
        nearness = against[0].nearness
        if has_direction(claim):
            is_sure = nearness >= _VERY_NEAR or (len(against) > 1 and (bool(opposed) or nearness >= _NEAR))
            is_sure = is_sure or (
                nearness >= _NEAR and nearness >= reading.nearness - (_CLOSE_BEHIND if opposed else 0)
            )
        else:
            is_sure = nearness >= _VERY_NEAR and not reading.claim.figures
        if is_sure:
            message = "The paper seems to say the opposite of this sentence."
            return Objection(FindingKind.REVERSED, message, reading.row, (opposed or against)[0].statement)
    return None
