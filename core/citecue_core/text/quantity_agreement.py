"""Tells whether two quantities agree, allowing for rounding, units and hedges."""

import math
from dataclasses import replace
from itertools import product

from citecue_core.text.quantities import Hedge, Quantity
from citecue_core.text.units import PERCENT

_ROUND_SHARE = 0.05  # A round number such as 70 stands for those within this share of it.
_ABOUT_SHARE = 0.12
_BOUND_REACH = 2  # "Over 40" is a way to say 45, but not to say 400.


def agrees(claimed: Quantity, stated: Quantity) -> bool:
    """Tells whether the claimed quantity is a fair way to say the stated one. A missing unit is no objection."""
    return _overlap(claimed, stated, _BOUND_REACH)


def differs(claimed: Quantity, stated: Quantity) -> bool:
    """Tells whether the two cannot both be true of one thing. "Over 40" neither agrees with 400 nor differs from it."""
    return bool(_factors(claimed, stated)) and not _overlap(claimed, stated, math.inf)


def _factors(claimed: Quantity, stated: Quantity) -> list[float]:
    """Returns each number that may turn the stated value into the claimed one's unit."""
    mine, theirs = claimed.unit, stated.unit
    if mine.base == theirs.base:
        if mine.base:
            return [theirs.scale / mine.scale]
        # A score is written both as 0.71 and as 71.
        return [1.0, *([100.0] if _is_share(stated) else []), *([0.01] if _is_share(claimed) else [])]
    if mine.base and theirs.base:
        is_shortened = mine.base.split("/")[0] == theirs.base.split("/")[0] or {mine.base, theirs.base} == {"°", "°C"}
        return [1.0] if is_shortened else []
    if mine.base == PERCENT and _is_share(stated):
        return [1.0, 100 / mine.scale]
    return [1.0, theirs.scale / 100] if theirs.base == PERCENT and _is_share(claimed) else [1.0]


def _is_share(one: Quantity) -> bool:
    return 0 < abs(one.value) < 1


def _overlap(claimed: Quantity, stated: Quantity, reach: float) -> bool:
    if claimed.hedge == stated.hedge == Hedge.UP_TO:
        claimed, stated = replace(claimed, hedge=Hedge.ABOUT), replace(stated, hedge=Hedge.NONE)
    if claimed.upper is not None and stated.upper is not None:
        ends = (claimed.value, stated.value), (claimed.upper, stated.upper)
        return all(
            _overlap(replace(claimed, value=mine, upper=None), replace(stated, value=theirs, upper=None), reach)
            for mine, theirs in ends
        )
    for mine, theirs in product(_readings(claimed), _readings(stated)):
        low, high = _meant(mine, reach, is_claim=True)
        for factor in _factors(mine, theirs):
            least, most = (factor * bound for bound in _meant(theirs, reach, is_claim=False))
            # A writer may drop digits without rounding, and give 67.6 as 67.
            is_cut_short = theirs.step * factor < mine.step / 2 and 0 <= least - abs(mine.value) < 0.9 * mine.step
            if min(high, most) - max(low, least) > 1e-6 * min(mine.step, theirs.step * factor):
                return True
            if is_cut_short and abs(mine.value) >= 10 * mine.step:
                return True
    return False


def _readings(one: Quantity) -> list[Quantity]:
    if not (one.other_value and one.value):
        return [one]
    step = one.step * one.other_value / one.value
    return [replace(one, other_value=None), replace(one, value=one.other_value, step=step, other_value=None)]


def _meant(one: Quantity, reach: float, is_claim: bool) -> tuple[float, float]:
    """Returns the least and the most that it may stand for. Signs are left out, as "fell by 3" says "-3"."""
    low, high = sorted((abs(one.value), abs(one.value if one.upper is None else one.upper)))
    slack = one.step / 2
    if is_claim and one.hedge == Hedge.NONE and one.step >= 1 and high and high % (10 * one.step) == 0:
        zeros = len(str(int(high))) - len(str(int(high)).rstrip("0"))
        slack = max(slack, min(10**zeros / 2, _ROUND_SHARE * high))
    if one.hedge == Hedge.ABOUT:
        slack = max(slack, _ABOUT_SHARE * (min(high, abs(100 - high) + 10) if one.unit.base == PERCENT else high))
    if is_claim and one.hedge == Hedge.UP_TO:
        reach = _BOUND_REACH
    least = low / reach if one.hedge in (Hedge.AT_MOST, Hedge.UP_TO) else low
    most = high * reach if one.hedge == Hedge.AT_LEAST and high else high
    return least - slack, most + slack
