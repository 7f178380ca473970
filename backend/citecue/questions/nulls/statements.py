"""Divides a sentence into statements, so that "A rose, but B did not change" is null about B alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from citecue.claims.direction import DIRECTION, any_of
from citecue.questions.nulls.context import ASIDE, is_observation, is_reasoning, worded_chance
from citecue.questions.nulls.cues import DOUBTFUL, EFFECT_NOUN, EFFECT_VERB, LIKELY, SURE, lowered
from citecue.questions.nulls.significance import null_tests
from citecue_core.text.words import terms

UNLIKELY = 0.03
_JOINT = re.compile(
    r"(?P<open>[(\[{（])|, however,|(?P<close>[)\]}）])"
    r"|(?P<turn>[;；]|: |但是?|而|\b(?:but|whereas|while|whilst|although|though|however|despite|because|except"
    r"|(?=with (?:no|little) |without ))\b)|, |，|\band\b"
)
_VERB = any_of(r"""
    is are was were has have had did does do showed shows remained led resulted significantly rose fell found revealed
    (?:increas|decreas|reduc|improv|rais|enhanc)(?:ed|es) (?:help|lower|outperform|inhibit|affect)(?:ed|s)""")
_ELLIPSIS = re.compile(
    r" ?(?:not (?!only|always|all\b|necessarily|yet|limited|vice|as |so |negligible)"
    r"|.{0,60}\b(?:did|does|do|was|were|had) not\W*$)"
)
_WITHOUT_SUBJECT = re.compile(
    r" ?(?:it|they|this|these|the differences?|there|not|with|without|did|does|do|had|has|was|were|is|are|fail\w+)\b"
)
_LONGEST_ACTOR = 100
_GENERAL = frozenset(
    terms("""statistically significant reach group two three arm treatment study trend result finding level found
    observed seen detected overall without compared control placebo either neither ci value ns failed""")
)


@dataclass
class Statement:
    subject: set[str]  # It has the statement's terms, without those that any finding may have.
    chance: float  # This is the chance that it is a null finding.


def statements(sentence: str) -> list[Statement]:
    found: list[Statement] = []
    actor: set[str] = set()  # In "A raised B but not C", the second statement is about A too.
    previous = ""
    whole = lowered(" ".join(sentence.split()))
    is_observed = is_observation(whole)
    for clause in _clauses(whole):
        for text, chance in _grouped(clause, is_observed):
            subject = _subject(text)
            if found and chance is None and _ELLIPSIS.match(text) and found[-1].chance == UNLIKELY:
                chance = LIKELY if _says_effect(previous) else None
            if found and not subject and chance is not None and chance >= LIKELY:
                found[-1].chance = chance  # In "A rose, but not significantly", the last words decide.
            elif found and _WITHOUT_SUBJECT.match(text):
                found.append(Statement(subject | actor, chance or UNLIKELY))
            else:
                found.append(Statement(subject, chance or UNLIKELY))
                actor = _subject(_VERB.split(text[:_LONGEST_ACTOR], maxsplit=1)[0])
            previous = text
    if is_reasoning(whole):
        return [Statement(one.subject, min(one.chance, ASIDE)) for one in found]
    return found


def _subject(text: str) -> set[str]:
    for words in (DIRECTION, EFFECT_NOUN, EFFECT_VERB):
        text = words.sub(" ", text)
    return {term for term in terms(text) if not term.isdigit()} - _GENERAL


def _says_effect(text: str) -> bool:
    return bool(DIRECTION.search(text) or EFFECT_VERB.search(text) or False in null_tests(text))


def _clauses(text: str) -> Iterator[list[str]]:
    """Yields each clause as the parts that commas and "and" divide it into. Brackets are kept whole."""
    parts: list[str] = []
    start = depth = 0
    last_close = max(map(text.rfind, ")]}）"))
    for joint in _JOINT.finditer(text):
        if joint["open"]:
            depth += joint.start() < last_close
        elif joint["close"]:
            depth = max(0, depth - 1)
        elif not depth:
            parts.append(text[start : joint.start()])
            start = joint.end()
            if joint["turn"] is not None:
                yield parts
                parts = []
    yield [*parts, text[start:]]


def _grouped(parts: list[str], is_observed: bool) -> Iterator[tuple[str, float | None]]:
    """Joins the parts that share a verdict, as the items of a list do."""
    group: list[str] = []
    worded: float | None = None  # A cue's verdict holds for the rest of its list.
    tested: float | None = None
    has_verb = False
    for part in filter(str.strip, parts):
        cue = worded_chance(part, group[-1] if group else "", is_observed)
        test, is_verb = _tested(part), bool(_VERB.search(part))
        is_new = (is_verb and has_verb) or (cue is not None and (has_verb or worded is not None))
        if is_new or (tested is not None and (has_verb or test is not None)):
            yield ", ".join(group), _verdict(worded, tested)
            group, tested = [], None
            if is_new:
                worded, has_verb = None, False
        group.append(part)
        worded, tested, has_verb = cue or worded, test or tested, has_verb or is_verb
    if group:
        yield ", ".join(group), _verdict(worded, tested)


def _verdict(worded: float | None, tested: float | None) -> float | None:
    if worded is None or tested is None:
        return worded or tested
    return SURE if tested >= LIKELY else LIKELY if worded == SURE else tested


def _tested(part: str) -> float | None:
    if not (tests := null_tests(part)):
        return None
    return 0.9 if all(tests) else DOUBTFUL if any(tests) else UNLIKELY
