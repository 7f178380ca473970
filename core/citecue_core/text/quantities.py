"""Finds the quantities in a sentence, each with its unit and its hedge.

Years, labels such as "Table 2", citations such as "[12]" and names such as "IL-6" and "ACE 2004" are no quantities.
"""

import math
import re
from dataclasses import dataclass, replace
from enum import Enum

from citecue_core.text.numerals import Numeral, fraction_at, numeral_at
from citecue_core.text.units import PERCENT, TIMES, Unit, unit_at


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
        return [replace(one, unit=unit, end=last_end)]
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
