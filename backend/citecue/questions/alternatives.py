"""Takes apart a question that lists things, such as "SVM or CRF", so that each is searched for as if it stood alone."""

import re
from dataclasses import replace

from citecue.claims.direction import has_direction
from citecue.questions.question import Question, parse_question
from citecue_core.text.words import terms

_MOST_WORDS = 25  # A longer text was pasted.
_MOST_WORDS_OF_A_THING = 3
_OPERATOR = re.compile(" OR ")
_NESTED = re.compile(r"\([^()]* OR | AND ")
_OR = re.compile(r",? (?:or|and/or) (?:an? |the )?")
_ACRONYM = re.compile(r".[A-Z\d]")


def alternatives(question: Question) -> list[Question]:
    """Returns a question for each thing. Sides that share words, as in "linear or logistic regression", stay one."""
    sides = _sides(question) if question.text.count(" ") < _MOST_WORDS else []
    if not sides or not all(any(phrase in side for side in sides) for phrase in question.phrases):
        return [question]

    def asking_for(side: str) -> Question:
        if side in question.phrases:
            return parse_question(f'"{side}"')
        own = parse_question(side)
        phrases = (*own.phrases, *(phrase for phrase in question.phrases if phrase in side))
        return replace(own, phrases=phrases, asks_who_reports=question.asks_who_reports)

    return [one for one in map(asking_for, sides) if one.text] or [question]


def _sides(question: Question) -> list[str]:
    text = question.text
    if _OPERATOR.search(text) and not _NESTED.search(text):
        return _OPERATOR.split(text)
    if not _OR.search(text):
        return []
    sides = re.split(f"{_OR.pattern}|, ", text)
    unquoted = [side for side in sides if side not in question.phrases]
    if unquoted and (question.finding or has_direction(text) or not all(map(_is_one_thing, unquoted))):
        return []
    if any(phrase in side for side in unquoted for phrase in question.phrases):
        return []
    may_share_the_end = " " in sides[-1] and any(" " not in side and not _ACRONYM.search(side) for side in unquoted)
    return [] if may_share_the_end and sides[-1] not in question.phrases else sides


def _is_one_thing(side: str) -> bool:
    words = side.split()
    return len(words) <= _MOST_WORDS_OF_A_THING and all(map(terms, words))
