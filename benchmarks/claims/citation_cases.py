"""Reads the cases for `citecue check` on the PDF library: cited sentences, half of them with one planted error.

The cases are model-labelled: a model wrote each sentence and its label from the papers, without running the check.
Tune on the `dev` half only, and keep the `test` half for the final score.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Half = Literal["dev", "test"]
PlantedError = Literal["wrong-number", "reversed", "wrong-author", "wrong-year", "second-hand", "better-source"]

_CASES = Path(__file__).parent / "cases"


@dataclass(frozen=True)
class CitationCase:
    """One sentence in Pandoc Markdown. Of its citations only `key` is judged, and `error` is None if that is correct.

    For an error, `right` is the paper's own figure, direction, first author or year, or else the work to cite instead:
    its key if the library has it, and otherwise its first author and year.
    """

    id: str
    text: str
    key: str
    error: PlantedError | None
    right: str | None


def citation_cases(half: Half) -> list[CitationCase]:
    lines = (_CASES / f"citations-{half}.jsonl").read_text(encoding="utf-8").splitlines()
    return [CitationCase(**json.loads(line)) for line in lines]
