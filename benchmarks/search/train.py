"""Fits the search's weights, and writes them into the package.

    python -m benchmarks.search.train

The odds of answering learn from our review questions, train and dev. The order learns from our searches by facet, and
from SciFact's training claims.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np

from benchmarks.common.data import parser_for
from benchmarks.search import sets
from benchmarks.search.fitting import Example, fit_logistic, fit_odds, fit_order
from benchmarks.search.libraries import engine_for
from citecue.questions.question import parse_question
from citecue.retrieval.candidates import candidates
from citecue.retrieval.model import NEVER, WEIGHTS, SearchModel, company, nearness
from citecue.retrieval.query import prepare
from citecue.retrieval.signals import measure
from citecue.retrieval.statements import statements_of
from citecue_core.moves.tagged import LabelFilter

_OF_ANY_STATEMENT = {
    **dict.fromkeys(("is_title", "is_body", "length", "asks_for_finding", "asks_for_null"), 0),
    **dict.fromkeys(("share", "pairs", "speaks_of_itself", "body_method", "tells_of_use", "agrees"), 0.5),
    **dict.fromkeys(("credits_others", "hedges", "denies", "opposes", "title_for_result", "not_a_method"), -0.5),
    **dict.fromkeys(("scattered", "by_chance"), -2),
    **dict.fromkeys(("background", "body_background", "other_move"), -1),
    "has_move": 0.5,
    "null": -2,
    "not_null": -4,
    "lacks_aspect": -4,
}
BY_WORDS = _OF_ANY_STATEMENT | {"record_share": 0.5}
BY_MEANING = _OF_ANY_STATEMENT | {
    **dict.fromkeys(("body_share", "share_nearby", "work_share", "standard_cosine", "whitened_cosine"), 0.5),
    **dict.fromkeys(("lacks_name", "unknown_word", "unknown_name", "best_cosine"), -0.5),
    "cosine": 4,
}
BY_COMPANY = {"odds": 1, "like_the_best": 1}
RELEVANCE = dict.fromkeys(
    "standard_cosine whitened_cosine keywords title_share record_share like_the_nearest gathered_share gathered_pairs "
    "best_sentence best_share".split(),
    0.5,
)
_WITHOUT_MOVE = 0.4  # Each question is also asked without its move, with this weight.
_USUAL_ANSWERS = 8  # A question with more counts for less, or a few broad ones would decide.


def example(case: sets.Case, weight: float = 1) -> Example:
    engine, grades = engine_for(case.library), case.grades()
    query = prepare(engine, parse_question(case.query), LabelFilter((case.move,) if case.move else ()))
    found = candidates(engine.catalogue, query, case.works(), 0)
    measures = measure(query, found, statements_of(engine, query, found))
    return Example(measures, np.array([grades.get(row, 0) for row in found.rows.tolist()], np.float32), weight)


def question_examples(case: sets.Case) -> tuple[Example, Example]:
    weight = min(1, (_USUAL_ANSWERS / max(1, len(case.answers))) ** 0.5)
    return example(case, weight), example(replace(case, move=None), weight * _WITHOUT_MOVE)


def fit(questions: Sequence[Example], texts: Sequence[Example]) -> SearchModel:
    questions = [one for one in questions if one.measures.has_terms]
    relevance = fit_order([one.measures.works | nearness(one.measures) for one in texts], texts, RELEVANCE)
    model = SearchModel(*fit_odds(questions, BY_MEANING, BY_WORDS), {}, relevance)
    signals, possible = [], []
    for one in questions:
        odds = model.work_odds(one.measures, model.statement_odds(one.measures))
        signals.append({name: values[odds > NEVER] for name, values in company(one.measures, odds).items()})
        possible.append(replace(one, grades=one.grades[odds > NEVER]))
    return replace(model, by_company=fit_logistic(signals, possible, BY_COMPANY))


def main() -> None:
    parser_for(__doc__).parse_args()
    cases = sets.questions("train") + sets.questions("dev")
    texts = [example(case, 10) for case in sets.facets()] + list(map(example, sets.published("scifact", "train")))
    model = fit([one for case in cases for one in question_examples(case)], texts)
    WEIGHTS.write_text(json.dumps(asdict(model), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
