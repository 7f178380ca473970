"""Puts back the figures that a sentence sets as formulas or with siunitx, which its prose loses or garbles."""

import re
from bisect import bisect_left
from typing import NamedTuple

from citecue_core.text.alignment import align

_FORMULA = r"(?<!\\)\$(?P<inline>[^$]{1,200})\$|\\\((?P<bracketed>.{1,200}?)\\\)"
_ARGUMENT = r"\{([^{}]{0,80})\}"
_SIUNITX = rf"\\(?:SI|qty|num)(?P<range>range)?(?:\[[^\]]{{0,80}}\])?(?P<arguments>(?:{_ARGUMENT}){{1,3}})"
_MARKUP = re.compile(rf"{_FORMULA}|{_SIUNITX}|\\text(?P<sign>asciitilde|mu|times)\b ?")
_SIGNS = {
    "sim": "~", "asciitilde": "~", "approx": "≈", "simeq": "≈", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥",
    "pm": "±", "times": "×", "cdot": "×", "mu": "µ", "upmu": "µ", "circ": "°", "percent": "%", "per": "/",
    "degreeCelsius": "°C", "celsius": "°C",
}  # fmt: skip
_UPRIGHT = re.compile(rf"\\(?:mathrm|text|textrm){_ARGUMENT}")
_COMMAND = re.compile(r"\\([A-Za-z]+) ?")
_ONLY_FIGURES = re.compile(r"(?:[nN] ?=)?[\d\s.,%<>≈~≤≥±×^°µ+–-]+")
_PRICES = re.compile(r"\$\d[^$]*\$\d")  # In "$5-$10", the signs open no formula.
_TOKEN = re.compile(r"\d+|[^\W\d_]+|\S")
_SPACE = re.compile(r"(?:\s|~|\\[, ;])")


class SetFigure(NamedTuple):
    """Holds the plain text that belongs in place of a stretch of the prose."""

    start: int
    end: int
    text: str


def set_figures(prose: str, written: str) -> list[SetFigure]:
    """Returns the figures in order. Each takes the place of all that the prose has between the words around it."""
    marked = [(found, plain) for found in _MARKUP.finditer(written) if (plain := _plain(found))]
    if not marked:
        return []
    for found, _ in marked:
        written = written[: found.start()] + "\0" * len(found[0]) + written[found.end() :]
    read, source = list(_TOKEN.finditer(prose)), [one for one in _TOKEN.finditer(written) if one[0] != "\0"]
    pairs = list(align([one[0] for one in read], [one[0] for one in source]))
    places = [source[other].start() for _, other in pairs]
    texts: dict[tuple[int, int], str] = {}
    for found, plain in marked:
        at = bisect_left(places, found.start())
        gap = read[pairs[at - 1][0]].end() if at else 0, read[pairs[at][0]].start() if at < len(pairs) else len(prose)
        joins_last = written[max(0, found.start() - 1) : found.start()].isdigit() or gap in texts
        is_spaced = _SPACE.match(written, found.end())
        texts[gap] = texts.get(gap, "") + " " * (not joins_last) + plain + " " * bool(is_spaced)
    return [SetFigure(*gap, text) for gap, text in texts.items()]


def _plain(found: re.Match[str]) -> str:
    """Returns the markup as one would type it, or "" if it is more than a figure."""
    if found["sign"]:
        return _SIGNS[found["sign"]]
    if found["arguments"]:
        first, *others = re.findall(_ARGUMENT, found["arguments"])
        last = f"–{others.pop(0)}" if found["range"] and others else ""
        return " ".join(map(_spelt, [first + last, *others[:1]]))
    formula = found["inline"] or found["bracketed"]
    if _PRICES.match(found.string, found.start(), found.end() + 1):
        return ""
    if not _ONLY_FIGURES.fullmatch(_spelt(_UPRIGHT.sub("", formula))):
        return ""
    return _spelt(_UPRIGHT.sub(r"\1", formula)).replace("^°", "°")


def _spelt(markup: str) -> str:
    """Writes out signs and units. The commands for a unit's parts spell its name, as in "milligram"."""
    spaced = re.sub(r"\\[, ;]|~", " ", markup)
    return re.sub(r"[\\{}]", "", _COMMAND.sub(lambda found: _SIGNS.get(found[1], found[1]), spaced)).strip()
