"""Decides what is said of a check and of each finding, for both the command and the web page."""

from collections import Counter

from citecue.api import replies
from citecue.api.replies import FindingKind
from citecue.display import as_shown, counted, listed

# The sentences of these findings are not worth quoting.
_ABOUT_THE_KEY = (
    FindingKind.UNKNOWN_KEY,
    FindingKind.OLD_KEY,
    FindingKind.MISSING_ENTRY,
    FindingKind.UNREAD,
    FindingKind.TWO_KEYS,
)
_LEAST_SHOWN_CONFIDENCE = 0.03
_WEAK_MATCH = "A weak match is a prompt to look: it compares topics, and cannot tell what a work shows."


def summary(reply: replies.Findings, left_out: int) -> list[str]:
    """Returns the closing lines. They say "nothing to report" only if everything was read and judged."""
    kinds = Counter(finding.kind for finding in reply.findings if not finding.dismissed)
    found = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
    outcome = found or ("nothing to report" if reply.fully_checked else "no finding in what could be checked")
    where = f" in {counted(len(reply.files), 'file')}" if reply.files else ""  # The pad's draft is in no file.
    counts = f"{counted(reply.citations, 'citation')}{where}, {reply.judged:,} judged"
    dismissed = f"; {reply.dismissed:,} dismissed" if reply.dismissed else ""
    lines = [f"{counts}: {outcome}{dismissed}."]
    if reply.fully_checked:
        return lines
    gaps = {
        "no citation was found": not reply.citations,
        f"{counted(reply.not_in_library, 'citation')} of works that your library lacks": reply.not_in_library,
        f"{counted(reply.unread, 'place')} that could not be read": reply.unread,
        f"{counted(left_out, 'other document')} left out": left_out,
    }
    why = "; ".join(gap for gap, is_so in gaps.items() if is_so)
    why = why or ("reversed findings were not checked" if reply.judged else "only the keys were checked")
    return [*lines, f"Not fully checked: {why}."]


def caveats(reply: replies.Findings) -> list[str]:
    return [_WEAK_MATCH] if any(finding.kind == FindingKind.WEAK_MATCH for finding in reply.findings) else []


def left_out_notices(main: str, others: list[str]) -> list[str]:
    return [f"These are no part of {main}, so were left out: {listed(others)}."] if others else []


def quoted_sentence(finding: replies.Finding) -> str | None:
    """Returns the writer's sentence, if it bears on the finding."""
    return None if finding.kind in _ABOUT_THE_KEY else finding.sentence


def nothing_fits(finding: replies.Finding) -> bool:
    """Returns whether the finding's suggestions are only the nearest of works that do not fit."""
    return any(work.fits is False for work in finding.suggestions)


def worth_showing(finding: replies.Finding) -> list[replies.Remedy]:
    works = [
        work for work in finding.suggestions if work.confidence is None or work.confidence >= _LEAST_SHOWN_CONFIDENCE
    ]
    return as_shown(works, nothing_fits(finding))
