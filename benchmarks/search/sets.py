"""Reads the searches that have known answers."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common.data import DATA, read_json_lines
from benchmarks.search.libraries import engine_for
from citecue_core.arrays import Mask
from citecue_core.moves.labels import Move

_CASES = Path(__file__).parent / "cases"


@dataclass(frozen=True)
class Case:
    library: str
    query: str
    move: Move | None
    answers: Mapping[str, int]  # Each citekey has a grade.
    unscored: frozenset[str] = frozenset()
    pool: frozenset[str] = frozenset()  # If it has any citekeys, only those are searched.
    kind: str = ""

    def works(self) -> Mask:
        """Marks the works that are scored."""
        works = engine_for(self.library).catalogue.works
        rows = np.arange(len(works))
        return (np.isin(rows, works.rows(self.pool)) | (not self.pool)) & ~np.isin(rows, works.rows(self.unscored))

    def grades(self) -> dict[int, int]:
        """Returns the grade of each answer, by its work's row."""
        works, scored = engine_for(self.library).catalogue.works, self.works()
        rows = ((works.row(key), grade) for key, grade in self.answers.items())
        return {row: grade for row, grade in rows if row is not None and grade and scored[row]}


def questions(split: str) -> list[Case]:
    """Returns our model-labelled review questions."""
    return [
        Case(
            row["library"],
            row["question"],
            Move(row["move"]),
            dict.fromkeys(row["answers"], 1),
            frozenset(row["unsure"]),
            kind=row["kind"],
        )
        for row in _rows(f"questions-{split}")
    ]


def facets() -> Iterator[Case]:
    """Yields our model-labelled searches for papers that are like another in its background, method or result."""
    for row in _rows("facets"):
        catalogue = engine_for(row["library"]).catalogue
        (source,) = catalogue.works.rows([row["source"]])
        abstract = catalogue.abstracts.tagged(catalogue.works[source].best)
        for move, facet in row["facets"].items():
            text = " ".join(abstract[number].text for number in facet["sentences"])
            yield Case(row["library"], text, Move(move), facet["grades"], pool=frozenset(row["pool"]))


def published(name: str, split: str) -> list[Case]:
    """Returns the queries of `scifact` or `csfcube`."""
    return [
        Case(
            name,
            row["query"],
            row["move"] and Move(row["move"]),
            row["relevant"],
            frozenset(filter(None, [row.get("source")])),
            frozenset(row.get("judged", ())),
        )
        for row in read_json_lines(DATA / "search" / name / "queries.jsonl.gz")
        if row["split"] == split
    ]


def _rows(name: str) -> list[dict[str, Any]]:
    return list(map(json.loads, (_CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()))
