"""Gives each finding that can be dismissed its id, which lasts for as long as its sentence and its cited work do."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from citecue.api.replies import FindingKind
from citecue.api.requests import FINDING_ID_LENGTH
from citecue.checks.precedence import most_specific
from citecue.checks.review import Finding, Review
from citecue.drafts.draft import Draft
from citecue.drafts.sentences import DraftSentence
from citecue.drafts.text import TextDraft
from citecue_core.store.user import open_user_data

# These are mended and not dismissed. They are no matter of opinion, or they say what the check could not read.
_MUST_BE_MENDED = frozenset(
    {
        FindingKind.UNKNOWN_KEY,
        FindingKind.OLD_KEY,
        FindingKind.MISSING_ENTRY,
        FindingKind.MISSING_FILE,
        FindingKind.GUESSED_ENTRY,
        FindingKind.UNREAD,
    }
)
# Wrapping a line moves spaces, a block quote's signs and the cut that stands for a comment. Notes get renumbered.
_LAYOUT = re.compile(r"[\s>…]|\[(?:\^|fn:)\w+\]")


@dataclass(frozen=True)
class Triage:
    """Holds a review's findings, parted into those to report and those that the user has dismissed."""

    standing: list[Finding]
    dismissed: list[Finding]
    dismissed_ids: set[str]

    @classmethod
    def of(cls, review: Review, findings: Sequence[Finding]) -> Self:
        """Reads the dismissals each time, as any client may have just made one."""
        ids, gone = [finding_id(review.draft, finding) for finding in findings], set[str]()
        if any(ids):
            with open_user_data(review.engine.home) as user:
                gone = user.dismissed()
        # Precedence comes after this, or a dismissed finding would go on hiding the others of its citation.
        standing = [finding for finding, id in zip(findings, ids, strict=True) if id not in gone]
        dismissed = [finding for finding, id in zip(findings, ids, strict=True) if id in gone]
        return cls(most_specific(standing), dismissed, gone)


def finding_id(draft: Draft, finding: Finding) -> str | None:
    """Returns a hash of what the finding is about, or None if it cannot be dismissed.

    The file, the place and the message are left out, since they change while the sentence stands.
    """
    if finding.kind in _MUST_BE_MENDED or finding.is_mark:
        return None
    about = finding.kind, _wording(draft, finding), _citation(draft, finding)
    return hashlib.sha256(json.dumps(about).encode()).hexdigest()[:FINDING_ID_LENGTH]


def _wording(draft: Draft, finding: Finding) -> list[str]:
    """Returns the finding's sentence. A citation that stands alone also has the row or the sentence that it is for."""
    if not (sentence := finding.sentence):
        return []
    row = draft.row_at(finding.file, finding.start) if finding.key else None
    texts = _source(draft, sentence), row.text if row else _source(draft, draft.sentence_meant(sentence))
    return [_LAYOUT.sub("", text) for text in texts]


def _source(draft: Draft, sentence: DraftSentence) -> str:
    """Returns the sentence with its formulas and keys. Word shows a citation as "[3]", which edits elsewhere change."""
    start, end = sentence.placed.extent
    return sentence.written if isinstance(draft, TextDraft) else draft.texts[sentence.file][start:end]


def _citation(draft: Draft, finding: Finding) -> list[object]:
    """Returns the key, which of its uses in the sentence this is, and the work that it means."""
    if not (key := finding.key):
        return []
    beside = finding.sentence.placed.keys if finding.sentence else ()
    earlier_uses = sum(cited.key == key and cited.start < finding.start for _, cited in beside)
    work = draft.keys.item(key) or draft.keys.record(key)
    return [draft.shown_key(key), earlier_uses, work and (work.title, work.surnames, work.year)]
