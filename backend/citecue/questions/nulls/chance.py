"""Gives the chance that a paper's sentence reports a null finding about a subject."""

import re
from collections.abc import Collection
from functools import lru_cache

from citecue.questions.nulls.cues import DOUBTFUL
from citecue.questions.nulls.statements import UNLIKELY, Statement, statements

# Every cue has one of these words, or a Chinese denial.
_CUE_WORDS = frozenset(
    """no not t cannot never neither nor none little nothing without lack absence hardly barely almost only just
    minimal marginal fail fails failed failing failure failures unable unlikely unchanged unaffected unaltered
    uninfluenced uncorrelated unrelated insensitive insignificant insignificantly nonsignificant
    nonsignificantly non noninferior ineffective unhelpful useless negligible negligibly null significance
    similar similarly comparable comparably equivalent identical equal equally same alike stable constant flat
    indistinguishable par effective efficacious accurate good perform performs performed performing ns s p ps
    pvalue ci c cri confidence""".split()
)
_WORD = re.compile("[a-z]+")
_CHINESE_DENIAL = re.compile("[无没未不阴]")
_NAMED = 0.6  # A doubtful cue has this chance if its statement has half of the subject's terms.
_UNNAMED = 0.6  # A sentence without the subject's words may still name it otherwise.
_CACHED_SENTENCES = 4096


def may_be_null(sentence: str) -> bool:
    """Tells in microseconds whether the sentence has any word that a null finding needs."""
    if not _CUE_WORDS.isdisjoint(_WORD.findall(sentence.lower())):
        return True
    return not sentence.isascii() and bool(_CHINESE_DENIAL.search(sentence))


def null_chance(sentence: str, subject: Collection[str] = ()) -> float:
    """Returns the chance that the sentence reports a null finding about these terms, or about anything.

    The terms choose among the sentence's statements. Whether the sentence is on the topic is for the caller to judge.
    """
    if not may_be_null(sentence) or not (found := _statements(sentence)):
        return UNLIKELY
    highest = max(one.chance for one in found)
    if not subject:
        return highest
    wanted = set(subject)
    shares = [len(wanted & one.subject) for one in found]
    if not (most := max(shares)):
        return max(UNLIKELY, _UNNAMED * highest)
    chances = [one.chance for one, share in zip(found, shares, strict=True) if share == most]
    if 2 * most >= len(wanted):
        chances = [_NAMED if chance == DOUBTFUL else chance for chance in chances]
    return (max(chances) + sum(chances) / len(chances)) / 2


@lru_cache(_CACHED_SENTENCES)
def _statements(sentence: str) -> list[Statement]:
    return statements(sentence)
