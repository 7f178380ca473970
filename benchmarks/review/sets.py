"""Reads the model-labelled cells, and finds their papers in indexed libraries.

Weights are fitted on `train`, and `dev` was studied while the patterns were written. `test` is only scored.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from citecue.engine import Engine, load_engine
from citecue_core.home import Home
from citecue_core.text.words import fold

CASES = Path(__file__).parent / "cases"


@dataclass(frozen=True)
class Case:
    library: str
    item: str  # It is the paper's id in library.json.
    question: str
    answers: list[str]  # A right sentence holds one of these. With none, the cell should say "not found".

    def is_answered_by(self, *wordings: str) -> bool:
        return any(_letters(answer) in _letters(text) for answer in self.answers for text in wordings)


def papers(split: str, homes: Sequence[Path]) -> Iterator[tuple[Engine, int, list[Case]]]:
    """Yields each paper's engine and row, with its cases. A home's folder must be in one that is named for its set."""
    lines = (line for path in sorted(CASES.glob(f"cells-{split}*.jsonl")) for line in path.read_bytes().splitlines())
    cases = sorted((Case(**json.loads(line)) for line in lines), key=lambda case: (case.library, case.item))
    by_name = {home.resolve().parent.name: home for home in homes}
    if missing := {case.library for case in cases} - set(by_name):
        raise SystemExit(f"Give a home for each of these sets too: {', '.join(sorted(missing))}.")
    for library, own in groupby(cases, lambda case: case.library):
        engine = load_engine(Home(by_name[library]))
        works = engine.catalogue.works
        rows = {item.key.partition("#")[0]: row for row, work in enumerate(works) for item in work.records}
        for item, asked in groupby(own, lambda case: case.item):
            yield engine, rows[item], list(asked)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
