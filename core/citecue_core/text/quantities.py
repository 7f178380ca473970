"""Finds the quantities in a sentence, and tells whether two of them agree, allowing for rounding and units.

Years, labels such as "Table 2", citations such as "[12]" and names such as "IL-6" and "ACE 2004" are no quantities.
"""

import math
import re
from dataclasses import dataclass, replace
from enum import Enum
from itertools import product

from citecue_core.text.numerals import Numeral, fraction_at, numeral_at
from citecue_core.text.units import PERCENT, TIMES, Unit, unit_at

_ROUND_SHARE = 0.05  # A round number such as 70 stands for those within this share of it.
_ABOUT_SHARE = 0.12
_BOUND_REACH = 2  # "Over 40" is a way to say 45, but not to say 400.


class Hedge(Enum):
    NONE = "none"
    ABOUT = "about"
    AT_LEAST = "at least"
    AT_MOST = "at most"
    UP_TO = "up to"  # It is a bound that was reached.


_HEDGES = {
    Hedge.ABOUT: "about|around|approximately|approx\\.|roughly|nearly|almost|some|circa|ca\\.|close to|an estimated"
    "|order of|etwa|rund|ungefähr|knapp|unos|cerca de|casi|environ|[~∼≈约]",
    Hedge.AT_LEAST: "no (?:less|fewer) than|at least|over|above|(?:more|greater|higher|larger|longer|older) than"
    "|exceed(?:s|ed|ing)?|in excess of|upwards of|mehr als|über|más de|plus de|[>≥⩾]|>=|超过",
    Hedge.AT_MOST: "no more than|at most|under|below|within|(?:less|fewer|lower|smaller|shorter|younger) than"
    "|weniger als|menos de|moins de|[<≤⩽]|<=",
    Hedge.UP_TO: "up to|as (?:much|many|high) as|bis zu|hasta",
}
_HEDGED = re.compile(
    rf"(?i)(?<![a-z])(?:{'|'.join(f'(?P<{hedge.name}>{words})' for hedge, words in _HEDGES.items())}) ?[$€£]?\Z"
)
_START = re.compile(
    r"(?<![A-Za-zÀ-ɏ\d_.])(?:\.?[0-9]|(?i:zero|one|tw|thr|thi|fou|fort|fi[fv]|six|sev|eig|nin|ten|ele|a[- ]|half|doubl"
    r"|tripl))"
)
_REFERENCES = re.compile(r"\[\d{1,3}(?:[,;–-] ?\d{1,3}){0,30}\]|(?:https?://|www\.|\b10\.\d{4,9}/)\S+|\(\d\)(?= \w)")
_LABELLED = re.compile(
    r"(?i)\b(?:(?:table|fig|figure|section|sec|chapter|eq|equation|appendix|page|pp?|ref|experiment)s?|type|phase|stage"
    r"|grade|step|study|version|v|vol|no|level|class|group|model|day|week|chromosome|exon)\.? "
    r"(?:[\d.]+[a-z]?(?:, | and | or |[-–])){0,3}\Z"
)
_IN_NAME = re.compile(r"(?:[^\W\d_][-‐‑–]|[#§@]|\^[-−]?|\d[:/])\Z")
_AFTER_NAME = re.compile(r"(?:(?<=[^.!?:] )[A-Z][a-z]+|\b[A-Za-z]*[A-Z][a-z]*[A-Z]\w*) \Z")
_NAME_GOES_ON = re.compile(r"[A-Za-z^]|(?<=\b10)[⁻⁰¹²³⁴-⁹]|\.\d|[:/]\d|-(?:[A-Z]|gram|best\b)")
_DATE_BEFORE = re.compile(r"(?i)(?:\b(?:in|since|from|until|by|the|a|year|before|after|during|between) |[(,] ?)\Z")
_RANGE = re.compile(r" ?[-–—~] ?| to ")
_LISTED = re.compile(r",? (?:and|or|vs\.?|versus) ")
_CHANGE_BEFORE = re.compile(r"(?i)\bfrom (?:\w+ )?\Z")
_ERROR = re.compile(r" ?(?:±|\+/?[-−]) ?")
_COUNTED = re.compile(r"[ -]([^\W\d_]{2,})")
_TWICE = re.compile(r"(?i)twice(?= as| the)|doubl(?:ed|es|ing)\b|(?P<thrice>tripl(?:ed|es|ing)\b)")
_LOOK_BACK = 40


@dataclass(frozen=True)
class Quantity:
    text: str  # This is the quantity as it is written, with its hedge and unit.
    start: int
    end: int
    value: float
    step: float  # This is the worth of its last digit, so 0.1 for "67.6".
    unit: Unit
    hedge: Hedge = Hedge.NONE
    upper: float | None = None  # A range goes from the value to this.
    error: float | None = None  # This follows "±".
    is_word: bool = False
    other_value: float | None = None  # "1,250" is also 1.25, where a comma marks decimals.


def quantities(sentence: str) -> list[Quantity]:
    """Returns the quantities in order. "From 20 to 35%" is two, which both have the unit, and "20–35%" is one."""
    text = _REFERENCES.sub(lambda found: "\0" * len(found[0]), sentence)
    found: list[Quantity] = []
    end = 0
    for start in (match.start() for match in _START.finditer(text)):
        if start >= end and (read := _read(text, start)):
            end = read[-1].end
            if _is_quantity(text, read[0], end):
                found += [_with_sign_and_hedge(text, one) for one in read]
    is_listed = False
    for at in reversed(range(len(found) - 1)):  # In "200, 400 or 800 mg", all have the unit.
        joint = text[found[at].end : found[at + 1].start]
        is_listed = bool(_LISTED.fullmatch(joint)) or (is_listed and joint == ", ")
        if is_listed and not found[at].unit.base:
            found[at] = replace(found[at], unit=found[at + 1].unit)
    return found


def agrees(claimed: Quantity, stated: Quantity) -> bool:
    """Tells whether the claimed quantity is a fair way to say the stated one. A missing unit is no objection."""
    return _overlap(claimed, stated, _BOUND_REACH)


def differs(claimed: Quantity, stated: Quantity) -> bool:
    """Tells whether the two cannot both be true of one thing. "Over 40" neither agrees with 400 nor differs from it."""
    return bool(_factors(claimed, stated)) and not _overlap(claimed, stated, math.inf)


def _read(text: str, start: int) -> list[Quantity]:
    if share := fraction_at(text, start):
        return [replace(_quantity(start, share, Unit(PERCENT), share.end), hedge=Hedge.ABOUT)]
    if word := _TWICE.match(text, start):
        return [Quantity("", start, word.end(), 3 if word["thrice"] else 2, 1, Unit(TIMES), is_word=True)]
    if not (first := numeral_at(text, start)):
        return []
    unit, end = _unit_after(text, first.end)
    one, before = _quantity(start, first, unit, end), text[max(0, start - _LOOK_BACK) : start]
    is_between = before.lower().endswith("between ") and text.startswith(" and ", end)
    joint = _ERROR.match(text, end) or _RANGE.match(text, end)
    second_start = joint.end() if joint else end + len(" and ")
    if not ((joint or is_between) and (second := numeral_at(text, second_start))):
        return [one]
    last_unit, last_end = _unit_after(text, second.end)
    if unit.base and last_unit.base and unit != last_unit:
        return [one]
    unit = unit if unit.base else last_unit
    if joint and joint.re is _ERROR:
        return [replace(one, unit=unit, end=last_end, error=second.value)]
    if not second.is_word and second.step >= 1e3 > first.value:  # In "2 to 3 million", both are millions.
        scale = 1e3 ** math.floor(math.log10(max(second.value, 1)) / 3)
        one = replace(one, value=one.value * scale, step=one.step * scale)
    if second.value <= one.value or (joint and joint[0] == " to " and _CHANGE_BEFORE.search(before)):
        return [replace(one, unit=unit), _quantity(second_start, second, unit, last_end)]
    return [replace(one, unit=unit, end=last_end, upper=second.value)]


def _quantity(start: int, numeral: Numeral, unit: Unit, end: int) -> Quantity:
    return Quantity(
        "", start, end, numeral.value, numeral.step, unit, is_word=numeral.is_word, other_value=numeral.other_value
    )


def _unit_after(text: str, end: int) -> tuple[Unit, int]:
    return unit_at(text, end + text.startswith((" ", "-", "\u00a0", "\u2009", "\u202f"), end)) or (Unit(), end)


def _is_quantity(text: str, one: Quantity, end: int) -> bool:
    before, written = text[max(0, one.start - _LOOK_BACK) : one.start], text[one.start : end]
    if _IN_NAME.search(before) or re.fullmatch(r"(?:1[6-9]|20)?\d0s", written):
        return False
    if one.unit.base:
        return True
    if _LABELLED.search(before) or _NAME_GOES_ON.match(text, end) or written.lower() in ("one", "zero"):
        return False
    if re.match(r"(?:1[6-9]|20)\d\d(?![.,]?\d)", written):
        counted = _COUNTED.match(text, end)
        is_count = counted and re.fullmatch("[a-z]{3,}s|people|children|(?:wo)?men", counted[1])
        return bool(is_count and not (_DATE_BEFORE.search(before) or _AFTER_NAME.search(before)))
    is_score = one.step < 1 and not re.search(r"[a-z] \Z", before)  # "BLEU 34.5" is one, and "WordNet 2.0" is not.
    return one.is_word or is_score or not _AFTER_NAME.search(before)


def _with_sign_and_hedge(text: str, one: Quantity) -> Quantity:
    if re.search(r"(?:^|[ (=])[-−–]\Z", text[max(0, one.start - 2) : one.start]):
        one = replace(one, start=one.start - 1, value=-one.value, other_value=None)
    if hedged := _HEDGED.search(text, max(0, one.start - _LOOK_BACK), one.start):
        one = replace(one, start=hedged.start(), hedge=Hedge[hedged.lastgroup or "NONE"])
    return replace(one, text=text[one.start : one.end])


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
