"""Words a check for the web page, which shows what the command prints."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from citecue.api import replies
from citecue.display import Severity, offer_says, severity, worth_quoting
from citecue.features.check.wording import caveats, left_out_notices, quoted_sentence, summary, worth_showing

_SEVERITIES: dict[Severity, Literal["fault", "note", "guess"]] = {
    Severity.FAULT: "fault",
    Severity.NOTE: "note",
    Severity.GUESS: "guess",
}


def report(found: replies.Findings, documents: list[str], shown: Callable[[str], str]) -> replies.CheckReport:
    """Returns the report on the first of the documents. `shown` rewords each text that may hold a path."""
    left_out = documents[1:]
    found = replace(found, fully_checked=found.fully_checked and not left_out)
    notices = left_out_notices(documents[0], left_out) if documents else []
    return replies.CheckReport(
        complete=found.complete,
        progress=found.progress,
        notices=[*notices, *map(shown, found.notices), *caveats(found)],
        findings=[_reported(finding, shown) for finding in found.findings if found.complete],
        summary=summary(found, len(left_out)),
        documents=documents,
        takes_comments=False,
    )


def _reported(finding: replies.Finding, shown: Callable[[str], str]) -> replies.ReportedFinding:
    return replies.ReportedFinding(
        kind=finding.kind,
        severity=_SEVERITIES[severity(finding)],
        place=", ".join(filter(None, (shown(finding.file or ""), _within_file(finding.location)))),
        message=shown(finding.message),
        sentence=quoted_sentence(finding),
        quote=finding.quote,
        remedies=[
            replace(work, evidence=worth_quoting(work)[:1] if offer_says(finding, work) else [])
            for work in worth_showing(finding)
        ],
        id=finding.id,
        dismissed=finding.dismissed,
    )


def _within_file(where: replies.Range | replies.OfficePlace) -> str:
    if isinstance(where, replies.OfficePlace):
        return where.place
    return f"{f'cell {where.cell}, ' if where.cell else ''}line {where.line}, column {where.column}"
