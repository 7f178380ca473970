"""Measures the verdict as it is shipped.

python -m benchmarks.support.measure scifact --split test
python -m benchmarks.support.measure citation-integrity    # accurate citations of train and dev, with full texts
python -m benchmarks.support.measure pdf-library --home DIR    # a home in which that library is indexed
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.common.data import parser_for, report
from benchmarks.common.metrics import calibration_error
from benchmarks.support.model import cached_logits
from benchmarks.support.sets import Example, abstracts, accurate_citations, library_claims
from citecue.api.replies import Verdict
from citecue.claims.verdict import Judge, Judgement
from citecue.engine import load_engine
from citecue_core.home import Home

_CITATIONS = 220


def figures(examples: Sequence[Example], judgements: Sequence[Judgement]) -> dict[str, object]:
    """Returns the accuracy, the verdicts given for each label, and how often a verdict quotes known evidence."""
    both = list(zip(examples, judgements, strict=True))
    counts = Counter((example.label, judgement.verdict) for example, judgement in both)
    found: dict[str, object] = {
        "cases": len(both),
        "accuracy": round(sum(counts[verdict, verdict] for verdict in Verdict) / len(both), 3),
    }
    for label in (label for label in Verdict if any(example.label == label for example in examples)):
        found[f"labelled {label}"] = {verdict.value: counts[label, verdict] for verdict in Verdict}
    if quoted := [own.sentence in one.evidence for one, own in both if one.evidence and own.verdict == one.label]:
        found["quotes the evidence"] = round(sum(quoted) / len(quoted), 3)
    if len({example.label for example in examples}) == len(Verdict):
        support = np.array([judgement.support for judgement in judgements], np.float32)
        is_supported = np.array([example.label == Verdict.SUPPORTS for example in examples])
        found["calibration error of support"] = round(calibration_error(support, is_supported), 3)
    return found


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("set", choices=["scifact", "citation-integrity", "pdf-library"])
    parser.add_argument("--split", choices=["dev", "test"], default="dev")
    parser.add_argument("--home", type=Path)
    arguments = parser.parse_args()
    if arguments.set == "scifact":
        sets = {arguments.set: abstracts(arguments.set, arguments.split)}
    elif arguments.set == "citation-integrity":
        splits = ("train", "dev") if arguments.split == "dev" else ("test",)
        sets = {arguments.set: accurate_citations(_CITATIONS, *splits)}
    elif arguments.home:
        sets = library_claims(load_engine(Home(arguments.home)), arguments.split)
    else:
        parser.error("pdf-library needs --home")
    judge = Judge(lambda: cached_logits)
    for name, examples in sets.items():
        report(set=name, **figures(examples, judge.many([example.case for example in examples])))


if __name__ == "__main__":
    main()
