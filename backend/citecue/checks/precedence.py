"""Leaves each citation the one piece of advice that says most exactly what is wrong with it."""

from collections.abc import Sequence

from citecue.api.replies import FindingKind
from citecue.checks.review import Finding

_MOST_SPECIFIC_FIRST = (
    FindingKind.RETRACTED,
    FindingKind.WRONG_AUTHOR,
    FindingKind.WRONG_YEAR,
    FindingKind.WRONG_NUMBER,
    FindingKind.REVERSED,
    FindingKind.SECOND_HAND,
    FindingKind.BETTER_SOURCE,
    FindingKind.TWO_KEYS,
    FindingKind.WEAK_MATCH,
)


def most_specific(findings: Sequence[Finding]) -> list[Finding]:
    """Returns the findings in their order. One of any other kind, such as a missing entry, always stays."""
    advice = (finding for finding in findings if finding.kind in _MOST_SPECIFIC_FIRST)
    best: dict[tuple[str, int, str | None], Finding] = {}
    for finding in sorted(advice, key=lambda finding: _MOST_SPECIFIC_FIRST.index(finding.kind)):
        best.setdefault((finding.file, finding.start, finding.key), finding)
    return [
        one for one in findings if one.kind not in _MOST_SPECIFIC_FIRST or one is best[one.file, one.start, one.key]
    ]
