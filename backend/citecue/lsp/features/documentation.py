"""Writes what an editor shows beside a completion: the work, and the evidence for it."""

from collections.abc import Sequence

from citecue.api import replies
from citecue.api.replies import Verdict
from citecue.display import (
    NOT_IN_LIBRARY,
    VERDICTS,
    Work,
    cited_for_this,
    doi_link,
    missing_byline,
    missing_title,
    one_line,
    origin_label,
    worth_quoting,
)
from citecue.lsp.features.labels import flagged_title, source_line
from citecue.lsp.protocol.markup import StyledParagraph

_UNREAD = "It has not been read closely yet, so it may support your claim or contradict it."


def about_work(work: Work, notices: Sequence[str], is_provisional: bool = False) -> list[StyledParagraph]:
    heading = [StyledParagraph(lead=flagged_title(work)), StyledParagraph(source_line(work))]
    if not isinstance(work, replies.Candidate):
        return [*heading, StyledParagraph("From the bibliography.")]
    verdict = StyledParagraph(lead=VERDICTS[work.verdict] if work.verdict else "")
    if is_provisional and work.verdict == Verdict.ON_TOPIC:
        verdict = StyledParagraph(_UNREAD, f"{verdict.lead}.")
    evidence = (StyledParagraph(quote.text, f"{origin_label(quote)}:", quote.marked) for quote in worth_quoting(work))
    return [*heading, *map(StyledParagraph, notices), verdict, *evidence]


def about_missing(work: replies.MissingWork) -> list[StyledParagraph]:
    link = doi_link(work.doi)
    return [
        StyledParagraph(lead=missing_title(work)),
        StyledParagraph(missing_byline(work)),
        StyledParagraph(f"{NOT_IN_LIBRARY}, so it cannot be cited yet."),
        *(StyledParagraph(quote.text, f"{cited_for_this(quote)}:", quote.marked) for quote in work.evidence),
        StyledParagraph(one_line(work.reference), "Reference:"),
        StyledParagraph(lead=link and "DOI:", link=link),
    ]
