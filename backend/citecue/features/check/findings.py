"""Turns a finding and its answer into the record that a client gets, with the edit that cites each offered work."""

from collections.abc import Container
from pathlib import Path

from msgspec.structs import asdict, replace

from citecue.api import replies
from citecue.api.replies import FindingKind
from citecue.catalogue.catalogue import Catalogue
from citecue.checks.dismissals import finding_id
from citecue.checks.review import Finding, OfferedWork, Review
from citecue.drafts.draft import Draft
from citecue.drafts.text import TextDraft
from citecue.features.check.suggestions import FindingAnswer, row_of
from citecue.features.present import present_item, statement_quote, title_quote
from citecue_core.library.items import Item
from citecue_core.manuscripts.citing import cite_after, cite_at_placeholder, fitted, replace_key
from citecue_core.manuscripts.marks import PLACEHOLDER_KEY
from citecue_core.manuscripts.placeholders import is_written_as_key


def present_finding(
    review: Review, finding: Finding, answer: FindingAnswer, dismissed: Container[str | None] = ()
) -> replies.Finding:
    draft, catalogue = review.draft, review.engine.catalogue
    offers = [
        *(_work_under(draft, key) for key in answer.keys),
        *(_offered_work(draft, catalogue, work) for work in answer.offered),
        *((work.as_candidate(), draft.key_for(work.item)) for work in answer.works),
    ]
    fits = answer.fits if answer.works else None
    remedies = [
        replies.Remedy(**asdict(replace(candidate, citekey=key)), fits=fits, edit=_edit(draft, finding, key))
        for candidate, key in offers
    ]
    key = None if finding.is_mark else finding.key
    is_old = review.reports_missing_entries and finding.kind == FindingKind.OLD_KEY
    return replies.Finding(
        **asdict(draft.locate(finding.file, finding.start, finding.end)),
        id=(id := finding_id(draft, finding)),
        dismissed=id in dismissed,
        kind=finding.kind,
        message=finding.message + _hint(finding, remedies),
        file=finding.file or None,
        key=key and draft.shown_key(key),
        sentence=_writers_words(draft, finding),
        suggestions=remedies,
        quote=_quote(catalogue, finding),
        lacks_entry=bool(is_old and key and draft.lacks_entry(key)) or _is_made_up_key(draft, finding),
    )


def _quote(catalogue: Catalogue, finding: Finding) -> replies.Quote | None:
    if isinstance(finding.quoted, Item):
        return title_quote(finding.quoted)
    return statement_quote(catalogue, finding.quoted) if finding.quoted else None


def _offered_work(draft: Draft, catalogue: Catalogue, work: OfferedWork) -> tuple[replies.Candidate, str]:
    item = catalogue.works[work.row].best
    candidate = replies.Candidate(
        **asdict(present_item(item)),
        confidence=None,
        evidence=[statement_quote(catalogue, work.support) if work.support else title_quote(item)],
        verdict=work.verdict,
    )
    return candidate, draft.key_for(item)


def _is_made_up_key(draft: Draft, finding: Finding) -> bool:
    """Tells whether the finding is a mark that is written as a key, which fails a check as any unknown key does."""
    if not finding.is_mark:
        return False
    text, start, end = draft.texts[finding.file], finding.start, finding.end
    return text[start:end] != PLACEHOLDER_KEY and is_written_as_key(text, start, end, draft.format_of(finding.file))


def _work_under(draft: Draft, key: str) -> tuple[replies.Candidate, str]:
    """Returns what a known key means, and the key to write for it. An entry that the library lacks has no id."""
    record, work = draft.keys.record(key), draft.keys.work(key)
    assert record
    shown = present_item(record)
    if is_entry := key in draft.keys.entries:
        shown = replace(shown, id=work.best.id if work else None)
    return replies.Candidate(**asdict(shown), confidence=None, evidence=[]), key if is_entry else draft.key_for(record)


def _edit(draft: Draft, finding: Finding, key: str) -> replies.Edit | None:
    """Returns the edit that mends the finding with this key. An office file has none, as `copy` writes into it."""
    if not isinstance(draft, TextDraft):
        return None
    text, project = draft.texts[finding.file], draft.project.seen_from(Path(finding.file))
    if finding.is_mark:
        edit = cite_at_placeholder(text, finding.start, finding.end, [key], project)
    elif finding.key or not finding.sentence:
        edit = replace_key(text, finding.start, finding.end, key, project)
    else:
        edit = cite_after(text, finding.sentence.placed.citation_place, key, project)
    edit = fitted(text, edit, project.format)
    return replies.Edit(**asdict(draft.locate(finding.file, edit.start, edit.end)), text=edit.text)


def _hint(finding: Finding, remedies: list[replies.Remedy]) -> str:
    """Returns what the offered works add to the finding's message."""
    if remedies and finding.kind == FindingKind.UNKNOWN_KEY:
        return f" Did you mean “{remedies[0].citekey}”?"
    if remedies and finding.kind == FindingKind.NEEDS_CITATION and not remedies[0].fits:
        return " Nothing in your library seems to fit it."
    return ""


def _writers_words(draft: Draft, finding: Finding) -> str | None:
    """Returns the text that the finding is about. For a lone citation, that is its row or the text before it."""
    if not finding.sentence:
        return None
    if row := row_of(draft, finding):
        return row.text or finding.sentence.written
    return draft.sentence_meant(finding.sentence).written
