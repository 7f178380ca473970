"""Fits the weights of the quick second look, and prints them for the files that hold them.

    python -m benchmarks.claims.train HOME [SET_HOME ...]

HOME is a home in which `pdf-library` is indexed without the works of its no-open-licence folder. Each SET_HOME is a
home with an open writing set, in a folder that is named for the set. Each model sees the others as they ship, so run it
again after a large change, or a new combiner.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, softmax

from benchmarks.claims.examples import Example, Kind, draft_questions, evidence_examples, example_of, library_questions
from benchmarks.common import writing
from benchmarks.common.data import parser_for, report
from benchmarks.common.encoder import CachedEncoder
from citecue.catalogue.catalogue import Catalogue
from citecue.claims.statement import Merits
from citecue.ranking.combiner import Combiner
from citecue.ranking.look.fitness import Fitness
from citecue.ranking.look.quick import Clarity
from citecue.ranking.look.stand_in import Doubts
from citecue_core.arrays import Floats, Mask
from citecue_core.home import Home
from citecue_core.models.hub import ENGLISH
from citecue_core.store.index import open_index

Bound = tuple[float | None, float | None]

_NOT_OPEN = "no-open-licence"
_DECAY = 0.03
_CITATION_WEIGHT = 4  # Real drafts must not lose, and the claims outnumber them.
_ABSENT_WEIGHT = 3
_RISES, _FALLS, _FREE = (0, None), (None, 0), (None, None)
# Every made-up claim is a whole sentence, not about its writer, and asked of full texts, which a fit would overrate.
_WHOLE, _OF_WRITER, _SHALLOW = (0, 2.5), (-2.5, 0), (-6, -6)
# Few of the claims turn on these, so each has a least weight.
_SELDOM_SEEN: dict[str, Bound] = {
    "figures": (2.5, None),
    "agrees": (1, None),
    "is_quoted": (6, None),
    "lacks_name": (1, None),
    "second_hand": (None, -2),
    "is_borrowed": (None, -1),
}


def fit_evidence(examples: Sequence[tuple[Floats, Mask]]) -> Floats:
    proved = [example for example in examples if example[1].any()]
    merits, right = (_padded(part) for part in zip(*proved, strict=True))
    absent = _padded([np.zeros(len(own), np.float32) for own, _ in proved], -np.inf)

    def loss(weights: Floats) -> float:
        return float(-np.log((softmax(merits @ weights + absent, axis=1) * right).sum(axis=1)).sum())

    return _minimised(loss, [_SELDOM_SEEN.get(name, _FREE) for name in Merits._fields])


def fit_ranking(examples: Sequence[Example]) -> tuple[Floats, float, Floats]:
    """Returns the weights of the fitness and of the first ranking, fitted on claims, and those of the clarity."""
    examples = [example for example in examples if example.right.any()]
    fitness, right, depths, logs = (
        _padded([getattr(one, name) for one in examples]) for name in ("fitness", "right", "depths", "log_shares")
    )
    leads = _padded([one.head_starts for one in examples], -np.inf)
    is_claim = np.array([one.kind == Kind.CLAIM for one in examples])

    def reading(weights: Floats) -> Floats:
        return np.asarray(softmax(fitness @ weights[:-1] + weights[-1] * logs + leads, axis=1))

    bounds = [_SELDOM_SEEN.get(name, _RISES) for name in (*Fitness._fields, "first ranking")]
    weights = _minimised(lambda own: float(-np.log((reading(own) * right).sum(axis=1))[is_claim].sum()), bounds)

    by_reading, shares = reading(weights), np.exp(logs) * np.isfinite(leads)
    kinds = [(one.is_whole_sentence, one.is_of_writer, 1) for one in examples]
    clarity = np.column_stack([by_reading.max(axis=1), kinds])
    change = by_reading * (shares * depths).sum(axis=1, keepdims=True) - shares * depths

    def mixed(own: Floats) -> Floats:
        return np.asarray(shares + expit(clarity @ own)[:, None] * change)

    counts = np.where(is_claim, 1, _CITATION_WEIGHT)
    bounds = [_RISES, _WHOLE, _OF_WRITER, _FREE]
    trust = _minimised(lambda own: float(-counts @ np.log((mixed(own) * right).sum(axis=1) + 1e-9)), bounds)
    for group in dict.fromkeys(one.group for one in examples):
        own = np.array([one.group == group for one in examples])
        before, after = (right[own, some[own].argmax(axis=1)].mean().round(3) for some in (shares, mixed(trust)))
        report(group=group, shortlisted=int(own.sum()), first_before=float(before), first_after=float(after))
    return weights[:-1], float(weights[-1]), trust


def fit_doubts(examples: Sequence[Example]) -> Floats:
    doubts = np.array([one.doubts for one in examples if one.doubts], np.float64)
    is_absent = np.array([one.kind == Kind.ABSENT for one in examples if one.doubts])
    signs, counts = np.where(is_absent, -1, 1), np.where(is_absent, _ABSENT_WEIGHT, 1)
    known: dict[str, Bound] = {"is_whole_sentence": _WHOLE, "is_of_writer": _OF_WRITER, "shallow": _SHALLOW}
    known |= dict.fromkeys(("lacking", "unknown", "unknown_subject"), _RISES) | {"figures": _FALLS, "bias": _FREE}
    bounds = [(_SELDOM_SEEN | known).get(name, _FALLS) for name in Doubts._fields]
    weights = _minimised(lambda own: float(counts @ np.logaddexp(0, signs * (doubts @ own))), bounds)
    groups = np.array([one.group for one in examples if one.doubts])
    for group in dict.fromkeys(groups.tolist()):
        doubted = doubts[groups == group] @ weights > 0
        report(group=group, compared=len(doubted), doubted=int(doubted.sum()))
    return weights


def _minimised(loss: Callable[[Floats], float], bounds: Sequence[Bound]) -> Floats:
    found = minimize(lambda own: loss(own) + _DECAY * own @ own, np.zeros(len(bounds)), bounds=bounds, tol=1e-6)
    return np.asarray(found.x.round(2))


def _padded(arrays: Sequence[Floats], value: float = 0) -> Floats:
    padded = np.full((len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), float(value))
    for row, array in zip(padded, arrays, strict=True):
        row[: len(array)] = array
    return padded


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("set_homes", type=Path, nargs="*")
    arguments = parser.parse_args()

    encoder, library = CachedEncoder(ENGLISH), Catalogue.load(Home(arguments.home))
    with open_index(library.home) as index:
        if any(_NOT_OPEN in Path(text.name).parts for text in index.full_texts.stamps()):
            parser.error(f"No weights may be fitted on the PDFs in {_NOT_OPEN}. Index the library without them.")
    combiner = Combiner.shipped(encoder.info.identity)
    assert combiner
    examples = [example_of(library, encoder.queries, combiner, one) for one in library_questions(library)]
    for home in arguments.set_homes:
        catalogue = Catalogue.load(Home(home))
        questions = draft_questions(catalogue, writing.load(home.parent.name, split="test"))
        examples += [example_of(catalogue, encoder.queries, combiner, one) for one in questions]

    fitness, first_ranking, clarity = fit_ranking(examples)
    merits, doubts = fit_evidence(list(evidence_examples(library, encoder.queries))), fit_doubts(examples)
    print(f"claims/statement.py\nWEIGHTS = {Merits(*merits.tolist())}")
    print(f"ranking/look/quick.py\nFITNESS_WEIGHTS = {Fitness(*fitness.tolist())}")
    print(f"FIRST_RANKING_WEIGHT = {first_ranking}\nCLARITY_WEIGHTS = {Clarity(*clarity.tolist())}")
    print(f"ranking/look/stand_in.py\nWEIGHTS = {Doubts(*doubts.tolist())}")


if __name__ == "__main__":
    main()
