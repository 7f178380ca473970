"""Words the findings of a check as comments in a .docx or .odt."""

from collections.abc import Sequence
from pathlib import Path

from citecue.api import replies
from citecue.display import byline, offer_says, one_line, paper_says, percent
from citecue.features.check.wording import worth_showing
from citecue_core.manuscripts.office.document import Comment
from citecue_core.manuscripts.office.opening import explaining_faults, read_office


def with_comments(file: Path, findings: Sequence[replies.Finding], *, with_ids: bool = True) -> bytes:
    """Returns the file with the findings as comments. It is read anew, as each round of a long check reads it anew."""
    comments = [Comment(one.start, one.end, list(map(one_line, _lines(one, with_ids)))) for one in findings]
    with explaining_faults(file):
        return read_office(file).with_comments(comments)


def _lines(finding: replies.Finding, with_id: bool) -> list[str]:
    lines = [finding.message]
    if finding.sentence and finding.part not in ("body", "table"):  # The comment stands at the note's or box's anchor.
        lines.append(f"In the {finding.part}: “{finding.sentence}”")
    lines += paper_says(finding)
    for work in worth_showing(finding):
        confidence = "" if work.confidence is None else f" ({percent(work.confidence)})"
        lines.append(f"• {byline(work)}: {work.title}{confidence}")
        lines += offer_says(finding, work)
    if finding.id and with_id:
        lines.append(f"To dismiss this, run the check with --dismiss {finding.id}")
    return lines
