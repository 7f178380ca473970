"""Finds whom, and which year, a sentence gives for a citation. In doubt it finds none, as a wrong one is an alarm."""

import re
from dataclasses import dataclass

from citecue.checks.citations import Citation
from citecue_core.text.authors import Cue, NamedAuthor, named_authors

ADJOINING = 2  # This many characters may lie between a name and the citation right behind it.
_YEAR = r"(?P<year>(?:1[6-9]|20)\d\d)"
_GAP = re.compile(r"[ (（\[]{0,2}")
# Only these words may come before an author who is the subject of the clause.
_OPENING = re.compile(
    r"(?i)(?:^|[;:] |\b(?:but|whereas|while|and) )[\s,]*"
    r"(?:(?:\w+|for (?:example|instance)|(?:as early as|in) \d{4}), )?"
    r"(?:as (?:\w+ by )?|according to |"
    r"(?:in )?(?:an?|the) (?:[\w-]+ ){0,3}(?:study|paper|article|review|trial|work) (?:by|of) "
    r"|(?:in|by) \d{4} )?\Z"
)
_NOT_SUBJECT = re.compile(r"(?i)(?:following|like|unlike|after|since|with|in|for|from|see|using)\b")
# After any of these, the citation may be for something other than what the author did.
_MOVES_ON = re.compile(
    r"(?i)[;:]|\b(?:we|our|which|who|but|whereas|while|although|others?|later|see|also|e\.g|cf|cited|quoted|reviewed"
    r"|following|based on|in line|consistent|similar|as in|as did|confirm\w*|replicat\w+|extend\w*)\b"
)
_SHOWS_THAT = re.compile(r"(?: ha(?:s|ve)| also)? (?:show|demonstrat|suggest)\w* that ")
_ENDS_WITH_NAME = re.compile(r"\b[A-Z][\w-]*\)?(?: [a-z]+)? ?\Z")
_ENDS_CLAUSE = re.compile(r" ?(?:[.,;:。，；]|$)")
_SECONDARY = re.compile(r"(?i)\b(?:cited|quoted|zit(?:iert|\.)|citado|cité) (?:in|by|nach|en|por|dans|par)\b|转引")
_YEAR_OF_PAPER = re.compile(
    rf"(?i)\b(?:an?|the|their|his|her) (?:[a-z]+ )?{_YEAR} "
    r"(?:paper|article|book|study|review|meta-analysis|monograph)\b"
)
_PUBLISHED = re.compile(rf"\bpublished\b[^,;]{{0,80}}? in {_YEAR}\b")
_YEAR_BEFORE = re.compile(rf"(?:^|[,;] )(?:In|in|Back in|As early as) {_YEAR},? \Z")
_YEAR_AFTER = re.compile(
    rf" ?(?:first )?(?:proposed|introduced|described|presented|showed|reported) "
    rf"(?:[\w-]+ ){{0,6}}in {_YEAR}(?=[.,;]| that|$)"
)
_LONGEST_OPENING_CHARACTERS = 80


@dataclass(frozen=True)
class Credit:
    """Holds what the writer says of a cited work's record."""

    author: NamedAuthor | None
    year: int | None
    is_exact: bool  # The year is given as that of publication, and not as when the work was done.


def credit_of(citation: Citation) -> Credit:
    text = citation.sentence.text
    if _SECONDARY.search(citation.sentence.written):
        return Credit(None, None, False)
    others = [offset for offset, _ in citation.sentence.placed.keys if not citation.start <= offset <= citation.end]
    start = max((offset for offset in others if offset < citation.start), default=0)
    end = min((offset for offset in others if offset > citation.end), default=len(text))
    names = [named for named in named_authors(text) if start <= named.start < citation.start]
    adjoining = (named for named in names if _adjoins(text, named, citation.start))
    author = next(adjoining, None) or _subject(text, names, citation)
    if author and author.year and author.cue == Cue.CITATION:
        return Credit(author, author.year, True)
    is_subject = author is not None and author.end <= citation.start <= author.end + ADJOINING
    stretch = text[start : end if is_subject and not others else citation.start]
    if (published := _PUBLISHED.search(stretch)) and author and not _MOVES_ON.search(stretch):
        return Credit(author, int(published["year"]), True)
    dated = _YEAR_OF_PAPER.search(text, start, citation.start)
    if dated and _MOVES_ON.search(text, dated.end(), citation.start):
        dated = None
    if author and not dated:
        dated = _YEAR_BEFORE.search(text[start : author.start]) or _YEAR_AFTER.match(text, author.end, end)
    year = author.year if author else None
    return Credit(author, int(dated["year"]) if dated else year, False)


def _adjoins(text: str, named: NamedAuthor, offset: int) -> bool:
    is_within = offset < named.end and bool(named.year or text[offset : named.end].strip().startswith("et"))
    return is_within or (offset >= named.end and bool(_GAP.fullmatch(text, named.end, offset)))


def _subject(text: str, names: list[NamedAuthor], citation: Citation) -> NamedAuthor | None:
    """Returns the author in "Lee et al. found that it helps [1]", but not in "Lee et al. used WordNet [1]"."""
    people = [named for named in names if named.cue >= Cue.PERSON or _SHOWS_THAT.match(text, named.end)]
    if len(people) != 1 or not _ENDS_CLAUSE.match(text, citation.end):
        return None
    (named,) = people
    before = text[max(0, named.start - _LONGEST_OPENING_CHARACTERS) : named.start]
    said = text[named.end : citation.start]
    if not _OPENING.search(before) or _NOT_SUBJECT.match(text, named.start) or _MOVES_ON.search(said):
        return None
    is_tool = _ENDS_WITH_NAME.search(said) and " that " not in said and not before.lower().endswith("according to ")
    return None if is_tool else named
