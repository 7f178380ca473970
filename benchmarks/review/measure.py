"""Measures how many cells hold the answer, or rightly say "not found".

    python -m benchmarks.review.measure --split dev [--show] HOME [HOME ...]

Each HOME has a set indexed, and is in a folder that is named for that set, as in pdf-library/home. The times are the
processor's, and leave out what is done once for each question.
"""

import time
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.common.data import parser_for, report
from benchmarks.review.sets import Case, papers
from citecue.answers import CellAnswer, answers
from citecue.answers.asked import understood


def outcome(case: Case, cell: CellAnswer) -> str:
    if not cell.is_found:
        return "missed" if case.answers else "rightly_empty"
    first = cell.candidates[0]
    return "answered" if case.is_answered_by(first.text, first.source.text) else "wrong"


def show(case: Case, cell: CellAnswer) -> None:
    print(f"{case.item}, {case.question}: {outcome(case, cell)}. Wanted: {case.answers}")
    for first in cell.candidates[:1]:
        start, end = first.span or (0, 0)
        print(f"    {first.text[:start]}«{first.text[start:end]}»{first.text[end:]}")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--split", choices=("train", "dev", "test"), required=True)
    parser.add_argument("--show", action="store_true", help="prints the cells that are not right")
    parser.add_argument("homes", type=Path, nargs="+")
    arguments = parser.parse_args()

    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for engine, row, cases in papers(arguments.split, arguments.homes):
        kinds = [understood(engine, case.question).kind for case in cases]
        extent = "full texts" if engine.catalogue.passages.has_any(row) else "abstracts"
        started = time.process_time()
        cells = answers(engine, row, [case.question for case in cases])
        microseconds = round(1e6 * (time.process_time() - started) / len(cases))
        for case, kind, cell in zip(cases, kinds, cells, strict=True):
            offered = any(case.is_answered_by(one.text, one.source.text) for one in cell.candidates)
            for group in ("all", extent, "known kinds" if kind else "other questions"):
                counts[group].update({outcome(case, cell): 1, "cells": 1, "microseconds": microseconds})
                counts[group].update(answerable=int(bool(case.answers)), offered=int(offered))
            if arguments.show and outcome(case, cell) in ("missed", "wrong"):
                show(case, cell)
    for group, own in sorted(counts.items()):
        report(
            group=group,
            right=round((own["answered"] + own["rightly_empty"]) / own["cells"], 3),
            **{name: own[name] for name in ("cells", "answered", "rightly_empty", "wrong", "missed")},
            among_candidates=round(own["offered"] / own["answerable"], 3),
            ms_per_cell=round(own["microseconds"] / own["cells"] / 1000, 1),
        )


if __name__ == "__main__":
    main()
