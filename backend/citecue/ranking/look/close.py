"""Reads the leading works closely, with the encoder and the entailment model. It takes a second or two."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from citecue.api.replies import Verdict
from citecue.catalogue.cache import BatchCache
from citecue.catalogue.catalogue import Catalogue
from citecue.claims.claim import Claim
from citecue.claims.reading import read_works
from citecue.claims.statement import Statement
from citecue.claims.verdict import SENTENCES, Case, Judge
from citecue_core.arrays import Floats
from citecue_core.library.items import TextKind
from citecue_core.models.encoder import Encoder, EncoderInput

ENCODED = (10, 6, 4)  # This many sentences of the first, the second and the third work are encoded.
_PASSAGES = 40
_CONTENDERS = 16
_LONGEST_SENTENCE = 700  # A text of more characters is a table's cells run together.
_CACHED_VECTORS = 1024
_QUICK_WEIGHT, _COSINE_WEIGHT, _SUPPORT_WEIGHT = 0.6, 10.0, 3.0
_SUPPORT_LEAD, _COSINE_LEAD = 2.0, 5.0


class Proof(NamedTuple):
    """Holds the sentence by which a work was judged."""

    statement: Statement
    verdict: Verdict
    cosine: float

    @property
    def backs_claim(self) -> bool:
        """Tells whether the work supports the claim by its own word."""
        return self.verdict == Verdict.SUPPORTS and self.statement.is_own


@dataclass(frozen=True)
class CloseReader:
    """Calls the encoder itself, since the lock of `engine.embed` would make quick suggestions wait."""

    catalogue: Catalogue
    encoder: Encoder
    judge: Judge

    def __call__(self, claim: Claim, rows: Sequence[int], passage_cosines: Floats) -> dict[int, Proof]:
        """Returns a proof for each of the first few works that has more than a title."""
        counts = dict(zip(rows, ENCODED, strict=False))
        readings = read_works(self.catalogue, claim, dict.fromkeys(counts, _PASSAGES), passage_cosines)
        chosen = {row: _papers_own(readings[row].best(_CONTENDERS))[:count] for row, count in counts.items()}
        cosines = self._cosines(claim, [one.text for statements in chosen.values() for one in statements])
        return {row: self._proof(claim, row, statements, cosines) for row, statements in chosen.items() if statements}

    def _proof(self, claim: Claim, row: int, statements: list[Statement], cosines: dict[str, float]) -> Proof:
        def merit(statement: Statement) -> float:
            return _QUICK_WEIGHT * statement.score + _COSINE_WEIGHT * cosines[statement.text]

        title, best = self.catalogue.works[row].best.title, sorted(statements, key=merit, reverse=True)[:SENTENCES]
        whole, *each = self.judge.many(
            [Case(claim.text, title, [one.text for one in own]) for own in (best, *([one] for one in best))]
        )
        merits = [merit(one) + _SUPPORT_WEIGHT * own.support for one, own in zip(best, each, strict=True)]
        position = whole.sentence if whole.verdict == Verdict.CONTRADICTS else int(np.argmax(merits))
        verdict = whole.verdict if position == whole.sentence or each[position].verdict == whole.verdict else None
        return Proof(best[position], verdict or Verdict.ON_TOPIC, cosines[best[position].text])

    def _cosines(self, claim: Claim, texts: Sequence[str]) -> dict[str, float]:
        embeddings = self.catalogue.embeddings
        assert embeddings
        assert claim.vector is not None

        def encode(new: list[str]) -> list[tuple[str, Floats]]:
            encoded = self.encoder.documents([EncoderInput((text,)) for text in new])
            return [(text, embeddings.for_sentences(one.vector)) for text, one in zip(new, encoded, strict=True)]

        vectors, wanted = (
            self.catalogue.derived(_vector_cache).get(texts, encode),
            embeddings.for_sentences(claim.vector),
        )
        return {text: float(vector @ wanted) for text, vector in vectors.items()}


def with_proofs(scores: Floats, positions: Sequence[int], proofs: Sequence[Proof]) -> Floats:
    """Returns the logits with the probability of the judged works shared out anew. The other works keep theirs."""
    gains = [_SUPPORT_LEAD * proof.backs_claim + _COSINE_LEAD * proof.cosine for proof in proofs]
    scores, before = scores.copy(), scores[positions]
    after = before + np.array(gains, np.float32)
    scores[positions] = after - np.logaddexp.reduce(after) + np.logaddexp.reduce(before)
    return scores


def _papers_own(statements: Sequence[Statement]) -> list[Statement]:
    """Returns each sentence once. The user's notes are left out, as they are not the paper's word."""
    found: dict[str, Statement] = {}
    for one in statements:
        if len(one.text) <= _LONGEST_SENTENCE and not (one.passage and one.passage.kind == TextKind.NOTE):
            found.setdefault(one.text, one)
    return list(found.values())


def _vector_cache(_: Catalogue) -> BatchCache[str, Floats]:
    return BatchCache(_CACHED_VECTORS)
