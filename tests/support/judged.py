"""Gives suggestions made-up verdicts and a missing work, to test how clients show them without any model."""

from msgspec.structs import replace

from citecue.api.replies import MissingWork, Quote, Verdict
from tests.support.doubting import AWKWARD, QUOTE

FINDING = replace(QUOTE, text="Naps did not raise recall.")
CITING = Quote(
    text="Naps help [3].",
    marked=["Naps help ", "[3]", "."],
    verbatim=True,
    kind="citation",
    source="as cited by Abe 2020",
    move=None,
    corrected=False,
    page=2,
    link=None,
)
MISSING = MissingWork(
    id="m1",
    title="Sleep <b>and</b> [memory](x)",
    authors=["Lee, A."],
    year=1999,
    doi="10.1000/a>[b](c)#d",
    cited_by=["trees"],
    reference=AWKWARD,
    evidence=[CITING],
)
DOI_LINK = "https://doi.org/10.1000/a%3E%5Bb%5D%28c%29%23d"


def judged(reply, second_look):
    """Returns the reply with a missing work. A second look turns the list round, and its last then contradicts."""
    works = [replace(work, verdict=Verdict.ON_TOPIC) for work in reply.suggestions]
    if second_look and works:
        works = [*works[:0:-1], replace(works[0], verdict=Verdict.CONTRADICTS, evidence=[FINDING])]
    return replace(reply, suggestions=works, missing=[MISSING], provisional=not second_look)
