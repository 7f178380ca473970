"""Scores the search.

    python -m benchmarks.search.measure questions --split test
    python -m benchmarks.search.measure scifact --split test
    python -m benchmarks.search.measure csfcube --split test

Each search is asked with its move and without. Papers whose label is unsure are left out of the reply before it is
scored.
"""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from benchmarks.common.data import parser_for, report
from benchmarks.search import sets
from benchmarks.search.libraries import engine_for
from citecue.api import requests
from citecue.features.search.search import search

_DEPTH = 10
_POOL_PER_RANK = 5  # CSFCube scores a fifth of the judged papers.
_ENOUGH_PAPERS = 200


def ranked(case: sets.Case, limit: int) -> list[tuple[int, bool]]:
    """Returns the grade of each scored paper that the search lists, and whether it is a match."""
    engine, grades, scored = engine_for(case.library), case.grades(), case.works()
    works = engine.catalogue.works
    pool = frozenset(works[row].best.id for row in np.flatnonzero(scored).tolist()) if case.pool else frozenset()
    moves = (case.move,) if case.move else ()
    request = requests.SearchRequest(query=case.query, moves=moves, limit=limit, filter=requests.Filter(items=pool))
    found = [(works.rows([paper.id or ""])[0], paper.close) for paper in search(engine, request).results]
    return [(grades.get(row, 0), is_match) for row, is_match in found if scored[row]]


def question_figures(cases: Sequence[sets.Case]) -> dict[str, float]:
    """Returns means over the questions, and the precision and recall of all their matches taken together."""
    means: dict[str, list[float]] = {"leading": [], "precision": [], "recall": [], "no_match_if_no_answer": []}
    leading, precisions, recalls, silent = means.values()
    totals = np.zeros(3)
    for case in cases:
        found, answers = ranked(case, _ENOUGH_PAPERS), len(case.grades())
        matches = [grade for grade, is_match in found if is_match]
        totals += sum(matches), len(matches), answers
        if not answers:
            silent.append(not matches)
            continue
        leading.append(sum(grade for grade, _ in found[:answers]) / answers)
        recalls.append(sum(matches) / answers)
        precisions += [fmean(matches)] if matches else []
    pooled = {"pooled_precision": totals[0] / max(1, totals[1]), "pooled_recall": totals[0] / max(1, totals[2])}
    figures = {name: fmean(values) for name, values in means.items() if values} | pooled
    return {"questions": len(cases)} | {name: round(value, 3) for name, value in figures.items()}


def ndcg(case: sets.Case) -> float:
    depth = int(case.works().sum()) // _POOL_PER_RANK if case.pool else _DEPTH

    def gain(grades: Sequence[int]) -> float:
        return float(sum(grade / np.log2(rank + 1) for rank, grade in enumerate(grades[:depth], 1)))

    return gain([grade for grade, _ in ranked(case, depth)]) / gain(sorted(case.grades().values(), reverse=True))


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("set", choices=["questions", "scifact", "csfcube"])
    parser.add_argument("--split", choices=["train", "dev", "test"], required=True)
    arguments = parser.parse_args()
    is_ours = arguments.set == "questions"
    cases = sets.questions(arguments.split) if is_ours else sets.published(arguments.set, arguments.split)
    groups = {"all": cases}
    for case in cases:
        if name := case.kind or case.move:
            groups.setdefault(name, []).append(case)
    for name, own in groups.items():
        for with_move in (True, False) if any(case.move for case in own) else (False,):
            asked = own if with_move else [replace(case, move=None) for case in own]
            figures = question_figures(asked) if is_ours else {"ndcg": round(fmean(map(ndcg, asked)), 3)}
            report(group=name, with_move=with_move, **figures)


if __name__ == "__main__":
    main()
