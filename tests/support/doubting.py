"""Makes the check doubt every citation of a known work, to test what becomes of findings without any model."""

from msgspec.structs import replace

from citecue.api.replies import FindingKind, Quote
from citecue.checks.keys import bad_keys, unfilled_marks
from citecue.checks.review import Finding
from citecue.features.check import check

LINK = "zotero://open-pdf/library/items/ABCD2345?page=4"
# It has what a terminal, Markdown or XML would obey, and a line break that could start a line like one of ours.
AWKWARD = "Recall rose by 21%\x1b[2J in [bold]**all**[/bold]\n<w:t>groups</w:t> &amp; \u202eages."
AS_SHOWN = "Recall rose by 21%[2J in [bold]**all**[/bold] <w:t>groups</w:t> &amp; ages."
QUOTE = Quote(
    text=AWKWARD,
    marked=None,
    verbatim=True,
    kind="body",
    source="page 4",
    move=None,
    corrected=False,
    page=4,
    link=LINK,
)


def doubt_every_citation(monkeypatch, kinds=(FindingKind.WRONG_NUMBER,)):
    present = check.present_finding

    def doubts(review):
        uses = [use for use in review.key_uses if review.draft.keys.item(use.key)]
        return [Finding.at_key(kind, "Look again.", use) for use in uses for kind in kinds]

    def with_quote(*arguments):
        finding = present(*arguments)
        return replace(finding, quote=QUOTE) if finding.kind in kinds else finding

    monkeypatch.setattr(check, "CHECKS", (unfilled_marks, bad_keys, doubts))
    monkeypatch.setattr(check, "present_finding", with_quote)
