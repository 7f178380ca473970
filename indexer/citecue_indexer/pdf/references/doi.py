"""Reads a reference's own DOI. A click adds it to Zotero, so in doubt there is none."""

import re
from urllib.parse import unquote

from citecue_indexer.pdf.characters import YEAR

_START = re.compile(r"(?<![\d.])10 ?\. ?(\d{4,9}) ?(?:/|%2[Ff]) ?")
_PIECE = re.compile(r"[!-~–−]{1,200}")
# A new field of the entry starts like this, with or without a space before it.
_NEXT_FIELD = re.compile(r"(?i:PMC?ID|PMC\d|PubMed|Epub|ISBN|ISSN|arXiv:|https?:|www\.|doi:)|\[|[,;](?=[A-Z][a-z]|$)")
_MAY_GO_ON = re.compile(r"[\w(][\w.()/:;<>+–-]*[,\]]?")
_BARE_YEAR = re.compile(rf"\(?{YEAR}[a-z]?\)?[.,;]*")
_PAGE_OF_A_SITE = re.compile(r"(?:/(?:abstract|full|e?pdf|meta|html)|\.pdf|\.full|\.abstract)+$|[?#&]\w+=.*")
_OF_ANOTHER = re.compile(r"(?i)\b(?:errat(?:um|a)|corrigendum|correction|comment|retraction|reprinted|update)\b")
_OF_A_BOOK = re.compile(r"/(?:[a-z]{1,3})?97[89][\d-]{10,14}$|/[0-9]-\d+-\d+-[\dx]$|/b\d{5,6}$")
_IN_A_BOOK = re.compile(r"\b[Ii]n:? [A-Z]|//(?!dx|doi|www)|\([Ee]ds?\.?\)")
_MOST_LINES = 3


def split_off_doi(reference: str) -> tuple[str, str]:
    """Returns the reference up to its first DOI, and that DOI in lower case. It is "" if it may not be whole."""
    if not (start := _START.search(reference)):
        return reference, ""
    suffix, position = "", start.end()
    for _ in range(_MOST_LINES):
        piece = _PIECE.match(reference, position)
        own = _NEXT_FIELD.split(piece[0], maxsplit=1)[0] if piece else ""
        suffix, position = suffix + own, position + len(own) + 1
        following = _PIECE.match(reference, position) if reference[position - 1 : position] == " " else None
        goes_on = _goes_on(suffix, _NEXT_FIELD.split(following[0], maxsplit=1)[0]) if following else False
        if not goes_on:
            break
    suffix = _trimmed(suffix)
    is_closed = bool(re.search(r"[a-z\d)#]$", suffix)) and suffix.count("(") == suffix.count(")")
    is_whole = goes_on is False and is_closed and any(map(str.isdecimal, suffix))
    return reference[: start.start()], f"10.{start[1]}/{suffix}" if is_whole else ""


def is_own_doi(doi: str, between: str) -> bool:
    """Tells whether the DOI is the work's, given the text between its title and the DOI.

    It may instead be that of a notice about the work, of the book that a chapter is in, or of the next entry.
    """
    years = [
        int(year)
        for year in re.findall(rf"(?<=\(){YEAR}(?=[a-z]?\))|(?<![\w:–-]){YEAR}(?=[a-z]?(?:; ?\d|\. \w))", between)
    ]
    has_next_entry = len(years) > 1 or re.search(r"\d\. [A-Z][^\W\d]+,? [A-Z]\.?[A-Z]?\.?[,.] ", between)
    return not (
        _OF_ANOTHER.search(between) or has_next_entry or (_OF_A_BOOK.search(doi) and _IN_A_BOOK.search(between))
    )


def _goes_on(suffix: str, following: str) -> bool | None:
    """Tells whether the space after this much of a DOI is a line break. It returns None if that cannot be told."""
    if not _MAY_GO_ON.fullmatch(following) or suffix.endswith((",", "]")):
        return False
    if suffix.endswith(("-", "–", "/", "_", "(", ":")) or not re.search(r"\d", suffix):
        return True
    word = following.rstrip(".,;]")
    if not re.search(r"\d", word):
        return word == "x" and suffix.endswith(".")
    if _BARE_YEAR.fullmatch(following):
        return False if following[0] == "(" else None
    # A short number may as well be that of a page, or of the next entry.
    return None if word.isdecimal() and len(word) < 4 else True


def _trimmed(suffix: str) -> str:
    suffix = re.sub("[–−]", "-", unquote(suffix)).lower().rstrip(".,;\"'")
    for opening, closing in ("()", "<>", "[]"):
        if suffix.endswith(closing) and suffix.count(closing) > suffix.count(opening):
            suffix = suffix[:-1].rstrip(".,;")
    return _PAGE_OF_A_SITE.sub("", suffix)
