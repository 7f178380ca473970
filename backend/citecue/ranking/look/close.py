"""Has the entailment model read the best sentences of the leading works, which takes a second or two."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from citecue.api.replies import Verdict
from citecue.catalogue.catalogue import Catalogue
from citecue.claims.claim import Claim
from citecue.claims.direction import Agreement, agreement, is_negated, lacks_side, plainly_opposes
from citecue.claims.reading import Reading, read_works
from citecue.claims.statement import Statement
from citecue.claims.verdict import SENTENCES, Case, Judge
from citecue.ranking.look.fitness import aboutness
from citecue_core.arrays import Floats

JUDGED = (6, 3, 3)  # This many sentences of the first, the second and the third work are read.
_PASSAGES = 40
_CONTENDERS = 16
_LONGEST_SENTENCE = 700  # A text of more characters is a table's cells run together.
_ENTAILMENT_WEIGHT = 0.5  # A sentence's score, and its work's, gains this multiple of its log probability.
_LEAST_ENTAILMENT = -5.0  # Below this, the model tells no work from another.
_SUPPORT_LEAD = 1.0
_FAIR_ENTAILMENT = 0.3  # Below this probability, a support rests on shared words alone.
_WORDS_TO_SUPPORT, _WORDS_TO_REFUTE_DENIAL = 0.4, 0.65  # The quote must then have this share of the claim's.


class Proof(NamedTuple):
    """Holds the sentence by which a work was judged."""

    statement: Statement
    verdict: Verdict
    entailment: float  # It is the log probability that the claim follows from the sentence.
    seems_opposed: bool  # The judge found a contradiction, even if it is too doubtful to be the verdict.

    @property
    def backs_claim(self) -> bool:
        """Tells whether the work supports the claim by its own word."""
        return self.verdict == Verdict.SUPPORTS and self.statement.is_own

    @property
    def gain(self) -> float:
        """Returns what the work's score gains. One that contradicts the claim stays in view, for the writer to see."""
        if self.seems_opposed:
            return 0.0
        entailment = max(self.entailment, _LEAST_ENTAILMENT) if self.statement.is_own else _LEAST_ENTAILMENT
        return _ENTAILMENT_WEIGHT * entailment + _SUPPORT_LEAD * self.backs_claim


@dataclass(frozen=True)
class CloseReader:
    catalogue: Catalogue
    judge: Judge

    def __call__(self, claim: Claim, rows: Sequence[int], passage_cosines: Floats) -> dict[int, Proof]:
        """Returns a proof for each of the first few works, if the model can read any of its sentences."""
        counts = dict(zip(rows, JUDGED, strict=False))
        readings = read_works(self.catalogue, claim, dict.fromkeys(counts, _PASSAGES), passage_cosines)
        proofs = {row: self._proof(row, readings[row], count) for row, count in counts.items()}
        return {row: proof for row, proof in proofs.items() if proof}

    def _proof(self, row: int, reading: Reading, count: int) -> Proof | None:
        claim, statements = reading.claim, _readable(reading.best(_CONTENDERS))[:count]
        entailment = self.judge.entailment(claim.text, [one.text for one in statements])
        read = [one for one in statements if one.text in entailment]
        if not read:
            return None
        # The sentence that proves most is tried alone. One that contradicts proves least, so the nearest are tried too.
        best = max(read, key=lambda one: one.score + _ENTAILMENT_WEIGHT * entailment[one.text])
        title, nearest = self.catalogue.works[row].best.title, [one.text for one in read[:SENTENCES]]
        alone, whole = self.judge.many([Case(claim.text, title, [best.text]), Case(claim.text, title, nearest)])
        decisive = read[whole.sentence]
        if alone.verdict == Verdict.SUPPORTS or (whole.verdict == Verdict.SUPPORTS and decisive is best):
            # One sentence that seems to agree is no support while a nearer one says the opposite.
            nearer = [one.text for one in read[: read.index(best)] if one.is_own]
            is_disputed = any(plainly_opposes(claim.text, text) for text in nearer) or (
                whole.verdict == Verdict.CONTRADICTS and decisive.text in nearer
            )
            is_unsure = is_disputed or lacks_side(claim.text, best.text)
            statement, verdict = best, Verdict.ON_TOPIC if is_unsure else Verdict.SUPPORTS
        elif whole.verdict == Verdict.CONTRADICTS:
            statement, verdict = decisive, Verdict.CONTRADICTS
        else:
            statement, verdict = best, Verdict.ON_TOPIC
        if _lacks_subject(reading):
            verdict = Verdict.ON_TOPIC
        follows = entailment[statement.text]
        shown = verdict if _is_sure(verdict, claim, statement, follows) else Verdict.ON_TOPIC
        return Proof(statement, shown, follows, seems_opposed=verdict == Verdict.CONTRADICTS)


def with_proofs(scores: Floats, positions: Sequence[int], proofs: Sequence[Proof]) -> Floats:
    """Returns the logits with the probability of the judged works shared out anew. The other works keep theirs."""
    scores, before = scores.copy(), scores[positions]
    after = before + np.array([proof.gain for proof in proofs], np.float32)
    scores[positions] = after - np.logaddexp.reduce(after) + np.logaddexp.reduce(before)
    return scores


def _is_sure(verdict: Verdict, claim: Claim, quote: Statement, entailment: float) -> bool:
    """Tells whether a verdict holds for a work that was only suggested, and so may be about something else.

    To the model, any sentence on the topic refutes a claim that denies something, and any with a "not" supports it.
    """
    direction, is_denial, words = agreement(claim.text, quote.text), is_negated(claim.text), quote.match.words
    if verdict == Verdict.SUPPORTS:
        says_the_same = not is_denial and direction != Agreement.OPPOSED and words >= _WORDS_TO_SUPPORT
        return says_the_same or math.exp(entailment) >= _FAIR_ENTAILMENT
    if is_denial:
        return direction == Agreement.OPPOSED and words >= _WORDS_TO_REFUTE_DENIAL
    return direction != Agreement.AGREES


def _lacks_subject(reading: Reading) -> bool:
    """Tells whether the work never mentions a thing that the claim names, or a rare word that it opens with.

    The model may take what a paper says of one method as proof, or disproof, of a claim about another.
    """
    weights = reading.claim.weights
    opening = [term for term in islice(weights, 1) if weights[term] == max(weights.values())]
    return not all(aboutness(reading, term) for term in (*opening, *reading.claim.names) if term in weights)


def _readable(statements: Sequence[Statement]) -> list[Statement]:
    """Returns each sentence once. The user's notes are left out, as they are not the paper's word."""
    found: dict[str, Statement] = {}
    for one in statements:
        if len(one.text) <= _LONGEST_SENTENCE and not one.is_note:
            found.setdefault(one.text, one)
    return list(found.values())
