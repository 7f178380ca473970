"""Reads one number, in digits or in English words, with the precision that it was written to."""

import re
from dataclasses import dataclass

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen".split()
_SMALL += "seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_WORDS = {word: value for value, word in enumerate(_SMALL)} | {word: 20 + 10 * at for at, word in enumerate(_TENS)}
_MULTIPLIERS = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_MULTIPLIERS |= {"k": 1e3, "K": 1e3, "M": 1e6, "bn": 1e9, "万": 1e4, "亿": 1e8}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−–", "0123456789---")

_UNDER_100 = rf"(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_SMALL[1:10])}))?\b|(?:{'|'.join(_SMALL)})(?=\b|fold)"
_NUMERAL = re.compile(
    r"(?:(?P<digits>[1-9]\d{0,2}(?P<group>[,. \u00a0\u2009\u202f'])\d{3}(?:(?P=group)\d{3}){0,4}(?:[.,]\d{1,9})?(?!\d)"
    r"|\d{1,15}(?:[.,·]\d{1,15})?(?!\d)|\.\d{1,15}(?!\d))"
    r"(?:(?:[eE]| ?[×x] ?10(?:\^|(?=[-−–⁻⁰¹²³⁴-⁹])))(?P<exponent>[-−–⁻+]?[0-9⁰¹²³⁴-⁹]{1,2})(?!\d))?"
    rf"|(?i:(?P<hundreds>(?:{'|'.join(_SMALL[1:10])}) hundred (?:and )?)?(?P<words>{_UNDER_100})"
    r"|a(?= (?:dozen|hundred|thousand|[mb]illion)\b)))"
    r"(?:[ -]?(?P<multiplier>(?:dozen|hundred|thousand|million|billion|trillion|bn)\b|[万亿])"
    r"|(?P<letter>[kKM])(?=[ -][a-z]))?"
)
_FRACTION = re.compile(
    r"(?i)(?:(?P<count>a|one|two|three|four|nine)[- ])?(?P<part>half|third|quarter|fifth|tenth)s?\b(?!-)"
)
_ODDS = re.compile(
    rf"(?i)(?P<count>[1-9]|{'|'.join(_SMALL[1:10])}) (?:in|out of)(?: every)? "
    rf"(?P<whole>[2-9]|10|20|twenty|{'|'.join(_SMALL[2:11])})\b"
    r"(?![-.,]\w| ?%| (?:\d|hundred|thousand|[mb]illion|(?:second|minute|hour|day|week|month|year)s))"
)
_SHARE_FOLLOWS = re.compile(r" (?:of|the|were|was|had|have|are)\b|[,.;)]|$")


@dataclass(frozen=True)
class Numeral:
    value: float
    step: float  # This is the worth of its last digit, so 0.1 for "67.6".
    end: int
    is_word: bool = False
    other_value: float | None = None  # "1,250" is also 1.25, where a comma marks decimals.


def numeral_at(text: str, start: int) -> Numeral | None:
    if not (found := _NUMERAL.match(text, start)):
        return None
    scale = _MULTIPLIERS.get(found["multiplier"] or found["letter"], 1)
    if not (digits := found["digits"]):
        value = sum(_WORDS.get(word, 0) for word in re.split("[- ]", (found["words"] or "one").lower()))
        hundreds = _WORDS.get(found["hundreds"].split()[0].lower(), 0) if found["hundreds"] else 0
        return Numeral((100 * hundreds + value) * scale, scale, found.end(), is_word=True)
    scale *= 10.0 ** int((found["exponent"] or "0").translate(_SUPERSCRIPTS))
    group, other = found["group"], None
    if group in (",", ".") and re.fullmatch(r"\d+[.,]\d{3}", digits):
        thousands = float(digits.replace(group, "")) * scale
        group, other = (group, thousands / 1000) if group == "," else (None, thousands)
    whole, _, decimals = re.sub("[,·]", ".", digits.replace(group, "") if group else digits).partition(".")
    return Numeral(float(f"0{whole}.{decimals}") * scale, 10.0 ** -len(decimals) * scale, found.end(), False, other)


def fraction_at(text: str, start: int) -> Numeral | None:
    """Returns a share in words as a percentage. "A third of" and "one in ten" are, and "a third trial" is not."""
    if odds := _ODDS.match(text, start):
        count, whole = (_WORDS.get(word.lower()) or int(word) for word in odds.groups())
        if count < whole and (" in " not in odds[0] or odds["count"].isalpha() or count == 1):
            return Numeral(100 * count / whole, 1, odds.end(), is_word=True)
    found = _FRACTION.match(text, start)
    if not (found and _SHARE_FOLLOWS.match(text, found.end())):
        return None
    part = _PARTS.get(found["part"].lower())
    if not part or not (found["count"] or part == 2):
        return None
    return Numeral(100 * _WORDS.get((found["count"] or "").lower(), 1) / part, 1, found.end(), is_word=True)
