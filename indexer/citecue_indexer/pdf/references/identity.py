"""Reads what a reference says of itself, with no library to compare it with: its DOI, its title and a key."""

import re
from collections.abc import Iterator

from citecue_indexer.pdf.characters import HAN, YEAR, clean
from citecue_indexer.pdf.references.authors import Byline, letters, read_byline, surname_key

_DOI = re.compile(r"10\. ?\d{4,9} ?/ ?\S{1,200}(?: \S{1,100}){0,2}")
_LABEL = re.compile(r"^(?:\[\w{1,8}\]|\d{1,3}[.)]) ?")
ADDRESS = re.compile(
    r"(?i)(?:https?://|doi:? ?|arxiv:|abs/)\S+|\b10\.\d{4,}/\S+|(?:accessed|retrieved|cited)\b[^.\]]{0,40}"
)
_YEAR = re.compile(rf"(?<![\w:–-]){YEAR}(?![\d–-])")
# Some styles end a title with a comma, so in every style it is cut at one, once it is long enough to be distinctive.
_TITLE_END = re.compile(
    r"(?<!\bvs)(?<!\b[A-Z])\.(?!\d)|[?!。”\"\[(（]|//|(?<=.{24})[,，]|[,，] ?(?=[A-Z]\w{0,9}\.|Journal|[\d’']|in:)"
)
_VOLUME_AND_PAGE = re.compile(r"(?<!\d)(\d{1,4})(?: ?\([\d–-]{1,7}\))?[,:]? {0,2}[A-Ze]?(\d{1,7})(?!\d)")
NO_WORK = re.compile("personalcommunication|unpublished|inpreparation|privatecommunication|introduction$")
PREPRINT = re.compile(r"(?i)arxiv|rxiv|\bcorr\b|preprint|ssrn|working paper|manuscript|submitted|to appear|in press")
_SHORTEST_TITLE_BYTES = 10  # One author can write many an "Editorial" in a year.
_KEY_LETTERS = 80


def without_label(reference: str) -> str:
    return _LABEL.sub("", reference)


def dois(reference: str) -> Iterator[str]:
    """Yields each way to read the reference's DOIs, longest first, since a space may be a DOI's end or a line break."""
    for found in _DOI.finditer(reference.lower()):
        prefix, _, suffix = found[0].partition("/")
        words = suffix.split()
        for count in range(len(words), 0, -1):
            doi = f"{prefix.replace(' ', '')}/{''.join(words[:count])}"
            yield from dict.fromkeys((doi, doi.rstrip(".,;"), doi.rstrip(".,;)]>")))
            if count > 1 and words[count - 1][0] in "_-":
                break  # What is left would be the DOI of a chapter's book.


def has_title(reference: str) -> bool:
    """Tells whether the reference gives a title.

    That shows as lower-case words or many words, which a journal's name lacks.
    """
    byline = read_byline(reference)
    rest = ADDRESS.sub("", reference[byline.end if byline else 0 :])
    plain = [word for word in re.findall(r"\b[a-z]{4,}", rest) if word not in ("pages", "volume")]
    return bool(plain or re.search(rf"[“\"]|\bIn\b|[{HAN}] ?\[", rest)) or len(re.findall(r"[^\W\d]{4,}", rest)) > 5


def outside_key(reference: str) -> str:
    """Returns a key for a work that is not in the library, or "".

    It is made of the first author, year and title, which nearly every style gives. A DOI is the last resort, since few
    references give one.
    """
    reference = without_label(clean(reference[:2500]))
    byline = read_byline(reference)
    key = _key_after(byline, reference) if byline else ""
    doi = re.search(r"\b10\.\d{4,9}/\S{1,200}$", reference)
    return key or (f"doi:{doi[0].lower().rstrip('.,;)]')}" if doi and re.search(r"/.*\d", doi[0]) else "")


def _key_after(byline: Byline, reference: str) -> str:
    rest = ADDRESS.sub("", reference[byline.end :]).lstrip(" .,:;，。：“\"‘'`《")
    year = byline.year or next(reversed(_YEAR.findall(rest)), "")
    if not year:
        return ""
    opening = f"{surname_key(byline.surnames[0])}|{year}|"
    end = _TITLE_END.search(rest, 4)
    title = rest[: end.start()] if end else rest
    numbers = _VOLUME_AND_PAGE.search(re.sub(rf"\(?\b{year}\b\)?", "", rest))
    # Without a title, what comes first is the journal: a few short words, or words that run up to the volume.
    if numbers and not has_title(reference) and (len(title) < 12 or re.search(r"\d", rest[: len(title) + 3])):
        return f"{opening}{numbers[1]}:{numbers[2]}"
    name = letters(title)
    return (
        opening + name[:_KEY_LETTERS] if len(name.encode()) >= _SHORTEST_TITLE_BYTES and not NO_WORK.match(name) else ""
    )
