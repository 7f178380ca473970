"""Works out how much of a draft a check has judged, so that what it did not read never counts as passed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from citecue.api.replies import FindingKind
from citecue.checks.citations import in_run_on_sentences
from citecue.checks.depth import Depth, depths
from citecue.checks.review import Finding, Review
from citecue.display import counted, listed, shortened
from citecue.drafts.sentences import DraftSentence
from citecue_core.text.language import is_other_than_english
from citecue_core.text.mentions import mentions

_LONGEST_NAME = 40
_UNREAD_KINDS = (FindingKind.UNREAD, FindingKind.MISSING_FILE)


@dataclass(frozen=True)
class Coverage:
    judged: int  # This many citations were compared with their works.
    by_abstract: int  # This many of those had only an abstract to be compared with.
    by_title: int
    not_in_library: int  # This many are of works that only the document itself describes.
    unread: int  # This many files and citations could not be read.
    is_whole: bool
    notices: list[str]

    @classmethod
    def of(cls, review: Review, findings: Sequence[Finding]) -> Self:
        draft, keys = review.draft, review.draft.keys
        absent = [use.key for use in review.key_uses if keys.record(use.key) and keys.row(use.key) is None]
        has_judged = review.models and review.budget.is_finished
        read, run_on = _compared(review) if has_judged else (Counter(), [])
        typed = [name for sentence in draft.sentences for name in _typed_citations(sentence)]
        unread = sum(finding.kind in _UNREAD_KINDS for finding in findings) + draft.unread_count
        unread += len(typed) + len(run_on)

        notices = []
        if absent:
            notices.append(f"Cited here but not in your library, so not checked: {_names(review, absent)}.")
        if typed:
            names = listed(list(dict.fromkeys(typed)), "; ")
            notices.append(f"{counted(len(typed), 'citation')} typed as plain text, so not checked: {names}.")
        if run_on:
            notices.append(f"Cited in too long a sentence, so not compared with the paper: {_names(review, run_on)}.")
        if draft.left_out:
            notices.append(f"These other documents were left out: {listed(list(map(str, draft.left_out)))}.")
        no_reversals = _why_no_reversals(review) if read.total() > read[Depth.TITLE] else ""
        if no_reversals:
            notices.append(f"Reversed findings were not checked: {no_reversals}")
        parts = {"an abstract": read[Depth.ABSTRACT], "a title": read[Depth.TITLE]}
        if shallow := [f"{counted(count, 'citation')} only by {part}" for part, count in parts.items() if count]:
            notices.append(f"For lack of a full text, it judged {' and '.join(shallow)}.")
        is_whole = bool(draft.cited_keys and has_judged and not (absent or unread or draft.left_out or no_reversals))
        return cls(read.total(), read[Depth.ABSTRACT], read[Depth.TITLE], len(absent), unread, is_whole, notices)


def _compared(review: Review) -> tuple[Counter[int], list[str]]:
    """Counts the judged citations by their works' depth, and lists the keys of those in run-on sentences."""
    keys, depth = review.draft.keys, review.engine.catalogue.derived(depths)
    too_long = set(map(id, in_run_on_sentences(review.key_uses)))
    read, run_on = Counter[int](), []
    for use in review.key_uses:
        if not use.sentence or (row := keys.row(use.key)) is None:
            continue
        if id(use) in too_long and depth[row] > Depth.TITLE:  # A title is compared by topic, which needs no claim.
            run_on.append(use.key)
        else:
            read[int(depth[row])] += 1
    return read, run_on


def _names(review: Review, keys: Sequence[str]) -> str:
    return listed(review.draft.work_names(list(dict.fromkeys(keys))), "; ")


def _why_no_reversals(review: Review) -> str:
    if not review.engine.judge:
        return "the entailment model is not there. `citecue index --judge on` fetches it."
    if is_other_than_english(review.language_sample):
        return "the entailment model reads English only."
    return review.judge_fault


def _typed_citations(sentence: DraftSentence) -> list[str]:
    """Returns the works that a sentence with no key names by author and year, as "(Lee, 2019)" does."""
    text = sentence.text
    if sentence.placed.keys or sentence.is_aside:
        return []
    bracketed = (one for one in mentions(text) if text.startswith((")", "）", ";", "；"), one.end) or one.is_narrative)
    return [shortened(mention.key, _LONGEST_NAME) for mention in bracketed]
