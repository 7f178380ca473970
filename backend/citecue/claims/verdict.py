"""Decides whether a paper's nearest sentences support a claim, contradict it, or are only on its topic."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from citecue.api.replies import Verdict
from citecue.catalogue.cache import BatchCache
from citecue.claims.direction import Agreement, agreement, has_direction, plainly_opposes
from citecue.claims.verdict_model import VerdictModel, joint_signals, pooled, probabilities, shipped_verdict_model
from citecue.claims.verdict_signals import SENTENCES, Case, candidates, sentence_signals
from citecue_core.arrays import Floats, softmax
from citecue_core.errors import ModelError
from citecue_core.models.entailment import Entailment, Pair
from citecue_core.text.language import is_other_than_english

__all__ = ["SENTENCES", "Case", "Judge", "Judgement", "second_reading"]

_LEAST_SUPPORT = 0.5
_MOST_DOUBT = 1 / 3  # If a contradiction is likelier than this, nothing is said to support the claim.
_LEAST_ENTAILMENT_WITHOUT_DIRECTION = 0.2  # "We measured X" has all the words of "X rose", and does not prove it.
_LEAST_CONTRADICTION = 0.6
_LEAST_CONTRADICTION_IN_ONE_DIRECTION = 0.7  # The model takes "A raises X" for a denial of "B raises X".
_CLOSE_ODDS = 1  # A sentence whose log odds are this near the best may be quoted in its place.
_SUSPECT = 0.18  # If a contradiction is this likely, the sentences are read again as one text.
_CACHED_PAIRS = 8192


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict = Verdict.ON_TOPIC
    sentence: int = 0  # It is the position of the sentence that decides.
    support: float = 0.0  # It and the next are probabilities, and are both 0 if no sentence could decide.
    contradiction: float = 0.0


@dataclass(frozen=True)
class _FirstReading:
    case: Case
    positions: list[int]
    logits: Floats  # It and the next have a row for each of those sentences.
    odds: Floats
    joined: Pair | None


class Judge:
    """Loads the entailment model when it is first needed, and remembers what that said of recent pairs."""

    def __init__(self, load: Callable[[], Entailment], weights: VerdictModel | None = None) -> None:
        self._model = cache(load)
        self._weights = weights or shipped_verdict_model()
        self._logits: BatchCache[Pair, Floats] = BatchCache(_CACHED_PAIRS)

    def __call__(self, claim: str, title: str, sentences: Sequence[str]) -> Judgement:
        return self.many([Case(claim, title, sentences)])[0]

    def through(self, read: Callable[[Sequence[Pair], Entailment], Floats]) -> "Judge":
        """Returns a judge that asks `read` for its logits, and gives it the model for those that it lacks."""
        return Judge(lambda: lambda pairs: read(pairs, lambda new: self._model()(new)), self._weights)

    def many(self, cases: Sequence[Case]) -> list[Judgement]:
        """Judges the cases on all cores. Threads take turns, so a long job should give a few cases at a time."""
        chosen = [(case, candidates(case)) for case in cases]
        try:
            alone = self._read((case.sentences[at], case.claim) for case, positions in chosen for at in positions)
            readings = [self._weigh(case, positions, alone) if positions else None for case, positions in chosen]
            joined = self._read(reading.joined for reading in readings if reading and reading.joined)
        except ModelError:  # The next sync prepares a damaged model again.
            return [Judgement()] * len(cases)
        return [self._decide(reading, joined) if reading else Judgement() for reading in readings]

    def entailment(self, claim: str, sentences: Sequence[str]) -> dict[str, float]:
        """Returns the log probability that the claim follows from each sentence that the model can read."""
        readable = [] if is_other_than_english(claim) else [one for one in sentences if not is_other_than_english(one)]
        try:
            logits = self._read((sentence, claim) for sentence in readable)
        except ModelError:
            return {}
        return {sentence: float(own[0] - np.logaddexp.reduce(own)) for (sentence, _), own in logits.items()}

    def _read(self, pairs: Iterable[Pair]) -> dict[Pair, Floats]:
        return self._logits.get(pairs, lambda new: zip(new, self._model()(new), strict=True))

    def _weigh(self, case: Case, positions: list[int], logits: dict[Pair, Floats]) -> _FirstReading:
        own = np.array([logits[case.sentences[position], case.claim] for position in positions])
        odds = sentence_signals(case, positions, own) @ self._weights.alone
        return _FirstReading(case, positions, own, odds, second_reading(case, pooled(odds)))

    def _decide(self, reading: _FirstReading, logits: dict[Pair, Floats]) -> Judgement:
        odds, case = pooled(reading.odds), reading.case
        if reading.joined:
            odds = joint_signals(odds, logits[reading.joined]) @ self._weights.together
        support, contradiction = probabilities(odds).tolist()
        for verdict, holds, probability, own in (
            (Verdict.CONTRADICTS, _contradicts, contradiction, reading.odds[:, 1]),
            (Verdict.SUPPORTS, _supports, support * (contradiction <= _MOST_DOUBT), reading.odds[:, 0]),
        ):
            for row in np.argsort(-own):
                position, is_close = reading.positions[row], own[row] >= own.max() - _CLOSE_ODDS
                if is_close and holds(case.claim, case.sentences[position], reading.logits[row], probability):
                    return Judgement(verdict, position, support, contradiction)
        return Judgement(Verdict.ON_TOPIC, reading.positions[reading.odds[:, 0].argmax()], support, contradiction)


def second_reading(case: Case, odds: Floats) -> Pair | None:
    """Returns the sentences as one premise if they seem to contradict the claim, as one out of context often does."""
    is_suspect = len(case.sentences) > 1 and probabilities(odds)[1] >= _SUSPECT
    return (" ".join(case.sentences[:SENTENCES]), case.claim) if is_suspect else None


def _supports(claim: str, quote: str, logits: Floats, probability: float) -> bool:
    """Shared words alone can make a verdict likely, so this and the next also ask how the model read the quote."""
    follows, _, false = softmax(logits).tolist()
    if has_direction(claim) and not has_direction(quote) and follows < _LEAST_ENTAILMENT_WITHOUT_DIRECTION:
        return False
    return bool(probability >= _LEAST_SUPPORT and follows > false) and not plainly_opposes(claim, quote)


def _contradicts(claim: str, quote: str, logits: Floats, probability: float) -> bool:
    follows, _, false = logits
    points_one_way = agreement(claim, quote) == Agreement.AGREES
    least = _LEAST_CONTRADICTION_IN_ONE_DIRECTION if points_one_way else _LEAST_CONTRADICTION
    return bool(probability >= least and false > follows)
