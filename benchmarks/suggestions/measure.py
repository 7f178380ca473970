"""Measures the ranking on a writing set: each citation is taken out, and the works that it cited should come first.

python -m benchmarks.suggestions.measure acl [--encoder multilingual] [--combiner FILE]

The shipped weights are used unless --combiner names others. A set that they were trained on needs the left-out weights.
"""

from pathlib import Path

import numpy as np

from benchmarks.common import writing
from benchmarks.common.data import parser_for, report
from benchmarks.common.encoder import CachedEncoder
from benchmarks.common.metrics import ranking_figures
from benchmarks.common.workspace import temporary_workspace
from citecue.ranking.combiner import Combiner
from citecue.ranking.query import make_query
from citecue.ranking.rank import rank
from citecue_core.models.hub import BUILT_IN, ENGLISH


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("set")
    parser.add_argument("--encoder", choices=BUILT_IN, default=ENGLISH)
    parser.add_argument("--combiner", type=Path, metavar="FILE")
    arguments = parser.parse_args()

    encoder, writing_set = CachedEncoder(arguments.encoder), writing.load(arguments.set, split="test")
    combiner = Combiner.load(arguments.combiner) if arguments.combiner else Combiner.shipped(encoder.info.identity)
    questions, rankings, unfit = list(writing_set.questions("drafting")), [], 0
    with temporary_workspace(encoder) as workspace:
        workspace.lay_out(writing_set)
        catalogue = workspace.catalogue(writing_set.earlier_papers)
        for question in questions:
            query = make_query(catalogue, question.context(), encoder.queries)
            ranking = rank(catalogue, query, combiner, np.ones(len(catalogue.works), bool), limit=10)
            unfit += ranking.nothing_fits
            right = np.isin([work.row for work in ranking.works], catalogue.works.rows(question.answers))
            rankings.append((right, len(question.answers)))

    first_time = [ranking for ranking, question in zip(rankings, questions, strict=True) if question.first_time]
    for name, some in (("all", rankings), ("first_time", first_time)):
        figures = ranking_figures(some)
        report(set=arguments.set, citations=name, count=len(some), recall10=figures["recall10"], mrr10=figures["mrr10"])
    report(set=arguments.set, nothing_fits=round(unfit / len(questions), 3))


if __name__ == "__main__":
    main()
