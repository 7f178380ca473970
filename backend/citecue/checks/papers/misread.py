"""Reads the papers of each citation, and reports the first thing that is wrong with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from citecue.api.requests import Filter
from citecue.catalogue.catalogue import Catalogue
from citecue.checks.cache import BudgetedCache
from citecue.checks.citations import Citation, citations_among, claim_before, sequels
from citecue.checks.depth import Depth, depths
from citecue.checks.papers.better_source import better_source
from citecue.checks.papers.objection import Objection
from citecue.checks.papers.reader import CloseReading, Reader, judge_identity
from citecue.checks.papers.reversal import reversal
from citecue.checks.papers.second_hand import second_hand
from citecue.checks.papers.wrong_number import wrong_number
from citecue.checks.review import Finding, Review
from citecue.drafts.sentences import DraftSentence
from citecue_core.text.language import is_other_than_english

_CACHED_CITATIONS = 8192
_MOST_WORKS = 8  # A longer list stands for a field, and not for a finding.


class _Question(NamedTuple):
    """Holds all that the outcome depends on, so that an edit elsewhere in the draft costs nothing."""

    claim: str
    rows: tuple[int, ...]  # These are the cited works that have an abstract or a full text.
    has_unread: bool  # Another of the cited works may back the claim, in a text that is not there.
    admits_hearsay: bool
    is_sequel: bool  # The sentence only goes on about the work, so it has no key to change.
    filter: Filter
    judge: str  # It changes when the judge comes, goes or is exported again.


@dataclass(frozen=True)
class _Outcome:
    supporting: frozenset[int]
    objection: Objection | None
    fault: str  # It says why the judge could not read.


def misread_papers(review: Review) -> Iterator[Finding]:
    """Yields the findings that there was time for, and notes in the review which citations have support."""
    if not (review.models and review.encoded):
        return
    engine, keys = review.engine, review.draft.keys
    asked = list(_asked(review))
    outcomes = {}
    if asked:
        reader, cache = Reader(engine), engine.catalogue.derived_from_moves(_outcomes)
        questions = [question for *_, question in asked]
        outcomes = cache.values(questions, lambda batch: [_read(reader, one) for one in batch], review.budget)
    for citation, sentence, question in asked:
        if not (outcome := outcomes.get(question)):
            continue
        review.judge_fault = review.judge_fault or outcome.fault
        review.supported.update(
            (use.file, use.cited) for use in citation.uses if keys.row(use.key) in outcome.supporting
        )
        if objection := outcome.objection:
            use = next(use for use in citation.uses if keys.row(use.key) == objection.row)
            if question.is_sequel:
                finding = replace(Finding.at_sentence(objection.kind, objection.message, sentence), key=use.key)
            else:
                finding = Finding.at_key(objection.kind, objection.message, use)
            yield replace(finding, quoted=objection.quoted, offers=objection.offers)


def _asked(review: Review) -> Iterator[tuple[Citation, DraftSentence, _Question]]:
    """Yields each question with its citation, and with the sentence that makes the claim."""
    by_sentence = {}
    for citation in citations_among(review.key_uses):
        if question := _question(review, citation):
            by_sentence[id(citation.sentence)] = citation, question
            yield citation, citation.sentence, question
    for citing, sequel in sequels(review.draft.sentences):
        if id(citing) in by_sentence and (claim := claim_before(sequel, len(sequel.text))):
            citation, question = by_sentence[id(citing)]
            yield citation, sequel, question._replace(claim=claim, is_sequel=True)


def _question(review: Review, citation: Citation) -> _Question | None:
    depth = review.engine.catalogue.derived(depths)
    cited = list(dict.fromkeys(review.draft.keys.row(use.key) for use in citation.uses))
    rows = tuple(row for row in cited if row is not None and depth[row] > Depth.TITLE)
    if not 0 < len(rows) <= _MOST_WORKS:
        return None
    anchor = review.draft.anchor_of(citation.sentence)
    if not (claim := claim_before(*anchor) if anchor else citation.claim):
        return None
    has_unread = len(rows) < len(cited) or (len(rows) > 1 and any(depth[row] < Depth.FULL_TEXT for row in rows))
    judge = judge_identity(review.engine)
    return _Question(claim, rows, has_unread, citation.admits_hearsay, False, review.filter, judge)


def _read(reader: Reader, question: _Question) -> _Outcome:
    catalogue, claim = reader.catalogue, reader.claim(question.claim)
    readings = [CloseReading(reader, claim, row) for row in question.rows]
    supporting = frozenset(one.row for one in readings if one.has_support or one.is_very_near)
    objection = None if question.has_unread else _objection(catalogue, question, readings)
    return _Outcome(supporting, objection, str(reader.fault or ""))


def _objection(catalogue: Catalogue, question: _Question, readings: Sequence[CloseReading]) -> Objection | None:
    if question.is_sequel:
        return wrong_number(readings) or reversal(readings)
    has_full_texts = all(catalogue.derived(depths)[row] == Depth.FULL_TEXT for row in question.rows)
    # Words in two languages do not match, so the paper would seem to be silent.
    can_be_silent = has_full_texts and not any(_is_in_other_language(one) for one in readings)
    return (
        (better_source(readings, catalogue.select(question.filter).rows) if can_be_silent else None)
        or wrong_number(readings)
        or reversal(readings)
        or (None if question.admits_hearsay else second_hand(readings))
    )


def _is_in_other_language(reading: CloseReading) -> bool:
    sample = " ".join(one.text for one in reading.nearest)
    return is_other_than_english(sample) != is_other_than_english(reading.claim.text)


def _outcomes(_: Catalogue) -> BudgetedCache[_Question, _Outcome]:
    return BudgetedCache(_CACHED_CITATIONS, stage="papers")
