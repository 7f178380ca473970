"""Measures how well null findings are told from positive ones, on the trials of `support/evidence-inference`.

Each question names an intervention and an outcome, and doctors labelled whether the outcome differed significantly.
The subject is the outcome's words, alone or with the intervention's. The claimed direction is never used.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from benchmarks.common.data import DATA, parser_for, read_json_lines, report
from benchmarks.common.metrics import calibration_error
from citecue.claims.claim import nearest_sentences
from citecue.questions.nulls import may_be_null, null_chance
from citecue_core.arrays import Mask
from citecue_core.text.words import terms

_NULL = "no significant difference"
_NEAREST = 3


@dataclass(frozen=True)
class Trial:
    arms: str  # These words name the intervention and what it was compared with.
    outcome: str
    sentences: list[str]
    evidence: list[str]
    is_null: bool


def trials(split: str) -> list[Trial]:
    """Returns each question once. The set has a true and a false claim for it, which differ only in direction."""
    found = []
    for row in read_json_lines(DATA / "support" / "evidence-inference" / f"{split}.jsonl.gz"):
        if row["label"] == "supports":
            direction = f" made {_NULL} to " if row["claimed"] == _NULL else f" {row['claimed']} "
            arms, outcome = row["claim"].removeprefix("Compared with ").split(direction, 1)
            evidence = [row["sentences"][place] for place in row["evidence"]]
            found.append(Trial(arms, outcome, row["sentences"], evidence, row["source_label"] == _NULL))
    return found


def labelled(trial: Trial, subject: str) -> list[str]:
    return trial.evidence


def nearest(trial: Trial, subject: str, count: int = 1) -> list[str]:
    return [trial.sentences[place] for place, _ in nearest_sentences(subject, trial.sentences, count)]


def three_nearest(trial: Trial, subject: str) -> list[str]:
    return nearest(trial, subject, _NEAREST)


def figures(asked: list[Trial], pick: Callable[[Trial, str], list[str]], with_arms: bool) -> dict[str, float]:
    subjects = [f"{trial.arms} {trial.outcome}" if with_arms else trial.outcome for trial in asked]
    chances = np.array(
        [
            max(null_chance(sentence, terms(subject)) for sentence in pick(trial, subject))
            for trial, subject in zip(asked, subjects, strict=True)
        ]
    )
    truth, called = np.array([trial.is_null for trial in asked]), chances >= 0.5
    return {
        "null_f1": _f1(called, truth),
        "positive_f1": _f1(~called, ~truth),
        "null_precision": round(100 * float(truth[called].mean()), 1),
        "null_recall": round(100 * float(called[truth].mean()), 1),
        "calibration_error": round(calibration_error(chances, truth), 3),
    }


def _f1(called: Mask, truth: Mask) -> float:
    return round(200 * float((called & truth).sum() / (called.sum() + truth.sum())), 1)


def _microseconds(sentences: list[str]) -> int:
    start = time.process_time()
    for sentence in sentences:
        null_chance(sentence)
    return round(1e6 * (time.process_time() - start) / len(sentences))


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--split", choices=("train", "dev", "test"), default="dev")
    asked = trials(parser.parse_args().split)
    sentences = {sentence for trial in asked for sentence in trial.sentences}
    cued = set(filter(may_be_null, sentences))
    report(questions=len(asked), null=sum(trial.is_null for trial in asked), sentences=len(sentences), cued=len(cued))
    report(microseconds_without_cue=_microseconds([*sentences - cued]), microseconds_with_cue=_microseconds([*cued]))
    for pick in (labelled, nearest, three_nearest):
        for with_arms in (False, True):
            subject = "outcome and arms" if with_arms else "outcome"
            report(sentences=pick.__name__, subject=subject, **figures(asked, pick, with_arms))


if __name__ == "__main__":
    main()
