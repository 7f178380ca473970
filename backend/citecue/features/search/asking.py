"""Answers a search that has a query: first the works that it names, then the matches, then the nearest others."""

from dataclasses import replace
from itertools import chain, zip_longest

import numpy as np

from citecue.engine import Engine
from citecue.features.search.found import Found, FoundSentence
from citecue.features.search.listing import all_by_author, with_sentences
from citecue.questions.alternatives import alternatives
from citecue.questions.question import Question, parse_question
from citecue.retrieval.answering import rank
from citecue.retrieval.exact import left_out
from citecue.retrieval.named import named_works, perhaps_named
from citecue.retrieval.query import prepare
from citecue.retrieval.statements import Source
from citecue_core.arrays import Mask
from citecue_core.moves.tagged import LabelFilter

_SENTENCES_OF_NAMED = 3


def ask(
    engine: Engine, text: str, labels: LabelFilter, works: Mask, limit: int, others: int
) -> tuple[list[Found], int]:
    """Returns up to `limit` of these works, of which up to `others` do not match, and how many match in all."""
    catalogue, question = engine.catalogue, parse_question(text)
    for excluded in question.excluded:
        works = works & ~left_out(engine, excluded, works)
    if not question.text:
        return all_by_author(engine, labels, works, limit) if question.excluded else ([], 0)

    named, rest = ([], "") if question.is_only_phrases else named_works(catalogue, question.text)
    if not all(phrase in rest for phrase in question.phrases):
        named = []  # A citation in quotation marks asks for the papers that have those words.
    if named:
        works = works & np.isin(np.arange(len(works)), named)
        if not rest:
            return _as_named(engine, [row for row in named if works[row]][:limit], labels), int(works.sum())
        question = replace(parse_question(rest), phrases=question.phrases, asks_who_reports=True)

    answers = [_answer(engine, one, labels, works, limit, others, bool(named)) for one in alternatives(question)]
    matches = {row for _, rows in answers for row in rows}
    found: dict[int, Found] = {}
    for one in chain.from_iterable(zip_longest(*(own for own, _ in answers))):  # The alternatives take turns.
        if one and one.is_match == (one.row in matches):
            found.setdefault(one.row, one)
    return sorted(found.values(), key=lambda one: not one.is_match)[: min(limit, len(matches) + others)], len(matches)


def _answer(
    engine: Engine, question: Question, labels: LabelFilter, works: Mask, limit: int, others: int, is_named: bool
) -> tuple[list[Found], list[int]]:
    """Returns the first works for one alternative, and the rows of all its matches."""
    perhaps = [] if is_named or question.phrases else perhaps_named(engine.catalogue, question.text)
    leading = [row for row in perhaps if works[row]]
    works = works & ~np.isin(np.arange(len(works)), leading)
    ranking = rank(engine, prepare(engine, question, labels), works, min(limit, others))
    found = _as_named(engine, leading[:limit], labels)
    for place, row in enumerate(ranking.rows[: min(limit - len(found), ranking.matches + others)].tolist()):
        evidence = ranking.evidence(row)
        sentences = [FoundSentence(one.sentence, one.passage, one.source == Source.TITLE) for one in evidence]
        found.append(Found(row, sentences, is_match=place < ranking.matches))
    return found, [*leading, *ranking.rows[: ranking.matches].tolist()]


def _as_named(engine: Engine, rows: list[int], labels: LabelFilter) -> list[Found]:
    found = with_sentences(engine, rows, labels)
    return [one if labels.is_narrowed else one._replace(sentences=one.sentences[:_SENTENCES_OF_NAMED]) for one in found]
