"""Prints the findings of a check, and sums up how much it could judge."""

from rich.text import Text

from citecue.api import replies
from citecue.cli.manuscripts import shown_place
from citecue.cli.terminal import out, print_notices
from citecue.cli.works import confidence_label
from citecue.display import Severity, byline, offer_says, one_line, paper_says, severity, shortened
from citecue.features.check.wording import caveats, quoted_sentence, summary, worth_showing

_LONGEST_QUOTE = 300


def print_findings(reply: replies.Findings, left_out: int) -> None:
    for finding in reply.findings:
        _print_finding(finding)
    print_notices(reply.notices)
    for line in summary(reply, left_out):
        out.print(line, soft_wrap=True)
    for caveat in caveats(reply):
        out.print(caveat, soft_wrap=True, style="dim")
    if id := next((finding.id for finding in reply.findings if finding.id and not finding.dismissed), None):
        out.print(f"To dismiss a finding, run the check with its id: --dismiss {id}", soft_wrap=True, style="dim")
    if id := next((finding.id for finding in reply.findings if finding.dismissed), None):
        out.print(f"To restore a finding, run the check with its id: --restore {id}", soft_wrap=True, style="dim")
    elif reply.dismissed:
        out.print("To list the dismissed findings, add --show-dismissed.", soft_wrap=True, style="dim")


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
    sentence = quoted_sentence(finding)
    if finding.quote:
        return [*([f"You wrote: “{sentence}”"] if sentence else []), *paper_says(finding)]
    return [f"“{shortened(sentence, _LONGEST_QUOTE)}”"] if sentence else []
