"""Holds the one ranking function, which every suggestion goes through."""

from dataclasses import dataclass

import numpy as np

from citecue.api.replies import Verdict
from citecue.catalogue.catalogue import Catalogue
from citecue.ranking.candidates import Candidates, gather
from citecue.ranking.combiner import Combiner, fused_ranks
from citecue.ranking.look.close import CloseReader, Proof, with_proofs
from citecue.ranking.look.quick import Look, revised_scores, take_look
from citecue.ranking.look.stand_in import LEADERS, Lack, lack_of
from citecue.ranking.matches import Matches, match_excerpts
from citecue.ranking.query import Query
from citecue_core.arrays import Floats, Ints, Mask

MOST_WHEN_NOTHING_FITS = 0.25  # No confidence is higher then: a work does not fit just because its rivals are poor.
_LEAST_FIT_PROBABILITY = 0.5  # Below this, nothing fits.
_NAMED_LEAD = 8.0  # A work that the writer has named leads by this much in score.
_UNPROVED_ODDS = 2.0  # The odds that the source is lacking grow by this factor if a close reading proves nothing.
_LEAST_LACKING_FIT = 0.05  # The nearest works keep confidences that tell them apart.


@dataclass(frozen=True)
class Ranked:
    row: int
    confidence: float | None  # It is None when no combiner has scored the work.
    signals: dict[str, float]
    proof: Proof | None = None  # Only a close reading gives one.


@dataclass(frozen=True)
class Ranking:
    works: list[Ranked]
    nothing_fits: bool
    matches: Matches  # The evidence is chosen from these.
    look: Look | None = None  # It is None only if there are no works.
    lacking: str = ""  # It says what the claim speaks of and the library lacks, if that is why nothing fits.


def rank(
    catalogue: Catalogue,
    query: Query,
    combiner: Combiner | None,
    allowed: Mask,
    limit: int,
    read_closely: CloseReader | None = None,
) -> Ranking:
    """Returns the `limit` best of the allowed works to cite at the cursor."""
    # 1. Gather the candidates and their signals.
    allowed = _without_cited_here(catalogue, query, allowed)
    matches = match_excerpts(catalogue, query, allowed)
    candidates = gather(catalogue, query, matches, allowed, at_least=limit)
    if not len(candidates.rows):
        return Ranking([], True, matches)

    # 2. Score them all. The combiner needs the signals that come from embeddings.
    combiner = combiner if query.vectors else None
    scores = combiner.scores(candidates.signals) if combiner else fused_ranks(candidates.signals)

    # 3. Read the best candidates for the claim, revise the scores, and settle the order.
    rows, named = candidates.rows, np.isin(candidates.rows, query.named)
    look = take_look(catalogue, query, matches, rows, _with_named_first(scores, named))
    scores = _with_named_first(revised_scores(look, rows, scores) if combiner else scores, named)
    order = np.argsort(-scores, kind="stable")
    fit = 1.0 if named.any() else _fit_probability(query, combiner, candidates, scores, order)
    lack = None if named.any() else lack_of(catalogue, query.context, look, rows[order[:LEADERS]].tolist(), fit)
    proofs = read_closely(look.claim, rows[order].tolist(), matches.passages.cosines) if read_closely else {}
    if proofs and combiner:
        scores = with_proofs(scores, np.searchsorted(rows, list(proofs)).tolist(), list(proofs.values()))
        order = np.argsort(-scores, kind="stable")

    # 4. Calibrate: does anything fit, and how likely is each work?
    fit, lacking = _fit_after_reading(fit, lack, proofs.get(rows[order[0]]))
    confidences = _confidences(combiner, candidates, scores, order, fit) if combiner else None
    works = [_ranked(candidates, confidences, position, proofs) for position in order[:limit]]
    return Ranking(works, fit < _LEAST_FIT_PROBABILITY, matches, look, lacking)


def _without_cited_here(catalogue: Catalogue, query: Query, allowed: Mask) -> Mask:
    """Returns the allowed works, less those that the citation at the cursor holds already."""
    allowed = allowed.copy()
    allowed[catalogue.works.rows(query.context.cited_here)] = False
    return allowed


def _with_named_first(scores: Floats, named: Mask) -> Floats:
    """Returns the scores with the works that the writer names by author and year well above the rest."""
    if not named.any():
        return scores
    return np.where(named, scores + (scores.max() - scores[named].min() + _NAMED_LEAD), scores)


def _fit_probability(
    query: Query, combiner: Combiner | None, candidates: Candidates, scores: Floats, order: Ints
) -> float:
    """Returns the probability that anything fits. With no combiner, any match at all counts."""
    if not query.context.sentence:
        return 0.0
    return combiner.fit_probability(candidates.absolute_signals, order) if combiner else float(scores.max() > 0)


def _fit_after_reading(fit: float, lack: Lack | None, proof: Proof | None) -> tuple[float, str]:
    """Returns the probability that anything fits, and what the library lacks if that is why nothing does.

    A best work that proves the claim fits whatever words it lacks, though never in place of one that the claim names.
    """
    doubt = lack.probability if lack else 0.0
    if proof and doubt < 1:
        if proof.backs_claim:
            return max(fit, _LEAST_FIT_PROBABILITY), ""
        if proof.verdict == Verdict.ON_TOPIC:
            doubt = _UNPROVED_ODDS * doubt / (1 + (_UNPROVED_ODDS - 1) * doubt)
    if lack and doubt > 1 - _LEAST_FIT_PROBABILITY:
        return min(fit, max(1 - doubt, _LEAST_LACKING_FIT)), lack.notice
    return fit, ""


def _confidences(combiner: Combiner, candidates: Candidates, scores: Floats, order: Ints, fit: float) -> Floats:
    confidences = combiner.confidences(scores, candidates.absolute_signals, order, fit)
    if fit < _LEAST_FIT_PROBABILITY and confidences.max() > MOST_WHEN_NOTHING_FITS:
        confidences *= MOST_WHEN_NOTHING_FITS / confidences.max()
    return confidences


def _ranked(candidates: Candidates, confidences: Floats | None, position: int, proofs: dict[int, Proof]) -> Ranked:
    return Ranked(
        row=int(candidates.rows[position]),
        confidence=None if confidences is None else round(float(confidences[position]), 4),
        signals={name: round(float(values[position]), 3) for name, values in candidates.signals.items()},
        proof=proofs.get(candidates.rows[position]),
    )
