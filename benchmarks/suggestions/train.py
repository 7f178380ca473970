"""Trains the combiner of one encoder on the open writing sets.

    python -m benchmarks.suggestions.train english [--left-out DIR]

With --left-out it also writes, for each manuscript and whole library, weights that never saw it, and prints their
figures. Train `english` first.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.common import writing
from benchmarks.common.data import parser_for, report
from benchmarks.common.encoder import CachedEncoder
from benchmarks.common.metrics import calibration_error, ranking_figures
from benchmarks.suggestions.confidence import calibration_weights, fit_weights
from benchmarks.suggestions.examples import ENGLISH_ELSEWHERE, Example, Examples, examples_of
from benchmarks.suggestions.network import ranking_weights
from citecue.ranking.combiner import WEIGHTS, Combiner
from citecue.ranking.signals.absolute import FOR_FIT
from citecue_core.arrays import Floats, Mask
from citecue_core.models.hub import BUILT_IN, ENGLISH, MULTILINGUAL, built_in_identity

_TRAINED_ON = {
    ENGLISH: (*writing.OPEN_MANUSCRIPTS, *writing.OPEN_LIBRARIES, *writing.CORPORA),
    MULTILINGUAL: (*writing.OPEN_MANUSCRIPTS, *writing.OPEN_OTHER_LANGUAGES),
}
_MEASURED_ON = {
    ENGLISH: (*writing.ENGLISH_MANUSCRIPTS, *writing.ENGLISH_LIBRARIES),
    MULTILINGUAL: writing.OTHER_LANGUAGES,
}


def train(encoder: str, sets: dict[str, Examples], borrowed: dict[str, Examples]) -> Combiner:
    """Returns a combiner. The `borrowed` sets were read by the English encoder, and teach only the ranking."""
    signals = list(next(iter(sets.values())).own[0].candidates.signals)
    weights = ranking_weights(borrowed | sets, signals)
    combiner = Combiner(built_in_identity(encoder), signals, list(FOR_FIT), weights)
    english = Combiner.shipped(built_in_identity(ENGLISH)) if borrowed else None
    return replace(
        combiner, weights=weights | calibration_weights(sets, combiner) | fit_weights(sets, combiner, english)
    )


def top_suggestions(combiner: Combiner, examples: Examples) -> tuple[Floats, Mask]:
    """Returns the confidence of each question's top suggestion, and whether that suggestion is right."""
    confidences, right = [], []
    for example in examples.drafting:
        absolute, order = example.candidates.absolute_signals, example.order(combiner)
        scores, fit = combiner.scores(example.candidates.signals), combiner.fit_probability(absolute, order)
        confidences.append(combiner.confidences(scores, absolute, order, fit)[order[0]])
        right.append(example.right[order[0]])
    return np.array(confidences), np.array(right)


def nothing_fits(combiner: Combiner, examples: list[Example]) -> float:
    fits = [combiner.fit_probability(e.candidates.absolute_signals, e.order(combiner)) for e in examples]
    return round(float(np.mean(np.array(fits) < 0.5)), 3)


def measure(combiner: Combiner, examples: Examples) -> dict[str, float]:
    drafting = examples.drafting
    rankings = [(example.right[example.order(combiner)], example.answers) for example in drafting]
    overall = ranking_figures(rankings)
    first_time = ranking_figures(r for r, example in zip(rankings, drafting, strict=True) if example.first_time)

    confidence, right = top_suggestions(combiner, examples)
    figures = {
        **{name: overall[name] for name in ("recall10", "mrr10")},
        **{f"first_time_{name}": first_time[name] for name in ("recall10", "mrr10")},
        "top_confidence": confidence.mean(),
        "top_right": right.mean(),
        "calibration_error": calibration_error(confidence, right),
        "nothing_fits_own": nothing_fits(combiner, drafting),
        "nothing_fits_other_field": nothing_fits(combiner, next(iter(examples.other_fields.values()))),
        "small_own": nothing_fits(combiner, examples.small_library),
        "small_other_field": nothing_fits(combiner, examples.small_other_field),
    }
    return {name: round(float(value), 3) for name, value in figures.items()}


def _measure_left_out(
    encoder: str, shipped: Combiner, sets: dict[str, Examples], borrowed: dict[str, Examples], folder: Path
) -> None:
    tops = []
    for name in _MEASURED_ON[encoder]:
        others = {other: examples for other, examples in sets.items() if other != name}
        combiner = train(encoder, others, borrowed) if name in sets else shipped
        combiner.save(folder / f"{name}.safetensors")
        examples = sets.get(name) or examples_of(name, CachedEncoder(encoder))
        tops.append(top_suggestions(combiner, examples))
        report(set=name, **measure(combiner, examples))
        if elsewhere := name in writing.OTHER_LANGUAGES and sets[ENGLISH_ELSEWHERE].other_fields[name]:
            report(set=name, nothing_fits_in_other_library=nothing_fits(combiner, elsewhere))
    confidences, right = map(np.concatenate, zip(*tops, strict=True))
    report(set="all", calibration_error=round(calibration_error(confidences, right), 3))


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("encoder", choices=BUILT_IN)
    parser.add_argument("--left-out", type=Path, metavar="DIR")
    arguments = parser.parse_args()

    encoder = arguments.encoder
    sets = {name: examples_of(name, CachedEncoder(encoder)) for name in _TRAINED_ON[encoder]}
    # The signals are scaled to their library, so they mean much the same whichever encoder gave them.
    borrowed = {name: examples_of(name, CachedEncoder(ENGLISH)) for name in _TRAINED_ON[ENGLISH] if name not in sets}
    shipped = train(encoder, sets, borrowed)
    shipped.save(WEIGHTS / f"{encoder}.safetensors")
    if arguments.left_out:
        _measure_left_out(encoder, shipped, sets, borrowed, arguments.left_out)


if __name__ == "__main__":
    main()
