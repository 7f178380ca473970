"""Finds a figure for which the paper's sentence about the same thing gives another.

A figure that is merely absent proves nothing, since the writer may have worked it out or read it off a chart.
"""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citecue.api.replies import FindingKind, Verdict
from citecue.checks.papers.figures import Figure, figures_in, follows_from
from citecue.checks.papers.objection import Objection
from citecue.checks.papers.reader import CloseReading, Evidence
from citecue_core.text.quantities import Hedge
from citecue_core.text.units import PERCENT

_WEIGHED, _TRIED = 6, 3
_SAME_THING = 0.5  # A sentence is about the same thing if it has this score.
_MAYBE_SAME_THING = 0.4  # With this score, the judge has to confirm it.
_VERY_SAME_THING = 0.75  # A table may have a figure by chance, so a sentence with this score still refutes it.
_SMALL = 100
_SURE = 0.75
_BEHIND_BEST = 0.2  # A sentence that is this much further than the paper's nearest is about something else.
_CLEAR_LEAD = 0.12


class _Rival(NamedTuple):
    """Holds another figure of the claimed one's kind, with a score for being about the same thing."""

    score: float
    stated: Figure
    evidence: Evidence
    reading: CloseReading
    is_far: bool


def wrong_number(readings: Sequence[CloseReading]) -> Objection | None:
    for claimed in figures_in(readings[0].claim.text):
        if rival := _refuting(readings, claimed):
            message = f"The sentence says {claimed.quantity.text}, but the paper says {rival.stated.quantity.text}."
            return Objection(FindingKind.WRONG_NUMBER, message, rival.reading.row, rival.evidence.statement)
    return None


def _refuting(readings: Sequence[CloseReading], claimed: Figure) -> _Rival | None:
    """Returns the figure that a paper gives in this one's place, unless one of the papers has this one too."""
    rivals = sorted((one for reading in readings for one in _rivals(reading, claimed)), key=lambda one: -one.score)
    if not rivals or any(_is_backed(one, claimed, rivals[0].evidence) for one in readings):
        return None
    if _is_in_table(readings, claimed):
        sure = (one for one in rivals[:_TRIED] if one.score >= _VERY_SAME_THING and _has_the_names(one))
        return next((one for one in sure if _mends(claimed, one)), None)
    mending = (one for one in rivals[:_TRIED] if one.score >= _MAYBE_SAME_THING and _mends(claimed, one))
    near = (one for one in rivals if one.score >= _SAME_THING and not one.is_far)
    return next(mending, None) or next(near, None)


def _is_in_table(readings: Sequence[CloseReading], claimed: Figure) -> bool:
    """Tells whether a table may be the figure's source. Small whole numbers are in any, as rows, pages and ticks."""
    mine = claimed.quantity
    if mine.unit.base != PERCENT and mine.step >= 1 and abs(mine.value) < _SMALL and not claimed.is_score:
        return False
    return any(claimed.is_given_by(cell) for one in readings for cell in one.table_figures)


def _has_the_names(rival: _Rival) -> bool:
    """Tells whether the sentence is about the data set or the method that the claim names, and not its neighbour."""
    return not rival.reading.claim.names or rival.evidence.statement.match.names == 1


def _rivals(reading: CloseReading, claimed: Figure) -> Iterator[_Rival]:
    others = [one for one in figures_in(reading.claim.text) if one != claimed]

    def rivals_in(sentence: str) -> list[Figure]:
        found = (one for one in figures_in(sentence) if claimed.is_rival(one))
        return [one for one in found if not any(other.backed_by(one) for other in others)]

    for evidence in reading.weigh((one for one in reading.statements if rivals_in(one.text)), _WEIGHED):
        shares_figure = any(other.backed_by(one) for other in others for one in figures_in(evidence.text))
        nearness = evidence.nearness + 0.1 * shares_figure
        is_far = nearness < reading.nearness - _BEHIND_BEST
        for stated in rivals_in(evidence.text):
            yield _Rival(nearness + _fit(claimed, stated), stated, evidence, reading, is_far)


def _mends(claimed: Figure, rival: _Rival) -> bool:
    """Tells whether the rival's sentence supports the claim, once that has the rival in place of its own figure."""
    claim, mine = rival.reading.claim.text, claimed.quantity
    mended = claim[: mine.start] + rival.stated.quantity.text + claim[mine.end :]
    (judgement,) = rival.reading.reader.judge(mended, rival.reading.row, [rival.evidence])
    return judgement.verdict == Verdict.SUPPORTS and judgement.support >= _SURE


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
    slip = _slip(*(re.sub(r"\D", "", one.text).strip("0") for one in (mine, theirs)))
    return 0.12 * slip + 0.04 * shared + 0.08 * has_telling_unit + 0.05 * is_as_precise - 0.15 * distance


def _slip(mine: str, theirs: str) -> float:
    """Returns 1 if the digits are the same but for their order, and 0.5 if three or more are the same but for one."""
    if not len(mine) == len(theirs) >= 2 or mine == theirs:
        return 0
    if sorted(mine) == sorted(theirs):
        return 1
    return 0.5 * (len(mine) >= 3 and sum(map(str.__ne__, mine, theirs)) == 1)


def _is_backed(reading: CloseReading, claimed: Figure, rival: Evidence) -> bool:
    """Tells whether the paper has the figure too, or has those that it can be worked out from."""
    claim, near = reading.claim.text, [rival, *reading.nearest[:3]]
    if any(follows_from(claimed, claim, one.text) for one in near):
        return True
    having = [one for one in reading.statements if any(map(claimed.is_echoed_by, figures_in(one.text)))]
    given = [one for one in having if any(map(claimed.is_given_by, figures_in(one.text)))]
    if given and (claimed.is_distinctive or claimed.quantity.hedge == Hedge.UP_TO):
        return True
    others = [one for one in figures_in(claim) if one != claimed and not one.is_count]
    if any(other.is_given_by(stated) for one in given for stated in figures_in(one.text) for other in others):
        return True  # Two of the claim's figures are not in one sentence by chance.
    if any(one.text == rival.text for one in having):
        return True
    # A range or a bound that only takes the figure in counts in the nearest sentences alone.
    taking_in = [one for one in having if any(one.text == other.text for other in near)]
    backing = reading.weigh(given + taking_in, _WEIGHED)[:2]
    if backing and backing[0].nearness > rival.nearness - _CLEAR_LEAD:
        return True
    return any(one.verdict == Verdict.SUPPORTS for one in reading.judge(backing))
