"""Tells whether two quantities, each in its own sentence, may be figures for the same thing."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import permutations
from typing import Self

from citecue_core.text.quantities import Hedge, Quantity, quantities
from citecue_core.text.quantity_agreement import agrees, differs
from citecue_core.text.units import PERCENT, TIMES
from citecue_core.text.words import terms

_REACH_CHARACTERS = 40
_MOST_OPERANDS = 8
_ROUGH_SHARE = 0.1
_LIKE_SIZE = 100
# These say how sure a result is, or are a part of an odds such as "one in ten".
_NO_FIGURE_BEFORE = re.compile(r"(?i)(?:\bp[ -]?(?:values?)? ?[=<>≤]? ?|\b(?:one|\d) (?:in|out of) )\Z")
_NO_FIGURE_AFTER = re.compile(r" ?\(?(?:CI\b|confidence|credible)| (?:in|out of) (?:\d|ten|five|four|three|every)")
_COUNTED = re.compile(r"(?:[ -](?!(?:of|in|on|for|and|or|to|from|with|by|at|per|than|w[ae]\w+)\b)[\w’'-]+){0,4}")
_SAMPLE_SIZE = re.compile(r"\b[nN] ?[=¼] ?\Z")
_HEADCOUNT = frozenset(
    terms("participants subjects patients people adults children students volunteers women men animals rats mice")
)
_F_SCORE = re.compile(r"\b(?:F1?\b|[Ff]1?[- ]?(?:score|measure)s?)")
_MEASURES = frozenset(terms("fscore accuracy precision recall sensitivity specificity AUC BLEU score rate error"))
_CHANGE = re.compile(
    r"(?i)\b(?:by|points?|gain\w*|improv\w+|drop\w*|f[ae]ll\w*|ris\w+|rose|cut|reduc\w+|increas\w+|decreas\w+|more|less"
    r"|fewer|higher|lower|times|fold|twice|in all|total|of the)\b"
)


@dataclass(frozen=True)
class Figure:
    """Holds a quantity with the words around it."""

    quantity: Quantity
    counted: frozenset[str]  # These terms follow a whole number, and say what it counts.
    around: frozenset[str]

    @classmethod
    def at(cls, sentence: str, quantity: Quantity) -> Self:
        before = sentence[max(0, quantity.start - _REACH_CHARACTERS) : quantity.start]
        after = sentence[quantity.end : quantity.end + _REACH_CHARACTERS]
        following = _COUNTED.match(after)
        counted = _terms(following[0] if following else "")
        if _SAMPLE_SIZE.search(before) or counted & _HEADCOUNT:
            counted |= _HEADCOUNT
        return cls(quantity, counted, _terms(f"{before} {after}"))

    @property
    def is_count(self) -> bool:
        return not self.quantity.unit.base and self.quantity.step >= 1

    @property
    def is_score(self) -> bool:
        return not self.quantity.unit.base and bool(self.around & _MEASURES)

    @property
    def is_distinctive(self) -> bool:
        """Tells whether a paper is unlikely to have this figure by chance."""
        one = self.quantity
        digits = str(round(abs(one.value) / one.step)).rstrip("0")
        return len(digits) + (one.unit.base not in ("", PERCENT)) >= 3 and one.hedge == Hedge.NONE

    def backed_by(self, stated: "Figure") -> bool:
        """Tells whether the stated figure is this one, or is within the bound that this one gives."""
        mine, theirs = self.quantity, stated.quantity
        is_bound = mine.hedge in (Hedge.AT_LEAST, Hedge.AT_MOST) and mine.unit.base == theirs.unit.base
        return agrees(mine, theirs) or (is_bound and not differs(mine, theirs))

    def is_echoed_by(self, stated: "Figure") -> bool:
        """Tells whether the stated figure backs this one by more than chance. "10 min" does not back "ten rats"."""
        if not self.backed_by(stated):
            return False
        if self.quantity.unit.base not in ("", PERCENT, TIMES) and stated.is_count:
            return self.is_distinctive and not stated.counted  # Nor does "ten rats" back "10 min".
        if self.is_distinctive or (self.quantity.unit.base and stated.quantity.unit.base):
            return True
        if self.is_count and self.counted:
            return stated.is_count and bool(self.around & stated.around or self.counted & stated.counted)
        return not stated.is_count or bool(self.around & stated.around)

    def is_given_by(self, stated: "Figure") -> bool:
        """Tells whether the stated figure is this very one, and not a range, a bound or a round number near it."""
        mine, theirs = (replace(one.quantity, other_value=None) for one in (self, stated))
        if mine.hedge == Hedge.UP_TO:
            mine = replace(mine, hedge=Hedge.NONE)
        if theirs.hedge != mine.hedge:
            theirs = replace(theirs, hedge=Hedge.NONE)
        ends = [theirs]
        if theirs.upper is not None and mine.upper is None:
            ends = [replace(theirs, value=value, upper=None) for value in (theirs.value, theirs.upper)]
        is_coarser = abs(theirs.value) * mine.step < 0.5 * abs(mine.value) * theirs.step
        return not is_coarser and any(agrees(mine, end) for end in ends)

    def is_rival(self, stated: "Figure") -> bool:
        """Tells whether the stated figure is another one of the same kind."""
        mine, theirs = self.quantity, stated.quantity
        if not differs(mine, theirs):
            return False
        if mine.unit.base and theirs.unit.base:
            return mine.unit.base == theirs.unit.base
        if self.is_count and stated.is_count:
            return bool(self.counted & stated.counted) and _may_be_confused(mine, theirs)
        if {mine.unit.base, theirs.unit.base} - {"", PERCENT}:
            return False
        if any(one.is_count and one.counted and not one.counted & _MEASURES for one in (self, stated)):
            return False
        shared = self.around & stated.around  # A bare score needs the name of its measure beside it.
        return bool(shared if mine.unit == theirs.unit and self.is_count == stated.is_count else shared & _MEASURES)


def _may_be_confused(mine: Quantity, theirs: Quantity) -> bool:
    """Tells whether two counts are of like size, or differ only in their zeros, as "2 million" and "2 billion" do."""
    least, most = sorted((abs(mine.value), abs(theirs.value)))
    return most <= _LIKE_SIZE * least or f"{least:.0f}".rstrip("0") == f"{most:.0f}".rstrip("0")


def _terms(text: str) -> frozenset[str]:
    """Returns the terms that are words, with "F", "F1" and "F-measure" as one."""
    return frozenset(term for term in terms(_F_SCORE.sub("fscore", text)) if not term.isdigit())


@lru_cache(maxsize=8192)
def figures_in(sentence: str) -> list[Figure]:
    return [
        Figure.at(sentence, one)
        for one in quantities(sentence)
        if not _NO_FIGURE_BEFORE.search(sentence, max(0, one.start - _REACH_CHARACTERS), one.start)
        and not _NO_FIGURE_AFTER.match(sentence, one.end)
    ]


def follows_from(claimed: Figure, claim: str, sentence: str) -> bool:
    """Tells whether the writer may have worked the figure out, as a gain, a share or a total of the sentence's."""
    mine, stated = claimed.quantity, [one.quantity for one in figures_in(sentence)][:_MOST_OPERANDS]
    is_share, results = mine.unit.base == PERCENT, []
    for one, other in permutations(stated, 2):
        if claimed.is_count and one.step >= 1 <= other.step and not (one.unit.base or other.unit.base):
            results += [one.value + other.value, one.value * other.value]
        if one.unit == other.unit and other.value and _CHANGE.search(claim):
            gain = abs(one.value - other.value)
            results += [gain, 100 * gain] if one.value < 1 else [gain]
            results += [100 * gain / other.value] if is_share else []
            results += [one.value / other.value] if mine.unit.base == TIMES else []
        if is_share and not (one.unit.base or other.unit.base) and 1 <= one.value < other.value:
            results.append(100 * one.value / other.value)
    slack = max(mine.step, _ROUGH_SHARE * mine.value * (mine.hedge != Hedge.NONE))
    return any(abs(result - abs(mine.value)) < slack for result in results)
