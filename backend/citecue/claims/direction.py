"""Reads from its words whether an English sentence says more or less, better or worse, or no effect.

This takes microseconds and is right more often than not. It is a hint for ranking, and never a verdict by itself.
"""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from citecue_core.text.words import terms


def any_of(words: str) -> re.Pattern[str]:
    """Returns a pattern for any of these whole words. Each is a pattern too, with no white space in it."""
    return re.compile(rf"\b(?:{'|'.join(words.split())})\b")


_MORE = any_of(r"""
    more higher greater larger bigger longer faster stronger increas\w+ rais(?:e|es|ed|ing) ris(?:e|es|en|ing) rose
    grew elevat\w+ enhanc(?:e|es|ed|ing|ement) boost(?:s|ed)? promot(?:e|es|ed|ing) stimulat(?:e|es|ed|ing)
    accelerat\w+ amplif(?:y|ies|ied) augments? up-?regulat\w+ activates? induces? facilitat\w+ strengthen\w*
    prolong\w* lengthen\w* doubled doubles tripled enlarg\w+ exceed\w* speeds?\sup sped\sup positively""")
_LESS = any_of(r"""
    less fewer lower(?:s|ed|ing)? smaller shorter slower weaker decreas\w+ reduc(?:e|es|ed|ing|tions?) declin\w+
    falls? fell drop(?:s|ped)? diminish\w+ inhibit(?:s|ed|ing|ion)? suppress(?:es|ed|ing|ion)? repress(?:es|ed)?
    attenuat\w+ down-?regulat\w+ prevent(?:s|ed|ing)? block(?:ed|ing) abolish\w* abrogat\w+ slow(?:s|ed) weaken\w*
    shorten\w* halve[sd] delay(?:s|ed) deplet\w+ deficien\w+ knock-?(?:down|out) loss\sof lack\sof negatively
    inversely shr[aiu]nks?""")
_BETTER = any_of(r"""
    better superior improv\w+ outperform\w* beat(?:s|en)? surpass\w* help(?:s|ed|ful)? useful benefit(?:s|ed)?
    beneficial effective ameliorat\w+ alleviat\w+ easier""")
_WORSE = any_of(r"""
    worse\w* inferior poorer underperform\w* hurts? harm(?:s|ed|ful)? degrad(?:e|es|ed) impair(?:s|ed)?
    deteriorat\w+ detrimental exacerbat\w+ aggravat\w+ hinder\w* hamper\w* harder lag(?:s|ged)?\sbehind""")
_NO_EFFECT = any_of(r"""
    unchanged unaffected unaltered unrelated uncorrelated ineffective useless insignificant non-?significant
    negligible indistinguishable independent\sof (?:no|little)\s(?:\w+\s){0,2}(?:effect|difference|impact|change)s?""")
_EFFECT = any_of(r"affect\w* alter\w* chang\w+ differ(?:s|ed)? influenc\w+ associat\w+ correlat\w+ effects?")
_UNWANTED = any_of(r"""
    errors? risks? mortality deaths? costs? pain noise bias perplexity damage injury diseases? symptoms? failures?
    latency stress anxiety depression inflammation toxicity""")
_NEGATION = re.compile(
    r"\b(?:no|not(?! only| just)|neither|nor|never|none|cannot|unable|hardly|fail(?:s|ed)? to)\b|n['’]t\b"
)
_CLAUSE_END = re.compile(r"[;:]|\b(?:but|whereas|while|although|though|however|yet|despite|because)\b")
_JOINT = re.compile(r",|\band\b")
_BOUND = re.compile(r"\b(?:more|less|fewer|greater|higher|lower) than(?= \d)|\bmore or less\b|\brather than\b")
_PIVOT = any_of(
    r"than compared relative\sto (?:superior|inferior)\sto (?:out|under)perform\w* beat(?:s|en)? surpass\w*"
    r" lag(?:s|ged)?\sbehind"
)
_PASSIVE = re.compile(r"\b(?:outperformed|beaten|surpassed) by\b")
_CUES = (_MORE, _LESS, _BETTER, _WORSE, _NO_EFFECT)
DIRECTION = re.compile("|".join(cue.pattern for cue in (_MORE, _LESS, _BETTER, _WORSE)))
_SAME_SUBJECT = 0.6  # A clause with this share of another's terms speaks of the same thing.
_CACHED_SENTENCES = 4096


class Agreement(IntEnum):
    OPPOSED = -1
    SILENT = 0
    AGREES = 1


@dataclass(frozen=True)
class _Clause:
    subject: frozenset[str]  # It has the clause's terms, without the words of direction.
    sign: int  # It is 1 for more or better, -1 for less or worse, and 0 for neither.
    is_of_quality: bool  # The clause says better or worse, and not more or less.
    is_of_unwanted: bool  # Less of what it speaks of is better.
    is_denied: bool
    is_plain: bool  # It has only one word of direction, so there is no doubt about what goes which way.
    asserts_effect: bool
    sides: tuple[frozenset[str], frozenset[str]]  # They are the two things that it compares.


def is_negated(text: str) -> bool:
    """Tells whether some part of the text denies something, or reports no effect."""
    return any(clause.is_denied for clause in _clauses(text))


def has_direction(text: str) -> bool:
    """Tells whether the text says more, less, better, worse or no effect, so that another could oppose it."""
    return any(clause.sign or clause.is_denied for clause in _clauses(text))


def agreement(claim: str, sentence: str) -> Agreement:
    """Compares the directions of the two clauses, one from each text, that share the most words."""
    pairs = [
        (len(mine.subject & theirs.subject), _compare(mine, theirs))
        for mine in _clauses(claim)
        for theirs in _clauses(sentence)
    ]
    most = max((shared for shared, _ in pairs), default=0)
    found = {result for shared, result in pairs if shared == most > 0} - {Agreement.SILENT}
    return found.pop() if len(found) == 1 else Agreement.SILENT


def plainly_opposes(claim: str, sentence: str) -> bool:
    """Tells whether a simple clause of each speaks of the same thing, and the two point opposite ways."""
    return agreement(claim, sentence) == Agreement.OPPOSED and any(
        len(mine.subject & theirs.subject) >= _SAME_SUBJECT * len(mine.subject) > 0
        for mine in _clauses(claim)
        for theirs in _clauses(sentence)
        if mine.is_plain and theirs.is_plain and _compare(mine, theirs) == Agreement.OPPOSED
    )


def lacks_side(claim: str, sentence: str) -> bool:
    """Tells whether the claim compares two things, and the sentence compares nothing and leaves one of them out."""
    held = subject_terms(sentence)
    sides = (one - other for clause in _clauses(claim) for one, other in (clause.sides, clause.sides[::-1]))
    return not _PIVOT.search(sentence.lower()) and any(side and side.isdisjoint(held) for side in sides)


def subject_terms(text: str) -> frozenset[str]:
    """Returns the text's terms without its words of direction, so that a claim and its reverse have the same."""
    return frozenset().union(*(clause.subject for clause in _clauses(text)))


def _compare(mine: _Clause, theirs: _Clause) -> Agreement:
    if mine.is_denied and theirs.is_denied:
        return Agreement.AGREES
    sign = mine.sign * theirs.sign
    if mine.is_of_quality != theirs.is_of_quality and (theirs if mine.is_of_quality else mine).is_of_unwanted:
        sign = -sign
    (first, second), (their_first, their_second) = mine.sides, theirs.sides
    if len(first & their_second) + len(second & their_first) > len(first & their_first) + len(second & their_second):
        sign = -sign  # "A beats B" says what "B is worse than A" does.
    if mine.is_denied or theirs.is_denied:
        # "It did not rise" is no reverse of "it fell".
        asserted = theirs if mine.is_denied else mine
        return Agreement.OPPOSED if sign >= 0 and asserted.asserts_effect else Agreement.SILENT
    return Agreement(sign)


@lru_cache(_CACHED_SENTENCES)
def _clauses(text: str) -> tuple[_Clause, ...]:
    found = []
    for whole in _CLAUSE_END.split(_BOUND.sub(" ", " ".join(text.lower().split()))):
        # "It raised A and lowered B" is two clauses, and "it raised A and B" is one.
        parts: list[str] = []
        has_cue = False
        for part in _JOINT.split(whole):
            is_cued = any(cue.search(part) for cue in _CUES)
            if has_cue and is_cued:
                found.append(_clause(",".join(parts)))
                parts = []
            parts.append(part)
            has_cue = has_cue or is_cued
        found.append(_clause(",".join(parts)))
    return tuple(found)


def _clause(text: str) -> _Clause:
    more, less, better, worse, no_effect = (bool(cue.search(text)) for cue in _CUES)
    # Signs multiply: "loss of A lowers B" says what "A raises B" does, and "less helpful" is worse.
    falls = len(_LESS.findall(text)) + worse + bool(_PASSIVE.search(text))
    sign = (-1) ** falls if more or less or better or worse else 0
    before, *after = _PIVOT.split(text, maxsplit=1)
    return _Clause(
        subject=_subject(text),
        sign=sign,
        is_of_quality=better or worse,
        is_of_unwanted=bool(_UNWANTED.search(text)),
        is_denied=no_effect or bool(_NEGATION.search(text)),
        is_plain=sum(len(cue.findall(text)) for cue in _CUES) <= 1,
        asserts_effect=bool(sign or _EFFECT.search(text)),
        sides=(_subject(before), _subject(after[0])) if after else (frozenset(), frozenset()),
    )


def _subject(text: str) -> frozenset[str]:
    for cue in (*_CUES, _NEGATION):
        text = cue.sub(" ", text)
    return frozenset(terms(text))
