"""Finds a claim that the paper's own sentences contradict."""

import re
from collections.abc import Sequence
from itertools import product

from citecue.api.replies import FindingKind, Verdict
from citecue.checks.papers.objection import Objection
from citecue.checks.papers.opposites import opposite_words
from citecue.checks.papers.reader import VERY_NEAR, CloseReading, Evidence
from citecue.claims.claim import sentence_terms
from citecue.claims.direction import Agreement, agreement, has_direction, is_negated
from citecue_core.moves.labels import Move

_RELATED, _NEAR = 0.4, 0.55
_CLOSE_BEHIND = 0.13
_CERTAIN = 0.85  # The judge is seldom this sure of a contradiction that is none.
_CLASH = "The sentence says “{}”, but the paper says “{}”."
_CAPTION_OR_HEARSAY = re.compile(r"(?:Table|Fig(?:ure|\.)?) \w+[:.]|(?:They|Their|Previous|Earlier|Prior|Other) ")


def reversal(readings: Sequence[CloseReading]) -> Objection | None:
    for reading in readings:
        claim = reading.claim.text
        against = [
            one
            for one, judgement in reading.judged
            if judgement.verdict == Verdict.CONTRADICTS and _is_own_statement(claim, one) and one.nearness >= _RELATED
        ]
        others = (other for other in readings if other is not reading)
        if not against or any(other.has_support or other.nearness > against[0].nearness for other in others):
            continue
        if _has_better_support(reading, against[0]):
            continue
        opposed = [one for one in against if _is_opposed(claim, one.text)]
        if _is_sure(reading, against, is_opposed=bool(opposed)):
            quoted = (opposed or against)[0].statement
            return Objection(FindingKind.REVERSED, _message(claim, quoted.text), reading.row, quoted)
    return None


def _is_opposed(claim: str, sentence: str) -> bool:
    return agreement(claim, sentence) == Agreement.OPPOSED or bool(opposite_words(claim, sentence))


def _is_own_statement(claim: str, evidence: Evidence) -> bool:
    """Tells whether the paper asserts something here. To say how a test was done denies nothing."""
    is_directed = has_direction(evidence.text) or opposite_words(claim, evidence.text)
    if evidence.statement.sentence.move == Move.METHOD and not is_directed:
        return False
    return evidence.statement.is_own and not _CAPTION_OR_HEARSAY.match(evidence.text)


def _message(claim: str, sentence: str) -> str:
    """Names the two words that clash, if there is no doubt which they are."""
    mine, theirs = _words_of_direction(claim), _words_of_direction(sentence)
    if is_negated(claim) != is_negated(sentence) and len(mine | theirs) <= 2:
        does, other_does = ("denies", "affirms") if is_negated(claim) else ("affirms", "denies")
        return f"The sentence {does} what the paper {other_does}."
    for word, other in product(mine, theirs) if len(mine) == len(theirs) == 1 else ():
        if agreement(claim, claim.lower().replace(word, other)) == Agreement.OPPOSED:
            return _CLASH.format(word, other)
    if words := opposite_words(claim, sentence):
        return _CLASH.format(*words)
    return "The paper seems to say the opposite of this sentence."


def _words_of_direction(text: str) -> set[str]:
    return {word for word in re.findall(r"[a-z]+", text.lower()) if has_direction(word) and not is_negated(word)}


def _has_better_support(reading: CloseReading, against: Evidence) -> bool:
    """Tells whether a sentence that supports the claim is nearer or surer than the one against it."""
    doubt = max(judgement.contradiction for _, judgement in reading.judged)
    return any(
        judgement.verdict == Verdict.SUPPORTS and (one.nearness > against.nearness or judgement.support > doubt)
        for one, judgement in reading.judged
    )


def _is_sure(reading: CloseReading, against: Sequence[Evidence], is_opposed: bool) -> bool:
    """Tells whether the verdicts can be believed. The judge also takes a sentence on something else for a denial."""
    nearness, names = against[0].nearness, reading.terms_held.intersection(reading.claim.names)
    named = {name for one in against for name in names & sentence_terms(one.text)}
    if len(named) < len(names) * (1 if is_negated(reading.claim.text) else 0.5):
        return False  # What holds for one gene or method need not hold for another.
    if not (has_direction(reading.claim.text) or is_opposed):
        is_finding = against[0].statement.sentence.move in (Move.RESULT, Move.CONCLUSION)
        return nearness >= VERY_NEAR and is_finding and not reading.claim.figures
    if nearness >= VERY_NEAR or (len(against) > 1 and is_opposed):
        return True
    is_among_nearest = nearness >= reading.nearness - (_CLOSE_BEHIND if is_opposed else 0)
    is_certain = is_opposed and any(one is against[0] and own.contradiction >= _CERTAIN for one, own in reading.judged)
    return nearness >= _NEAR and (len(against) > 1 or is_among_nearest or is_certain)
