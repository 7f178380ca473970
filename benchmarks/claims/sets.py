"""Reads the claims that were written for `pdf-library`. The cases are model-labelled.

Each set has a `dev` half to tune on, and a `test` half that is only scored. The `train` claims are shorter and looser,
and their proofs are only approximate. They serve to fit weights.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

CASES = Path(__file__).parent / "cases"


@dataclass(frozen=True)
class Paraphrase:
    """Holds a claim that one paper makes in other words. `paper` is its id in library.json.

    `before` is empty, or is the draft's preceding sentence, which cites another paper as `[@id]`.
    `proofs` has a few words from each sentence that supports the claim, which no other sentence of the paper has.
    """

    id: str
    before: str
    claim: str
    paper: str
    has_figure: bool
    proofs: tuple[str, ...]

    def is_proved_by(self, quote_text: str) -> bool:
        """Tells whether a quote from the case's paper holds a sentence that supports the claim."""
        quote = _letters_and_digits(quote_text)
        return any(_letters_and_digits(proof) in quote for proof in self.proofs)


@dataclass(frozen=True)
class AbsentClaim:
    """Holds a claim that no paper of the library makes as its own.

    It names an author, a method or a data set that the library lacks, or comes from a near topic or a far one.
    """

    id: str
    claim: str
    kind: Literal["author", "method", "dataset", "near", "far"]


def paraphrases(half: str) -> list[Paraphrase]:
    """Returns the paraphrased claims of the `dev` or the `test` half."""
    return [Paraphrase(proofs=tuple(row.pop("proofs")), **row) for row in _rows("paraphrases", half)]


def absent_claims(half: str) -> list[AbsentClaim]:
    """Returns the claims of the `dev` or the `test` half whose source the library lacks."""
    return [AbsentClaim(**row) for row in _rows("absent", half)]


def _rows(name: str, half: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (CASES / f"{name}-{half}.jsonl").read_bytes().splitlines()]


def _letters_and_digits(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
