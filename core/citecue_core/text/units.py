"""Knows the units of measure that papers use, so that "0.5 g" can be compared with "500 mg"."""

import re
from dataclasses import dataclass

PERCENT, TIMES = "%", "times"


@dataclass(frozen=True)
class Unit:
    base: str = ""  # Units with one base can be compared. A bare number has none.
    scale: float = 1.0  # This many of the base make one of this unit.


_PREFIXES = {"G": 1e9, "M": 1e6, "k": 1e3, "": 1, "d": 0.1, "c": 0.01, "m": 1e-3, "n": 1e-9, "p": 1e-12}
_PREFIXES |= dict.fromkeys("µμu", 1e-6)
_SPELLED_PREFIXES = {"kilo": 1e3, "": 1, "centi": 0.01, "milli": 1e-3, "micro": 1e-6, "nano": 1e-9}
_SPELLED = {"gram": "g", "metre": "m", "meter": "m", "litre": "L", "liter": "L", "second": "s", "mole": "mol"}
_DAY = 86_400
_NAMED = {
    "% percent pct Prozent pp": Unit(PERCENT),
    "‰": Unit(PERCENT, 0.1),
    "ppm": Unit(PERCENT, 1e-4),
    "fold times × x": Unit(TIMES),
    "°C ˚C ºC ℃": Unit("°C"),
    "°F": Unit("°F"),
    "° ˚ degree": Unit("°"),
    "sec": Unit("s"),
    "msec": Unit("s", 1e-3),
    "min minute": Unit("s", 60),
    "h hr hour": Unit("s", 3600),
    "d day": Unit("s", _DAY),
    "wk week": Unit("s", 7 * _DAY),
    "month": Unit("s", 365.25 / 12 * _DAY),
    "yr year": Unit("s", 365.25 * _DAY),
    "decade": Unit("s", 3652.5 * _DAY),
    "tonne": Unit("g", 1e6),
    "Å": Unit("m", 1e-10),
    "kb": Unit("bp", 1e3),
    "Mb": Unit("bp", 1e6),
    "Gb": Unit("bp", 1e9),
    "ha hectare": Unit("m2", 1e4),
}
_UNITS = (
    {
        prefix + symbol: Unit("L" if symbol == "l" else symbol, scale)
        for symbol in "g m L l s mol M Hz Pa J W V Da bp cal eV Gy".split()
        for prefix, scale in _PREFIXES.items()
        if prefix + symbol not in ("pm", "us", "Ms", "um")
    }
    | {
        prefix + name + plural: Unit(base, scale)
        for name, base in _SPELLED.items()
        for prefix, scale in _SPELLED_PREFIXES.items()
        for plural in ("", "s")
    }
    | {
        name + plural: unit
        for names, unit in _NAMED.items()
        for name in names.split()
        for plural in ("", "s")
        if not plural or len(name) > 1
    }
)
_IN_WORDS = re.compile(r"per ?cent(?:age)?(?: points?)?\b|por ciento\b|pour ?cent\b|％")
_CELSIUS = re.compile(r"(?:[°˚º◦] ?|degrees? )(?:C|[Cc]elsius|centigrade)\b")
_SYMBOL = r"[%‰×℃]|[°˚]F?|[A-Za-zµμÅ]{1,12}(?![A-Za-zÀ-ɏ])"
_FIRST = re.compile(rf"(?P<symbol>{_SYMBOL})(?P<power>(?<=m)\^?[23²³](?!\d))?")
_DIVISOR = re.compile(rf"(?: ?/ ?| per )(?P<symbol>{_SYMBOL})|[ ·.](?P<inverse>{_SYMBOL}) ?(?:\^?[-−–]1|⁻¹)(?!\d)")


def unit_at(text: str, start: int) -> tuple[Unit, int] | None:
    """Returns the unit that begins here, and its end. That of "5 mg/kg per day" has all three parts."""
    if found := _IN_WORDS.match(text, start):
        return Unit(PERCENT), found.end()
    if found := _CELSIUS.match(text, start):
        return Unit("°C"), found.end()
    if not ((found := _FIRST.match(text, start)) and (unit := _UNITS.get(found["symbol"]))):
        return None
    if found["power"]:
        power = 2 if found["power"][-1] in "2²" else 3
        unit = Unit(f"{unit.base}{power}", unit.scale**power)
    end = found.end()
    while unit.base != PERCENT and (found := _DIVISOR.match(text, end)):
        if not (divisor := _UNITS.get(found["symbol"] or found["inverse"])):
            break
        unit, end = Unit(f"{unit.base}/{divisor.base}", unit.scale / divisor.scale), found.end()
    return unit, end
