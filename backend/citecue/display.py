"""Holds the wording that the commands and the language server share. It is plain text, which each of them styles."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import TypeVar
from urllib.parse import quote_plus

from msgspec.structs import replace

from citecue.api import replies
from citecue.api.replies import FindingKind, Verdict
from citecue_core.library.items import Item, author_year
from citecue_core.text.controls import without_controls

RETRACTED = "Retracted: "
GUESSED = "guessed record"
NOT_IN_LIBRARY = "Not in your library"
VERDICTS = {
    Verdict.SUPPORTS: "Supports your claim",
    Verdict.CONTRADICTS: "Contradicts your claim",
    Verdict.ON_TOPIC: "On the topic",
}
_MOST_LISTED_NAMES = 5
_DOI = re.compile(r"(10\.\d{4,9}(?:\.\d+)*)/(\S+)", re.ASCII)

Work = replies.Item | Item  # An `Item` here is an entry of the user's own bibliography.
_Candidate = TypeVar("_Candidate", bound=replies.Candidate)


class Severity(Enum):
    FAULT = auto()  # It fails `citecue check`, and is a warning in an editor.
    NOTE = auto()  # It is certain but may do no harm, or has the paper's own words to show for it.
    GUESS = auto()  # A model made it, and may be wrong.


_SEVERITIES = {
    FindingKind.UNKNOWN_KEY: Severity.FAULT,
    FindingKind.MISSING_ENTRY: Severity.FAULT,
    FindingKind.MISSING_FILE: Severity.FAULT,
    FindingKind.RETRACTED: Severity.FAULT,
    FindingKind.OLD_KEY: Severity.NOTE,
    FindingKind.GUESSED_ENTRY: Severity.NOTE,
    FindingKind.UNREAD: Severity.NOTE,
    FindingKind.WRONG_NUMBER: Severity.NOTE,
    FindingKind.REVERSED: Severity.NOTE,
    FindingKind.WRONG_AUTHOR: Severity.NOTE,
    FindingKind.WRONG_YEAR: Severity.NOTE,
    FindingKind.SECOND_HAND: Severity.NOTE,
    FindingKind.BETTER_SOURCE: Severity.NOTE,
    FindingKind.TWO_KEYS: Severity.NOTE,
}


def severity(finding: replies.Finding) -> Severity:
    """Returns how grave a finding is. A kind that the table does not list is a guess."""
    return Severity.FAULT if finding.lacks_entry else _SEVERITIES.get(finding.kind, Severity.GUESS)


def paper_says(finding: replies.Finding) -> list[str]:
    """Returns a line such as "The paper says (page 4): “…”", if the finding quotes the cited work."""
    if not (quote := finding.quote):
        return []
    if quote.kind == "title":
        return [one_line(f"The work's title is “{quote.text}”")]
    is_silent = finding.kind == FindingKind.BETTER_SOURCE
    return [_quote_line("The cited paper's nearest sentence" if is_silent else "The paper says", quote)]


def offer_says(finding: replies.Finding, work: replies.Remedy, lead: str = "It says") -> list[str]:
    """Returns a line with an offered work's sentence, if that supports the claim or is the reason for the finding."""
    matters = work.verdict == replies.Verdict.SUPPORTS or finding.kind == FindingKind.BETTER_SOURCE
    return [_quote_line(lead, quote) for quote in worth_quoting(work)[:1] if matters]


def _quote_line(lead: str, quote: replies.Quote) -> str:
    """Returns the quote with its source. Only what is word for word has quotation marks."""
    return one_line(f"{lead} ({quote.source}): " + (f"“{quote.text}”" if quote.verbatim else quote.text))


def contradicts(work: Work) -> bool:
    return isinstance(work, replies.Candidate) and work.verdict == Verdict.CONTRADICTS


def one_line(text: str) -> str:
    """Returns the text without line breaks and control characters, so that it cannot pass for a line of ours."""
    return without_controls(" ".join(text.split()))


def shortened(text: str, longest: int) -> str:
    """Returns at most `longest` characters of the text, with an ellipsis if it was cut."""
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"


def counted(count: int, noun: str) -> str:
    """Returns a count with its noun, such as "1 item" or "1,200 items"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], separator: str = ", ") -> str:
    """Returns the first few names for a notice, with a count of the rest."""
    more = len(names[_MOST_LISTED_NAMES:])
    return separator.join(names[:_MOST_LISTED_NAMES]) + (f" and {more} more" if more else "")


def percent(confidence: float | None) -> str:
    return "" if confidence is None else f"{confidence:.0%}"


def byline(work: Work, tell_apart: bool = True, with_verdict: bool = True) -> str:
    """Returns a name such as "Lindqvist et al. 2019", or "Knott 1990, vol. 2" if the library has another volume.

    It says if the record is a guess or contradicts the claim, so that everything which names a work does. Turn
    `with_verdict` off only where the verdict is shown beside it.
    """
    surnames = [author.partition(",")[0] for author in work.authors]
    distinction = work.distinction if tell_apart and isinstance(work, replies.Item) else ""
    name = ", ".join(filter(None, (author_year(surnames, work.year), distinction)))
    name = f"{name} ({GUESSED})" if work.guessed else name
    return f"{name} ({VERDICTS[Verdict.CONTRADICTS].lower()})" if with_verdict and contradicts(work) else name


def missing_title(work: replies.MissingWork) -> str:
    """Returns the work's title, or its whole reference if that gave none."""
    return one_line(work.title or work.reference)


def missing_byline(work: replies.MissingWork) -> str:
    """Returns a name such as "Lee et al. 2019", or "" if the reference gave neither authors nor a year."""
    surnames = [author.partition(",")[0] for author in work.authors]
    return one_line(author_year(surnames, work.year)) if surnames or work.year else ""


def doi_link(doi: str | None) -> str:
    """Returns the address of a DOI, or "" if it is none. It is from a PDF, so all its signs are escaped."""
    found = _DOI.fullmatch(doi) if doi and doi.isprintable() else None
    return f"https://doi.org/{found[1]}/{quote_plus(found[2])}" if found else ""


def guess_notices(keys: Iterable[str]) -> list[str]:
    """Returns what to tell someone who has just cited these keys, whose entries were written from guessed records."""
    listed = ", ".join(dict.fromkeys(keys))
    notice = f"CiteCue guessed the record of {listed} from the PDF, so a note in the entry marks it as unverified."
    return [f"{notice} Compare it with the paper before you publish."] if listed else []


def origin_label(sentence: replies.Sentence | replies.Quote) -> str:
    """Returns where a sentence is from, such as "Result" in an abstract, "Result, page 4" or "Your note"."""
    if isinstance(sentence, replies.Sentence) or sentence.source == "abstract":
        return (sentence.move or "untagged").capitalize()
    page = f"page {sentence.shown_page}" if sentence.page else ""  # The source of a citing sentence leaves it out.
    label = ", ".join(filter(None, (sentence.move, sentence.source, "" if page in sentence.source else page)))
    return label[:1].upper() + label[1:]


def cited_for_this(quote: replies.Quote) -> str:
    """Returns who cites a missing work in this sentence, such as "Cited for this by Lee 2019, page 4"."""
    return one_line(re.sub("^As cited", "Cited for this", origin_label(quote)))


def worth_quoting(work: replies.Candidate) -> list[replies.Quote]:
    """Returns a work's evidence. Its title is on show already, and is quoted only if a verdict rests on it."""
    judged = work.evidence[:1] if work.verdict in (Verdict.SUPPORTS, Verdict.CONTRADICTS) else []
    return [quote for quote in work.evidence if quote.kind != "title" or quote in judged]


def beside_title(sentences: Sequence[replies.Sentence | replies.Quote]) -> list[replies.Sentence | replies.Quote]:
    """Returns a search result's sentences. Its title is on show already, and is quoted only if nothing else matches."""
    return [one for one in sentences if not (isinstance(one, replies.Quote) and one.kind == "title")] or list(sentences)


def as_shown(works: Sequence[_Candidate], nothing_fits: bool) -> list[_Candidate]:
    """Returns the works without their confidences if nothing fits, since a confidence would contradict that."""
    return [replace(work, confidence=None) if nothing_fits else work for work in works]
