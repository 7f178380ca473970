"""Finds a claim that the cited paper only passes on, and names the work that it credits."""

import re
from collections.abc import Sequence

from citecue.api.replies import FindingKind, Verdict
from citecue.catalogue.cited_works import CitedInSentence, cited_in_sentence
from citecue.checks.papers.figures import figures_in
from citecue.checks.papers.objection import Objection
from citecue.checks.papers.reader import CloseReading, Evidence
from citecue.checks.review import OfferedWork
from citecue.display import listed, shortened
from citecue_core.library.items import author_year
from citecue_core.moves.attribution import is_borrowed, speaks_of_itself
from citecue_core.moves.labels import Move
from citecue_core.text.mentions import mentions

_AUTHOR_DOES = re.compile(r"^[^,]{0,60}\(\d{4}[a-z]?\) [a-z]|\(\d{4}[a-z]?\),? (?:who )?(?:report|show|found|observ)")
_SAYS_IT, _SAYS_IT_IN_REVIEW = 0.65, 0.75
_FIGURE_BONUS = 0.1
_CLEAR_LEAD = 0.1
_MOST_CREDITED = 2  # A sentence with more sources sums up a field, and may well be cited for that.
_LONGEST_REFERENCE = 120
_REVIEW = re.compile(r"(?i)\b(?:review|survey|overview|meta-analysis|handbook|tutorial|introduction to)\b|综述")


def second_hand(readings: Sequence[CloseReading]) -> Objection | None:
    reading = max(readings, key=lambda one: one.nearness)
    catalogue = reading.reader.catalogue
    if not reading.nearest:
        return None
    item = catalogue.works[reading.row].best
    best, *_ = ranked = sorted(reading.nearest, key=lambda one: -_score(reading, one))
    is_review = _REVIEW.search(item.title) or item.csl.get("type") == "book"
    if _score(reading, best) < (_SAYS_IT_IN_REVIEW if is_review else _SAYS_IT):
        return None
    source = next(
        (one for one in ranked if _score(reading, one) > _score(reading, best) - _CLEAR_LEAD / 2 and _credits(one)),
        None,
    )
    if not source or any(_says_it_itself(one, _score(reading, source)) for one in readings):
        return None
    credited = cited_in_sentence(catalogue, reading.row, source.text)
    names = list(map(_name, credited)) or [mention.key for mention in mentions(source.text)]
    rows = [one.row for one in credited if one.row is not None] or catalogue.works.rows(names)
    if not 0 < len(names) <= _MOST_CREDITED or any(one.row in rows for one in readings):
        return None
    message = f"The cited paper credits this to {listed(names, '; ')}, which may be the work to cite."
    return Objection(FindingKind.SECOND_HAND, message, reading.row, source.statement, tuple(map(OfferedWork, rows)))


def _score(reading: CloseReading, evidence: Evidence) -> float:
    stated = figures_in(evidence.text)
    claimed = (one for one in figures_in(reading.claim.text) if not one.quantity.is_word)
    return evidence.nearness + _FIGURE_BONUS * any(one.is_echoed_by(other) for one in claimed for other in stated)


def _credits(evidence: Evidence) -> bool:
    """Tells whether the sentence is another's word. One may set the paper's own result beside what another reported."""
    text = evidence.text
    return bool(_AUTHOR_DOES.search(text)) or is_borrowed(text, evidence.statement.cites or bool(mentions(text)))


def _says_it_itself(reading: CloseReading, score: float) -> bool:
    """Tells whether the paper has the claim as its own too, as when it confirms what another found."""
    for one in reading.nearest:
        is_its_word = not one.statement.passage or (speaks_of_itself(one.text) and not one.statement.cites)
        has_figures = one.statement.match.figures or not reading.claim.figures
        if is_its_word and has_figures and not _credits(one) and _score(reading, one) > score - _CLEAR_LEAD:
            return True
    return any(
        judgement.verdict == Verdict.SUPPORTS and _score(reading, one) > score - 2 * _CLEAR_LEAD
        for one, judgement in reading.judged
        if not (_credits(one) or _is_hearsay(one))
    )


def _is_hearsay(evidence: Evidence) -> bool:
    """Tells whether the sentence, though it has no citation mark, is known to be background."""
    return bool(evidence.statement.passage) and evidence.statement.sentence.move == Move.BACKGROUND


def _name(cited: CitedInSentence) -> str:
    reference = cited.reference
    if not (reference.surnames and reference.year):
        return f"“{shortened(cited.written, _LONGEST_REFERENCE)}”"
    title = f" (“{shortened(reference.title, _LONGEST_REFERENCE)}”)" if reference.title else ""
    return author_year(reference.surnames, reference.year) + title
