"""Measures the processor time that a review table of five questions takes, asked for as the web page does.

python -m benchmarks.performance.measure_review_table HOME [--papers 200]

HOME is an indexed home. The table has its papers with the most text, and is deleted afterwards.
"""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

from benchmarks.common.data import parser_for, report
from citecue.api import replies, requests, routes
from citecue.engine import Engine, load_engine
from citecue.features.routes import answer
from citecue_core.home import Home

_QUESTIONS = ("sample size", "data set", "main result", "limitations", "How was it evaluated?")
_ROUND_SECONDS = 2


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--papers", type=int, default=200)
    arguments = parser.parse_args()
    engine = load_engine(Home(arguments.home))
    works, passages = engine.catalogue.works, engine.catalogue.passages
    rows = sorted(range(len(works)), key=lambda row: (-len(passages.of_work(row)), -works[row].best.abstract_length))
    items = tuple(works[row].best.id for row in rows[: arguments.papers])
    review = answer(routes.CREATE_REVIEW, engine, requests.CreateReviewRequest(items=items, questions=_QUESTIONS)).id
    try:
        report(papers=len(items), full_texts=sum(map(passages.has_any, rows[: arguments.papers])))
        _measure(engine, review)
    finally:
        answer(routes.DELETE_REVIEW, engine, requests.DeleteReviewRequest(review=review))


def _measure(engine: Engine, review: str) -> None:
    def read(seconds: float, engine: Engine = engine) -> replies.WholeReview:
        return answer(routes.REVIEW, engine, requests.ReviewRequest(review=review, seconds=seconds))

    def fill() -> None:
        while read(_ROUND_SECONDS).pending:
            pass

    report(rows_s=_seconds(lambda: read(0)), first_cells_s=_seconds(lambda: read(1e-9)), rest_s=_seconds(fill))
    restarted = load_engine(engine.home, previous=engine)
    export = requests.ExportReviewRequest(review=review, format="xlsx")
    report(
        again_s=_seconds(lambda: read(0)),
        after_restart_s=_seconds(lambda: read(0, restarted)),
        xlsx_s=_seconds(lambda: answer(routes.EXPORT_REVIEW, engine, export)),
    )

    # Waiting takes no processor time, so this part goes by the clock.
    titles = cycle(work.best.title for work in engine.catalogue.works)

    def suggest() -> float:
        request = requests.SuggestRequest(before=next(titles))
        return _seconds(lambda: answer(routes.SUGGEST, engine, request), time.perf_counter)

    alone = [suggest() for _ in range(15)]
    answer(routes.CHANGE_REVIEW, engine, requests.ChangeReviewRequest(review=review, questions=("method", "aim")))
    with ThreadPoolExecutor(1) as pool:
        filling, beside = pool.submit(fill), [suggest()]
        while not filling.done():
            beside.append(suggest())
        filling.result()
    report(suggest_alone_s=statistics.median(alone), suggest_meanwhile_s=statistics.median(beside), count=len(beside))


def _seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    started = clock()
    work()
    return round(clock() - started, 2)


if __name__ == "__main__":
    main()
