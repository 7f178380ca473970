"""Prints the findings of a check, and sums up how much it could judge."""

from collections import Counter

from rich.text import Text

from citecue.api import replies
from citecue.api.replies import FindingKind
from citecue.cli.manuscripts import nothing_fits, shown_place
from citecue.cli.terminal import out, print_notices
from citecue.cli.works import confidence_label
from citecue.display import Severity, as_shown, byline, counted, offer_says, one_line, paper_says, severity, shortened

# The sentences of these findings are not worth quoting.
_ABOUT_THE_KEY = (
    FindingKind.UNKNOWN_KEY,
    FindingKind.OLD_KEY,
    FindingKind.MISSING_ENTRY,
    FindingKind.UNREAD,
    FindingKind.TWO_KEYS,
)
_LONGEST_QUOTE = 300
_LEAST_SHOWN_CONFIDENCE = 0.03


def print_findings(reply: replies.Findings, left_out: int) -> None:
    for finding in reply.findings:
        _print_finding(finding)
    print_notices(reply.notices)
    for line in summary(reply, left_out):
        out.print(line, soft_wrap=True)
    if any(finding.kind == FindingKind.WEAK_MATCH for finding in reply.findings):
        caveat = "A weak match is a prompt to look: it compares topics, and cannot tell what a work shows."
        out.print(caveat, soft_wrap=True, style="dim")
    if id := next((finding.id for finding in reply.findings if finding.id and not finding.dismissed), None):
        out.print(f"To dismiss a finding, run the check with its id: --dismiss {id}", soft_wrap=True, style="dim")
    if id := next((finding.id for finding in reply.findings if finding.dismissed), None):
        out.print(f"To restore a finding, run the check with its id: --restore {id}", soft_wrap=True, style="dim")
    elif reply.dismissed:
        out.print("To list the dismissed findings, add --show-dismissed.", soft_wrap=True, style="dim")


def summary(reply: replies.Findings, left_out: int) -> list[str]:
    """Returns the closing lines. They say "nothing to report" only if everything was read and judged."""
    kinds = Counter(finding.kind for finding in reply.findings if not finding.dismissed)
    found = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
    outcome = found or ("nothing to report" if reply.fully_checked else "no finding in what could be checked")
    counts = f"{counted(reply.citations, 'citation')} in {counted(len(reply.files), 'file')}, {reply.judged:,} judged"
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


def _print_finding(finding: replies.Finding) -> None:
    colour = "bold red" if severity(finding) is Severity.FAULT else "bold yellow"
    kind = (f"{finding.kind} (dismissed)", "dim") if finding.dismissed else (str(finding.kind), colour)
    place, id = (f"{shown_place(finding)}: ", "bold"), (f" [{finding.id}]" if finding.id else "", "dim")
    out.print(Text.assemble(place, kind, ": ", one_line(finding.message), id), soft_wrap=True)
    for quote in _quotes(finding):
        out.print(f"    {quote}", style="italic", soft_wrap=True)
    for work in worth_showing(finding):
        confidence = confidence_label(work.confidence)
        confidence.align("right", 4)
        line = Text.assemble("    ", confidence, " ", (work.citekey, "cyan"), f"  {byline(work)}: {work.title}")
        if out.is_terminal:
            line.truncate(out.width, overflow="ellipsis")
        out.print(line, soft_wrap=True)
        for quote in offer_says(finding, work):
            out.print(f"         {quote}", style="italic", soft_wrap=True)
    out.print()


def _quotes(finding: replies.Finding) -> list[str]:
    """Returns the writer's sentence and the paper's. Two that are compared are whole, as a cut could hide the point."""
    sentence = None if finding.kind in _ABOUT_THE_KEY else finding.sentence
    if finding.quote:
        return [*([f"You wrote: “{sentence}”"] if sentence else []), *paper_says(finding)]
    return [f"“{shortened(sentence, _LONGEST_QUOTE)}”"] if sentence else []


def worth_showing(finding: replies.Finding) -> list[replies.Remedy]:
    works = [
        work for work in finding.suggestions if work.confidence is None or work.confidence >= _LEAST_SHOWN_CONFIDENCE
    ]
    return as_shown(works, nothing_fits(finding))
