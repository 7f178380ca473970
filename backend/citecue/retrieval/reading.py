"""Reads, in the words of the promising statements, what their terms alone do not tell."""

import re
from collections.abc import Callable

import numpy as np

from citecue.claims.direction import agreement, has_direction
from citecue.questions.nulls import Finding, null_chance
from citecue.ranking.scaling import Signals
from citecue.retrieval.exact import phrase_pattern
from citecue.retrieval.query import Query
from citecue.retrieval.statements import Source, Statements
from citecue_core.arrays import Floats, Mask
from citecue_core.moves.attribution import speaks_of_others
from citecue_core.text.words import fold

_LEAST_SHARE = 0.3
_LEAST_SHARE_NEARBY = 0.4
_LEAST_COSINE = 0.3
_MOST_TERMS = 20  # A longer text makes many statements, and has no one direction.
_MOST_TERMS_BESIDE_LETTERS = 6
_CREDITS = re.compile(r"\((?:19|20)\d\d|\b[Tt]hey\b")
_HEDGE = re.compile(r"\b(?:may|might|could|can|would|will|future|should|e\.g|such as|for example)\b")
_DENIAL = re.compile(r"\b(?:not|no|without|unlike|instead|rather)\b")
_USE = re.compile(r"\b(?:us(?:e|ed|ing)|(?:was|were|is|are) \w+ed|employ\w*|appl(?:y|ied))\b")
_ANY_DENIAL = re.compile(r"\b(?:not?|without|neither|none|fail\w*|lack\w*|little|cannot)\b|n['’]t", re.IGNORECASE)
_DENIAL_AS_NULL = 0.4  # Many a null finding has no wording that is known, but nearly all deny something.
_LETTER = re.compile(r"(?<![\w'’.,])(?![aAI]\b)[A-Za-z\d](?![\w.,])")  # No index has terms of one character.
_NUMBERED = re.compile(r"\b([A-Z]{2,})-([0-9])\b")  # The 6 of "IL-6" is not just any 6 in the sentence.
_NUMBERS = "0|zero 1|one|i 2|two|ii 3|three|iii 4|four|iv 5|five|v 6|six 7|seven 8|eight 9|nine".split()


def read_signals(query: Query, statements: Statements) -> Signals:
    """Returns a value for each statement. One that is not worth reading gets the value that counts against it."""
    own, wording, question = statements.columns, query.wording, query.question
    is_promising = wording.share(own.terms) >= _LEAST_SHARE
    is_near = is_promising | (wording.share(own.terms_nearby) >= _LEAST_SHARE_NEARBY) | (own.cosines > _LEAST_COSINE)
    is_short = len(wording.terms) <= _MOST_TERMS

    def read(among: Mask | bool, measure: Callable[[str], float], otherwise: float = 0) -> Floats:
        values = np.full(len(is_near), otherwise, np.float32)
        numbers = np.flatnonzero(among)
        values[numbers] = [measure(one.sentence.text) for one in statements.read(numbers)]
        return values

    def not_null(text: str) -> float:
        return (1 - null_chance(text, wording.terms)) * (1 - _DENIAL_AS_NULL * bool(_ANY_DENIAL.search(text)))

    def lacks_aspect(text: str) -> float:
        return 1 - hit.strength if query.aspect and (hit := query.aspect.find(text)) else 1

    letters = _LETTER.findall(question.subject) if len(wording.terms) <= _MOST_TERMS_BESIDE_LETTERS else []
    needed = [re.compile(rf"(?i)(?<![\w'’])(?:{_NUMBERS[int(one)] if one.isdigit() else one})\b") for one in letters]
    for name, number in _NUMBERED.findall(question.subject) if letters else ():
        needed.append(re.compile(rf"(?i)(?:{name}\W{{0,3}}|[a-z][-‐‑–]){number}(?!\d)"))
    phrases = list(map(phrase_pattern, question.phrases))
    is_directed = is_short and not query.asks_for_null and has_direction(question.text)
    agrees = read(is_promising & is_directed, lambda text: agreement(question.text, text))
    is_positive = is_short and question.finding == Finding.POSITIVE
    in_body = is_promising & (own.sources == Source.BODY)  # In an abstract, the moves tell as much.
    return {
        "credits_others": read(in_body, lambda text: speaks_of_others(text) or bool(_CREDITS.search(text))),
        "hedges": read(in_body, lambda text: bool(_HEDGE.search(text))),
        "denies": read(in_body & (not query.asks_for_null), lambda text: bool(_DENIAL.search(text))),
        "tells_of_use": read(in_body & query.asks_for_use, lambda text: bool(_USE.search(text))),
        "agrees": agrees.clip(min=0),
        "opposes": -agrees.clip(max=0),
        "null": read(is_near & is_positive, lambda text: null_chance(text, wording.terms)),
        "not_null": read(is_near & query.asks_for_null, not_null, query.asks_for_null),
        "lacks_aspect": read(is_near & bool(query.aspect), lacks_aspect, bool(query.aspect)),
        "lacks_letter": read(is_near & bool(needed), lambda t: not all(one.search(t) for one in needed), bool(needed)),
        "has_phrase": read(is_near & bool(phrases), lambda text: any(one.search(fold(text)) for one in phrases)),
    }
