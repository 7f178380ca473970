"""Turns one finding into a diagnostic and its quick fixes."""

from lsprotocol import types

from citecue.api import replies
from citecue.api.replies import FindingKind, Verdict
from citecue.display import (
    VERDICTS,
    Severity,
    byline,
    contradicts,
    offer_says,
    one_line,
    paper_says,
    severity,
    shortened,
)
from citecue.lsp.buffers import Buffer
from citecue.lsp.features.citing import add_command

DISMISS_COMMAND = "citecue.dismiss"
OPEN_COMMAND = "citecue.openQuote"
SOURCE = "CiteCue"

_LONGEST_TITLE = 60
_MARKS = {
    Severity.FAULT: types.DiagnosticSeverity.Warning,
    Severity.NOTE: types.DiagnosticSeverity.Information,
    Severity.GUESS: types.DiagnosticSeverity.Hint,
}


def diagnostic(buffer: Buffer, finding: replies.Finding, with_link: bool = False) -> types.Diagnostic:
    """Returns the finding with its quotes in the message, which every editor shows, and as plain text."""
    quote, lines = finding.quote, [one_line(finding.message), *paper_says(finding)]
    for best in finding.suggestions[:1]:
        lines += offer_says(finding, best, f"{byline(best)} says")
    return types.Diagnostic(
        buffer.positions.range(finding.start, finding.end),
        "\n".join(lines),
        _MARKS[severity(finding)],
        code=finding.kind.value,
        code_description=types.CodeDescription(quote.link) if with_link and quote and quote.link else None,
        source=SOURCE,
    )


def still_good(buffer: Buffer, finding: replies.Finding) -> list[replies.Remedy]:
    """Returns the suggestions whose keys still mean their works. The bibliography may have changed since the check."""
    bibliography = buffer.bibliography

    def is_good(work: replies.Remedy) -> bool:
        has_entry = work.citekey in bibliography.records
        if has_entry and work.citekey == finding.key:  # The entry that was missing has been added.
            return False
        return bibliography.key_for(work.as_library_item()) == work.citekey if work.id else has_entry

    return list(filter(is_good, finding.suggestions))


def quick_fix(buffer: Buffer, finding: replies.Finding, work: replies.Remedy) -> types.CodeAction:
    key, title = work.citekey, shortened(one_line(work.title), _LONGEST_TITLE)
    fix = types.CodeAction(
        f"Add {key} to the bibliography",
        types.CodeActionKind.QuickFix,
        [diagnostic(buffer, finding)],
        command=add_command(buffer, key, work),
    )
    if work.edit and key != finding.key:
        is_new = finding.kind == FindingKind.NEEDS_CITATION
        warning = f" ({VERDICTS[Verdict.CONTRADICTS].lower()})" if contradicts(work) else ""
        fix.title = f"Cite {byline(work)}: {title}" if is_new else f"Change to {key}{warning}: {title}"
        change = types.TextEdit(buffer.positions.range(work.edit.start, work.edit.end), work.edit.text)
        fix.edit = types.WorkspaceEdit({buffer.uri: [change]})
    return fix


def other_actions(buffer: Buffer, finding: replies.Finding, opens_links: bool) -> list[types.CodeAction]:
    """Returns the actions that leave the text alone: opening the quoted paper, and dismissing the finding."""

    def action(title: str, name: str) -> types.CodeAction:
        command = types.Command(title, name, arguments=[finding.id])
        return types.CodeAction(title, types.CodeActionKind.QuickFix, [diagnostic(buffer, finding)], command=command)

    if not finding.id:
        return []
    key = f" for {finding.key}" if finding.key else ""
    dismiss = action(f"Dismiss this {finding.kind} finding{key}", DISMISS_COMMAND)
    if not (opens_links and finding.quote and finding.quote.link):
        return [dismiss]
    page = f" at page {finding.quote.shown_page}" if finding.quote.page else ""
    return [action(f"Open the paper{page}", OPEN_COMMAND), dismiss]
