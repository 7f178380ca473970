"""Holds the wording that completions, hovers and lists share."""

from collections.abc import Sequence

from citecue.api import replies
from citecue.display import (
    NOT_IN_LIBRARY,
    RETRACTED,
    Work,
    byline,
    contradicts,
    missing_byline,
    missing_title,
    percent,
    shortened,
)
from citecue.lsp.connection import Connection
from citecue_core.text.html import plain_text

NOTHING_FITS = "Nothing in your library seems to fit here."

_LONGEST_MISSING_NAME = 40


def flagged_title(work: Work) -> str:
    """Returns the title, or the key if there is none, after a warning if the work is retracted."""
    return f"{RETRACTED if work.retracted else ''}{work.title or work.citekey}"


def confidence_of(work: Work) -> str:
    """Returns a suggestion's confidence, such as "62%". It is empty for a work that has none."""
    return percent(work.confidence) if isinstance(work, replies.Candidate) else ""


def source_line(work: Work) -> str:
    """Returns a line such as "Lindqvist et al. 2019 · Sleep · 62% confidence"."""
    confidence = confidence_of(work) and f"{confidence_of(work)} confidence"
    container = plain_text(work.csl.get("container-title", ""))
    return " · ".join(filter(None, (byline(work, with_verdict=False), container, confidence)))


def summary(work: Work) -> str:
    """Returns what stands beside a completion's key, such as "62% Contradicts: Naps and memory"."""
    warnings = "Contradicts:" if contradicts(work) else "", "Guessed:" if work.guessed else ""
    return " ".join(filter(None, (confidence_of(work), *warnings, flagged_title(work))))


def missing_label(work: replies.MissingWork) -> str:
    name = missing_byline(work) if work.authors else missing_title(work)
    return f"{NOT_IN_LIBRARY}: {shortened(name, _LONGEST_MISSING_NAME)}"


def why_empty(connection: Connection, notices: Sequence[str], typed: str = "") -> str:
    """Returns why a reply with these notices has no works. It asks the server, and so blocks."""
    no_match = typed and f"Nothing in your library matches “{typed}”."
    return connection.why_not_ready() or " ".join(notices) or no_match
