"""Decides whether a paper's nearest sentences support a claim, contradict it, or are only on its topic."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from citecue.api.replies import Verdict
from citecue.catalogue.cache import BatchCache
from citecue_core.arrays import Floats, softmax
from citecue_core.errors import ModelError
from citecue_core.models.entailment import Entailment, Pair
from citecue_core.text.language import is_other_than_english

SENTENCES = 3  # The judge reads no more of a paper than this.
_CACHED_PAIRS = 8192


class Case(NamedTuple):
    claim: str
    title: str
    sentences: Sequence[str]  # They are the paper's nearest to the claim, best first.


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict = Verdict.ON_TOPIC
    sentence: int = 0  # It is the position of the sentence that decides.
    support: float = 0.0  # It and the next are probabilities, and are both 0 if the model did not read the case.
    contradiction: float = 0.0


class Judge:
    """Loads the entailment model when it is first needed, and remembers what that said of recent pairs."""

    def __init__(self, load: Callable[[], Entailment]) -> None:
        self._model = cache(load)
        self._logits: BatchCache[Pair, Floats] = BatchCache(_CACHED_PAIRS)

    def __call__(self, claim: str, title: str, sentences: Sequence[str]) -> Judgement:
        return self.many([Case(claim, title, sentences)])[0]

    def through(self, read: Callable[[Sequence[Pair], Entailment], Floats]) -> "Judge":
        """Returns a judge that asks `read` for its logits, and gives it the model for those that it lacks."""
        return Judge(lambda: lambda pairs: read(pairs, lambda new: self._model()(new)))

    def many(self, cases: Sequence[Case]) -> list[Judgement]:
        """Judges the cases on all cores. Threads take turns, so a long job should give a few cases at a time."""
        pairs = [
            [(sentence, claim) for sentence in sentences[:SENTENCES]]
            if not any(map(is_other_than_english, (claim, *sentences[:1])))
            else []
            for claim, _, sentences in cases
        ]
        try:
            logits = self._logits.get(
                (pair for own in pairs for pair in own), lambda new: zip(new, self._model()(new), strict=True)
            )
        except ModelError:
            return [Judgement()] * len(cases)
        return [_decide(np.array([logits[pair] for pair in own])) if own else Judgement() for own in pairs]


def _decide(logits: Floats) -> Judgement:
    support, _, contradiction = softmax(logits).T
    verdict, scores = Verdict.ON_TOPIC, support
    if support.max() > 0.6:
        verdict = Verdict.SUPPORTS
    elif contradiction.max() > 0.95:
        verdict, scores = Verdict.CONTRADICTS, contradiction
    return Judgement(verdict, int(scores.argmax()), float(support.max()), float(contradiction.max()))
