"""Fits the weights that choose a cell's sentence, and writes them to answers/weights.toml.

    python -m benchmarks.review.train HOME [HOME ...]

The homes are as for `measure`. Each sort of question has the shared weights, and a small change of its own to them.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from benchmarks.common.data import parser_for, report
from benchmarks.review.sets import papers
from citecue.answers.asked import SORTS, understood
from citecue.answers.matching import Match
from citecue.answers.paper import read_paper
from citecue.answers.scoring import MERITS, WEIGHTS_FILE, contenders
from citecue_core.arrays import Floats, Mask

_SHARED_DECAY, _OWN_DECAY = 0.05, 0.4
_BIAS_DECAY_SHARE = 0.02
# The cases are few, so each weight keeps the sign that it must have.
_FALLING = {
    "absent_words",
    "cited_background",
    "follows_others",
    "is_guess",
    "refers_back",
    "is_aside",
    "is_signpost",
    "is_supposed",
}
_RISING = {*Match._fields, "first_move", "moves", "section", "is_own", "is_done"} - _FALLING


class Example(NamedTuple):
    sort: int
    merits: Floats  # The first row is of zeros, and stands for "not found".
    right: Mask


def examples(homes: Sequence[Path]) -> Iterator[Example]:
    for engine, row, cases in papers("train", homes):
        paper = read_paper(engine, row)
        for case in cases:
            asked = understood(engine, case.question)
            able = [one for one in contenders(paper, asked) if one.could_answer]
            right = [not case.answers, *(case.is_answered_by(one.sentence.text, one.sentence.written) for one in able)]
            merits = np.array([np.zeros(len(MERITS), np.float32), *(one.merits for one in able)])
            yield Example(SORTS.index(asked.sort), merits, np.array(right))


def fit(solvable: Sequence[Example]) -> Floats:
    """Returns a row of weights for each sort."""
    decay = np.outer(
        [_SHARED_DECAY] + [_OWN_DECAY] * len(SORTS), np.where(np.equal(MERITS, "bias"), _BIAS_DECAY_SHARE, 1)
    )

    def loss_and_slope(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(decay.shape)
        loss, slope = float((decay * weights**2).sum()), 2 * decay * weights
        for sort, merits, right in solvable:
            shares = softmax(merits @ (weights[0] + weights[1 + sort]))
            loss -= np.log(shares[right].sum())
            slope[[0, 1 + sort]] += (shares - shares * right / shares[right].sum()) @ merits
        return loss, slope.ravel()

    bounds = [(0 if name in _RISING else None, 0 if name in _FALLING else None) for name in MERITS] * len(decay)
    weights = minimize(loss_and_slope, np.zeros(decay.size), jac=True, bounds=bounds, tol=1e-6).x.reshape(decay.shape)
    return np.asarray(weights[0] + weights[1:])


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("homes", type=Path, nargs="+")
    found = list(examples(parser.parse_args().homes))
    solvable = [example for example in found if example.right.any()]
    report(cells=len(found), solvable=len(solvable))
    rows = (f"{name} = {(own.round(2) + 0).tolist()}\n" for name, own in zip(MERITS, fit(solvable).T, strict=True))
    heading = f"# `benchmarks.review.train` writes this. The columns are the sorts of question: {', '.join(SORTS)}.\n"
    WEIGHTS_FILE.write_text(heading + "".join(rows), "utf-8")


if __name__ == "__main__":
    main()
