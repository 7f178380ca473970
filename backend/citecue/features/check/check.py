"""Checks a draft's citations, and finds works for its [?] marks."""

import time
from collections.abc import Iterable

from msgspec.structs import asdict

from citecue.api import replies, requests
from citecue.checks import CHECKS
from citecue.checks.cache import Budget
from citecue.checks.coverage import Coverage
from citecue.checks.dismissals import Triage
from citecue.checks.keys import missing_entry_notices, unfilled_marks
from citecue.checks.review import Finding, Review
from citecue.drafts.draft import Draft
from citecue.drafts.opening import whole_draft
from citecue.engine import Engine
from citecue.features.check.confident import FirstSuggestion, Thresholds, reasons_to_leave
from citecue.features.check.findings import present_finding
from citecue.features.check.suggestions import FindingSuggestions
from citecue.features.present import index_notices
from citecue_core.manuscripts.placeholders import is_doubtful


def check(engine: Engine, request: requests.CheckRequest) -> replies.Findings:
    began = time.monotonic()
    reading = Budget(began + request.seconds, began=began)
    suggesting = Budget(reading.deadline)
    draft = whole_draft(engine.catalogue, request)
    suggestions = FindingSuggestions(engine, draft, request.filter, request.limit)
    review = Review(engine, draft, reading, request.thorough, request.missing_entries, request.filter)
    triage = Triage.of(review, [finding for run_check in CHECKS for finding in run_check(review)])
    findings = _in_order(draft, triage.standing + (triage.dismissed if request.show_dismissed else []))
    answers = suggestions.answers(findings, suggesting)
    budget = suggesting if reading.is_finished else reading
    coverage = Coverage.of(review, findings)
    notices = draft.check_notices() + ([] if request.missing_entries else missing_entry_notices(review))
    return replies.Findings(
        findings=[present_finding(review, *pair, triage.dismissed_ids) for pair in zip(findings, answers, strict=True)],
        dismissed=len(triage.dismissed),
        complete=budget.is_finished,
        progress=replies.RoundProgress(
            stage="suggesting" if reading.is_finished else reading.stage, done=budget.done, total=budget.total
        ),
        files=[file for file in draft.manuscripts if file],
        citations=len(draft.cited_keys),
        judged=coverage.judged,
        not_in_library=coverage.not_in_library,
        unread=coverage.unread,
        fully_checked=coverage.is_whole,
        by_abstract=coverage.by_abstract,
        by_title=coverage.by_title,
        notices=[*coverage.notices, *notices, *review.notices],
    )


def fill(engine: Engine, request: requests.FillRequest) -> replies.Marks:
    """Returns the works for each mark, and whether the first can be taken without a look. It writes nothing."""
    budget = Budget(time.monotonic() + request.seconds)
    draft = whole_draft(engine.catalogue, request)
    suggestions = FindingSuggestions(engine, draft, request.filter, request.limit)
    review = Review(engine, draft, budget)
    marks = _in_order(draft, unfilled_marks(review))
    presented, first_suggestions = [], []
    for mark, answer in zip(marks, suggestions.answers(marks, budget), strict=True):
        presented.append(shown := present_finding(review, mark, answer))
        best = answer.works[0] if answer.works else None
        first_suggestions.append(
            FirstSuggestion(
                work=best.item.id if best else None,
                confidence=best.confidence if best else None,
                fits=answer.fits,
                sentence=(mark.file, shown.sentence),
                backing=answer.backing,
                objection=answer.objection,
                obstacle=shown.obstacle or _doubt_about(draft, mark),
            )
        )
    reasons = reasons_to_leave(first_suggestions, Thresholds.at(request.min_confidence))
    return replies.Marks(
        marks=[
            replies.Mark(**asdict(shown), confident=reason is None, reason=reason)
            for shown, reason in zip(presented, reasons, strict=True)
        ],
        complete=budget.is_finished,
        progress=replies.RoundProgress(stage="suggesting", done=budget.done, total=budget.total),
        notices=[*draft.fill_notices(), *index_notices(engine, review.language_sample)],
    )


def _doubt_about(draft: Draft, mark: Finding) -> str | None:
    text = draft.texts[mark.file]
    if not is_doubtful(text, mark.start, mark.end):
        return None
    return f"“{text[mark.start : mark.end]}” may be part of the sentence, and not a mark."


def _in_order(draft: Draft, findings: Iterable[Finding]) -> list[Finding]:
    numbers = {file: number for number, file in enumerate(draft.manuscripts)}
    return sorted(findings, key=lambda finding: (numbers[finding.file], finding.start))
