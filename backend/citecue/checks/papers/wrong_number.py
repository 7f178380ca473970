"""Finds a figure for which the paper's sentence about the same thing gives another.

A figure that is merely absent proves nothing, since tables are seldom among a paper's sentences.
"""

import math
import re
from collections.abc import Sequence

from citecue.api.replies import FindingKind, Verdict
from citecue.checks.papers.figures import Figure, figures_in, follows_from
from citecue.checks.papers.objection import Objection
from citecue.checks.papers.reader import CloseReading, Evidence

_WEIGHED = 6
_SAME_THING = 0.5  # A sentence is about the same thing if it has this score.
_BEHIND_BEST = 0.2  # A sentence that is this much further than the paper's nearest is about something else.
_CLEAR_LEAD = 0.12


def wrong_number(readings: Sequence[CloseReading]) -> Objection | None:
    for claimed in figures_in(readings[0].claim.text):
        rivals = [(*rival, reading) for reading in readings for rival in _rivals(reading, claimed)]
        if not rivals:
            continue
        score, evidence, stated, reading = max(rivals, key=lambda rival: rival[0])
        if score >= _SAME_THING and not any(_is_backed(one, claimed, evidence) for one in readings):
            message = f"The sentence says {claimed.quantity.text}, but the paper says {stated.quantity.text}."
            return Objection(FindingKind.WRONG_NUMBER, message, reading.row, evidence.statement)
    return None


def _rivals(reading: CloseReading, claimed: Figure) -> list[tuple[float, Evidence, Figure]]:
    """Returns the paper's other figures of this kind, each with a score for being about the same thing."""
    others = [one for one in figures_in(reading.claim.text) if one != claimed]

    def rivals_in(sentence: str) -> list[Figure]:
        found = (one for one in figures_in(sentence) if claimed.is_rival(one))
        return [one for one in found if not any(other.backed_by(one) for other in others)]

    candidates = (one for one in reading.statements if rivals_in(one.text))
    scored = []
    for evidence in reading.weigh(candidates, _WEIGHED):
        shared = sum(other.backed_by(one) for other in others for one in figures_in(evidence.text))
        for stated in rivals_in(evidence.text):
            score = evidence.nearness + _fit(claimed, stated) + 0.1 * bool(shared)
            if evidence.nearness + 0.1 * bool(shared) >= reading.nearness - _BEHIND_BEST:
                scored.append((score, evidence, stated))
    return scored


def _fit(claimed: Figure, stated: Figure) -> float:
    """Returns how much the two figures' own forms and neighbours say that they are for one thing."""
    mine, theirs = claimed.quantity, stated.quantity
    ratio = abs(mine.value * mine.unit.scale) / (abs(theirs.value * theirs.unit.scale) or 1)
    if mine.unit.base != theirs.unit.base and ratio and not 0.05 < ratio < 20:
        ratio *= 100 if ratio < 1 else 0.01  # One is a percentage and the other a proportion.
    distance = min(abs(math.log10(ratio)), 1) if ratio else 1
    # A percentage may be of anything, while a paper gives few lengths or doses.
    has_telling_unit = mine.unit.base not in ("", "%")
    is_as_precise = mine.step < 1 and math.isclose(mine.step, theirs.step)
    shared = min(len(claimed.around & stated.around), 2)
    is_slip = _is_slip(*(re.sub(r"\D", "", one.text) for one in (mine, theirs)))
    return 0.06 * is_slip + 0.04 * shared + 0.08 * has_telling_unit + 0.05 * is_as_precise - 0.15 * distance


def _is_slip(mine: str, theirs: str) -> bool:
    """Tells whether three digits or more are the same but for one, or but for their order."""
    if not len(mine) == len(theirs) >= 3:
        return False
    return sorted(mine) == sorted(theirs) or sum(map(str.__ne__, mine, theirs)) == 1


def _is_backed(reading: CloseReading, claimed: Figure, rival: Evidence) -> bool:
    """Tells whether the paper has the figure too, or has those that it can be worked out from."""
    claim, near = reading.claim.text, [rival, *reading.nearest[:3]]
    if any(follows_from(claimed, claim, one.text) for one in near):
        return True
    having = [one for one in reading.statements if any(map(claimed.is_echoed_by, figures_in(one.text)))]
    given = [one for one in having if any(map(claimed.is_given_by, figures_in(one.text)))]
    if given and claimed.is_distinctive:
        return True
    others = [one for one in figures_in(claim) if one != claimed and not one.is_count]
    if any(other.is_given_by(stated) for one in given for stated in figures_in(one.text) for other in others):
        return True  # Two of the claim's figures are not in one sentence by chance.
    # A range or a bound that only takes the figure in counts in the nearest sentences alone.
    backing = reading.weigh(given + [one for one in having if any(one.text == other.text for other in near)], _WEIGHED)[
        :2
    ]
    if any(one.text == rival.text for one in having):
        return True
    if backing and backing[0].nearness > rival.nearness - _CLEAR_LEAD:
        return True
    return any(one.verdict == Verdict.SUPPORTS for one in reading.judge(backing))
