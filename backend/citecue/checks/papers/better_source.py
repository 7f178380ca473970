"""Finds another paper of the library that says what the cited one's full text does not."""

from collections.abc import Sequence

import numpy as np

from citecue.api.replies import FindingKind, Verdict
from citecue.checks.papers.objection import Objection
from citecue.checks.papers.reader import CloseReading, Evidence
from citecue.checks.review import OfferedWork, is_retracted
from citecue.claims.reading import read_works
from citecue.ranking.scaling import best_rows
from citecue_core.arrays import Mask
from citecue_core.library.items import author_year

_SILENT = 0.53  # A paper with no nearer sentence may not say it.
_SAYS_IT, _SAYS_IT_IF_FAR_AHEAD = 0.52, 0.45
_CLEAR_LEAD = 0.12
_MORE_WORDS = 0.2  # The other paper must have this much more of the claim's words, anywhere in its text.
_FEWEST_TERMS = 5  # Many papers have the few words of a shorter claim.
_CANDIDATES, _READ, _QUOTABLE = 8, 2, 3
_PASSAGES = 4


def better_source(readings: Sequence[CloseReading], allowed: Mask) -> Objection | None:
    cited = max(readings, key=lambda one: one.nearness)
    if len(cited.claim.weights) < _FEWEST_TERMS:
        return None
    share = cited.claim.share_in(frozenset().union(*(reading.terms_held for reading in readings)))
    if cited.nearness >= _SILENT or share > 1 - _MORE_WORDS or not cited.nearest:
        return None
    if any(reading.has_support for reading in readings):
        return None
    found = [(own, other) for other in _others(readings, allowed) if (own := _saying_it(other, cited.nearness, share))]
    for own, other in sorted(found, key=lambda one: -one[0][0].nearness):
        judged = list(zip(own, other.judge(own), strict=True))
        evidence, judgement = next((one for one in judged if one[1].verdict == Verdict.SUPPORTS), judged[0])
        if judgement.verdict == Verdict.CONTRADICTS:
            continue
        item = other.reader.catalogue.works[other.row].best
        name = author_year(item.surnames, item.year, item.title)
        does = "does" if judgement.verdict == Verdict.SUPPORTS else "comes much nearer"
        message = f"The cited paper does not seem to say this, and {name} {does}."
        offer = OfferedWork(other.row, evidence.statement, judgement.verdict)
        return Objection(FindingKind.BETTER_SOURCE, message, cited.row, cited.nearest[0].statement, (offer,))
    return None


def _saying_it(other: CloseReading, nearness: float, share: float) -> list[Evidence]:
    """Returns the work's own nearest sentences, if it is well ahead of the cited one's nearness and share of words."""
    own = [one for one in other.nearest if one.statement.is_own and not one.statement.cites]
    if not own:
        return []
    lead, more_words = own[0].nearness - nearness, other.claim.share_in(other.terms_held) - share
    is_far_ahead = lead >= 2 * _CLEAR_LEAD and more_words >= 2 * _MORE_WORDS
    says_it = own[0].nearness >= (_SAYS_IT_IF_FAR_AHEAD if is_far_ahead else _SAYS_IT)
    return own[:_QUOTABLE] if says_it and lead >= _CLEAR_LEAD and more_words >= _MORE_WORDS else []


def _others(readings: Sequence[CloseReading], allowed: Mask) -> list[CloseReading]:
    """Returns the works that are worth reading: of those with a near passage or abstract, the best at a glance."""
    reader, claim = readings[0].reader, readings[0].claim
    catalogue, words, allowed = reader.catalogue, list(claim.weights), allowed.copy()
    allowed[[reading.row for reading in readings]] = False
    matches = catalogue.passages.matches(words, claim.vector, allowed)
    by_passage = np.zeros(len(allowed), np.float32)
    np.maximum.at(
        by_passage, catalogue.passages.owners, matches.overlaps + np.maximum(matches.cosines, matches.overlaps)
    )
    by_abstract = catalogue.keywords.coverage(words) * catalogue.abstracts.present * allowed
    best = (row for scores in (by_passage, by_abstract) for row in best_rows(scores, _CANDIDATES // 2).tolist())
    rows = [row for row in dict.fromkeys(best) if allowed[row] and not is_retracted(catalogue, row)]
    glances = {
        row: max((one.match.score for one in glance.statements if one.is_own), default=0)
        for row, glance in read_works(catalogue, claim, dict.fromkeys(rows, _PASSAGES), matches.cosines).items()
    }
    return [CloseReading(reader, claim, row) for row in sorted(rows, key=lambda row: -glances[row])[:_READ]]
