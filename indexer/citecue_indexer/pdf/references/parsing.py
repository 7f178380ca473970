"""Parses an entry of a reference list, in any common style, into its authors, title, year and place."""

import re
from itertools import starmap

from citecue_core.library.cited_works import ParsedReference
from citecue_indexer.pdf.characters import HAN, UPPER, YEAR, clean
from citecue_indexer.pdf.references.authors import Byline, letters, read_byline
from citecue_indexer.pdf.references.doi import is_own_doi, split_off_doi
from citecue_indexer.pdf.references.entries import LONGEST_ENTRY_CHARACTERS
from citecue_indexer.pdf.references.identity import ADDRESS, NO_WORK, PREPRINT, has_title, without_label
from citecue_indexer.pdf.references.title_end import split_off_title

_MOST_AUTHORS = 20
_YEAR = re.compile(rf"(?<![\d:：–/-])(?<!pp\. )(?<!\bvol\. )({YEAR})(?![\d–]|-\d)")
_YEAR_IN_BRACKETS = re.compile(rf"[(（](?:[^()]{{0,80}} )?({YEAR})[a-z]?[)）]")
_YEAR_OF_A_MEETING = re.compile(rf"[A-Za-z][’'-]({YEAR})(?!\d)")
_VOLUME_AND_PAGE = re.compile(
    r"(?<![\w.–-])(\d{1,4})(?: ?[(（][^()]{1,12}[)）]|, no\. ?[\d–-]+)?"
    r"[ ,:：]{1,5}(?:(?:pp?\.|pages) ?)?[A-Ze]?(\d{1,7})(?!\d)"
)
_NUMBERS_NEXT = re.compile(r"[^\d]{0,60}\d")
# Extraction often loses the spaces of the Latin text in a Chinese journal.
_GLUED_NAME = re.compile(rf"(?<![^,，])([{UPPER}][a-z]+)([A-Z]{{1,3}})(?=[,，.])")
_NAMES_LEFT = re.compile(
    r"(?:[,;&] ?| and | (?=[A-Z]\b))(?:[^\d.:“\"(]|(?<=\b[A-Z])\.|(?<=\b[CZ]s)\.){1,250}?"
    r"(?:(?<!\b[A-Z])(?<!\b[CZ]s)\.|\.?:|(?=[“\"(]))"
)
_NAMES_UP_TO_DATE = re.compile(rf"[^\d(“\"]{{1,400}}(?=\({YEAR}[a-z]?\)[.:]? [{UPPER}]\w* \w)")
_MID_SENTENCE = re.compile(r"(?:,| and|:)? (?!and |in |von |van |der )[a-z]{3,}[ ,]")
_VANCOUVER_DATE = re.compile(rf"{YEAR} ?; ?\d")
_IMPRINT = re.compile(rf" \([^()]{{2,80}} {YEAR}\)|, [{UPPER}][\w/-]*(?: [{UPPER}]\w*)?,? {YEAR}(?!\d)")
_UNREAD_AUTHOR = re.compile(
    rf"([^\W\d](?:[^\d.。“\"]|(?<=\b[A-Z])\.){{1,300}}?)(?:(?<!\b[A-Z])\.(?= )|。|(?=[“\"(]{YEAR}))"
)
# GB/T 7714 puts no stop after an initial, and marks the kind of work after its title.
_BEFORE_TYPED_TITLE = re.compile(r"([^\d.]{2,200})\.(?=[^\[]{4,400}\[ ?[A-Z]{1,2}(?:/OL)? ?\])")
_BARE_INITIALS = re.compile(r"[A-Z](?: ?[A-Z]){0,2}")
_INITIALS_LAST = re.compile(rf"(.*[a-z]) ?({_BARE_INITIALS.pattern})")
_BODY = re.compile(
    r"\b(?:Organi[sz]ation|Association|Institute|Society|Committee|Commission|Council|Consortium|Group|Team|Agency"
    r"|Ministry|Department|Bureau|Office|Cent(?:er|re)s?|Nations|Bank|Foundation|Collaboration|International|Initiative)\b"
)
_DATE_NEXT = re.compile(rf"[ .,]*\(?({YEAR})[a-z]?(?:\)|[.,:])")


def parse_reference(reference: str) -> ParsedReference:
    text, doi = split_off_doi(without_label(clean(reference[:LONGEST_ENTRY_CHARACTERS])))
    text = _GLUED_NAME.sub(r"\1 \2", text)
    byline = _byline(text)
    authors, year, rest = _after_byline(text, byline) if byline else _without_byline(text)
    title, tail = split_off_title(rest)
    if not has_title(text) and _VOLUME_AND_PAGE.search(_without_year(rest)) and _is_journal(title, tail):
        title, tail = "", rest
        if len(authors) > 1 and rest.startswith(".") and not text[: -len(rest)].endswith(("al", ")")):
            # "J. Chem. Phys." starts like one more author.
            authors = authors[:-1] if authors[-1].endswith(", J.") else authors
    if NO_WORK.match(letters(title)):
        return ParsedReference()
    doi = doi if is_own_doi(doi, tail if not year else f"({year}) {tail.replace(str(year), '')}") else ""
    is_preprint, tail = bool(PREPRINT.search(tail)), ADDRESS.sub("", tail)
    year = year or _year(tail)
    place = _VOLUME_AND_PAGE.search(_without_year(tail, year))
    volume, page = place.groups() if place else ("", "")
    return ParsedReference(title, authors[:_MOST_AUTHORS], year, doi, volume, page, is_preprint)


def _byline(text: str) -> Byline | None:
    """Reads the authors, and gives back a title's words that passed for a name."""
    byline = read_byline(text)
    if not byline or byline.is_dated:
        return byline
    stop, comma = text.rfind(". ", 0, byline.end), text.rfind(", ", 0, byline.end)
    goes_on = _MID_SENTENCE.match(text, byline.end) or (not byline.has_initials and _VANCOUVER_DATE.search(text))
    if (
        stop > 0
        and text[stop + 2 : byline.end] == byline.surnames[-1]
        and goes_on
        and text[byline.end : byline.end + 1] != "."
    ):
        return read_byline(text[: stop + 1]) or byline  # It is as in "Alder B. Dances and flights".
    is_listed = len(byline.surnames) > 1 and not byline.has_initials and " and " not in text[comma : byline.end]
    if comma > 0 and is_listed and _IMPRINT.match(text, byline.end):
        return read_byline(text[:comma]) or byline  # It is as in "Ann Alder, The Hive (Paris, 1998)".
    return byline


def _after_byline(text: str, byline: Byline) -> tuple[tuple[str, ...], int | None, str]:
    """Returns the authors, the year if it follows them, and the rest."""
    both = zip(byline.surnames, byline.given_names, strict=True)
    authors = tuple(starmap(_name, both))
    rest = re.sub(rf"^[–-]{YEAR}\)?", "", text[byline.end :])
    for pattern in () if byline.is_dated else (_NAMES_UP_TO_DATE, _NAMES_LEFT):
        if (left := pattern.match(rest)) and _are_names(left[0]):
            return authors, *_dated(rest[left.end() :])
    return authors, int(byline.year) if byline.year else None, rest


def _name(surname: str, given: str) -> str:
    """Returns a person's name as "Family, Given", and the name of a body as it is."""
    if _BODY.search(surname) or not given:
        return f"{given} {surname}".replace(", ", " ").strip()
    if _BARE_INITIALS.fullmatch(surname) and not given.isupper():
        surname, given = given, surname
    if _BARE_INITIALS.fullmatch(given):
        given = " ".join(f"{initial}." for initial in given.replace(" ", ""))
    return f"{surname}, {given}"


def _without_byline(text: str) -> tuple[tuple[str, ...], int | None, str]:
    """Takes what comes before the first stop for the name of a body, or for names in a form that is not known."""
    if not (found := _BEFORE_TYPED_TITLE.match(text) or _UNREAD_AUTHOR.match(text)):
        return (), None, text
    first = re.split("[,，;]", found[1])[0].strip()
    person = _INITIALS_LAST.fullmatch(first)
    return (_name(person[1], person[2]) if person else first,), *_dated(text[found.end() :])


def _dated(rest: str) -> tuple[int | None, str]:
    date = _DATE_NEXT.match(rest)
    return (int(date[1]), rest[date.end() :]) if date else (None, rest)


def _are_names(text: str) -> bool:
    """Tells whether these are more authors, whom a stray space or an odd name kept from being read."""
    words = re.findall(r"\b[a-z]{4,}", text)
    return (
        len(words) < 2
        and bool(re.search(r"\b[A-Z]{1,2}s?[.,] |\bet al\b|^,? and [A-Z]", text))
        and not re.search(f"[{HAN}]", text)
    )


def _is_journal(title: str, tail: str) -> bool:
    """Tells whether what stands in a title's place is a journal: a few short words, or words that end at the volume."""
    is_abbreviated = len(title) < 12 and bool(_NUMBERS_NEXT.match(tail))
    return is_abbreviated or bool(re.search(r"\d", title + tail[:8]))


def _year(tail: str) -> int | None:
    # A number that a colon or a bracket follows may be a volume.
    plain = sorted(_YEAR.finditer(tail), key=lambda year: tail.startswith((":", "("), year.end()))
    found = _YEAR_IN_BRACKETS.search(tail) or next(iter(plain), None) or _YEAR_OF_A_MEETING.search(tail)
    return int(found[1]) if found else None


def _without_year(text: str, year: int | None = None) -> str:
    return re.sub(rf"[(（]?(?<![\d:–-]){year or YEAR}(?![\d–-])[)）]?", "", text, count=1)
