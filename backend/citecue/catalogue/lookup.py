"""Finds the item that a user means, by an id or a citekey, or by a DOI, a title, or authors and a year."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from urllib.parse import unquote

from citecue.api.errors import NotFoundError
from citecue.catalogue.catalogue import Catalogue
from citecue.display import one_line, shortened
from citecue_core.library.identity.distinction import distinction
from citecue_core.library.identity.facts import plain_doi
from citecue_core.library.identity.titles import title_letters
from citecue_core.library.items import Item, author_year
from citecue_core.text.words import UNSPACED, fold

_MOST_CANDIDATES = 10
_LONGEST_TITLE = 100
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_WORD = re.compile(rf"[{UNSPACED}]|\d+|[^\W\d_{UNSPACED}]+")
_YEAR = re.compile(r"(?<!\d)([12]\d{3})[a-z]?\b")
_BETWEEN_NAMES = re.compile(r"\bet\.? al\b|\b(?:and|colleagues|und)\b|['’]s\b|等人?|[和与]")
_KEY = re.compile(rf"@\S*|[^\s{UNSPACED}]*")


def find_item(catalogue: Catalogue, reference: str) -> Item:
    """Returns the item that has this id or citekey, or had it before. Raises NotFoundError with the nearest keys."""
    if found := _by_key(catalogue, reference):
        return found
    raise NotFoundError(_no_such_key(catalogue, reference))


def find_described(catalogue: Catalogue, reference: str) -> Item:
    """Also takes a DOI, a title, "Lee et al. (2019)", or some words of a title and its authors.

    Raises NotFoundError with the candidates, unless exactly one work fits.
    """
    reference = reference.strip() or reference
    if found := _by_key(catalogue, reference):
        return found
    if doi := doi_in(reference):
        if not (fitting := with_doi(catalogue, doi)):
            raise NotFoundError(f"No item has the DOI {doi}.")
        return _only(fitting, reference)

    letters, text = title_letters(reference), _BETWEEN_NAMES.sub(" ", fold(reference))
    if letters and (fitting := _works(catalogue, lambda item: title_letters(item.title) == letters)):
        return _only(fitting, reference)
    year = int(dated[1]) if (dated := _YEAR.search(text)) else None
    names, words = _words(_YEAR.sub(" ", text)), set(_words(_YEAR.sub(r" \1 ", text)))
    by_authors = _works(catalogue, lambda item: _is_by(item, names)) if names else []
    fitting = [item for item in by_authors if year in (None, item.year)]
    if words and not (fitting and year):
        named = {item.id for item in fitting}
        fitting = _works(catalogue, lambda item: item.id in named or _has_words(item, words))

    is_key = bool(_KEY.fullmatch(reference))  # A mistyped key must not pass for another paper's.
    if fitting and not is_key:
        return _only(fitting, reference)
    fault = _no_such_key(catalogue, reference) if is_key else f"No item has the authors or the title “{reference}”."
    near = fitting or by_authors
    raise NotFoundError(f"{fault} You may mean:{_listed(near)}" if near else fault)


def doi_in(text: str) -> str:
    """Returns the DOI in a text or a link, or an empty string."""
    found = _DOI.search(unquote(text).lower())
    return found[0].rstrip(".,;") if found else ""


def with_doi(catalogue: Catalogue, doi: str) -> list[Item]:
    """Returns a record of each work that has the DOI. A closing bracket may or may not be a part of it."""
    spellings = doi, doi.rstrip(".,;)]}>")
    return _works(catalogue, lambda item: plain_doi(item) in spellings)


def _by_key(catalogue: Catalogue, reference: str) -> Item | None:
    items = catalogue.items
    citekey = reference.removeprefix("@")
    if found := items.get(reference) or next((item for item in items.values() if item.citekey == citekey), None):
        return found
    return next((item for item in items.values() if reference in item.old_ids or citekey in item.old_citekeys), None)


def _no_such_key(catalogue: Catalogue, reference: str) -> str:
    nearest = get_close_matches(reference.removeprefix("@"), {item.citekey for item in catalogue.items.values()})
    hint = f" The nearest citekeys are: {', '.join(nearest)}." if nearest else ""
    return f"No item has the id or citekey “{reference}”.{hint}"


def _works(catalogue: Catalogue, fits: Callable[[Item], bool]) -> list[Item]:
    """Returns the fullest fitting record of each work, so that a duplicate is no second candidate."""
    return [item for work in catalogue.works if (item := next(filter(fits, work.records), None))]


def _words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def _is_by(item: Item, names: Sequence[str]) -> bool:
    """Tells whether these words name the first author first, and no one but the item's authors."""
    surname = _words(item.surnames[0]) if item.surnames else []
    if not surname or surname[-1] not in names:
        return False
    first, everyone = _words(item.authors[0]), _words(" ".join(item.authors))
    initials = [word[0] for word in everyone]
    return names[0] in (*first, *(word[0] for word in first)) and set(names) <= {*everyone, *initials}


def _has_words(item: Item, words: set[str]) -> bool:
    text = fold(f"{item.title} {' '.join(item.authors)} {item.year or ''}")
    return all(word in text for word in words) and words <= set(_words(text))  # The first test is the quick one.


def _only(fitting: Sequence[Item], reference: str) -> Item:
    if len(fitting) > 1:
        raise NotFoundError(f"{len(fitting):,} works fit “{reference}”. Name one by its citekey:{_listed(fitting)}")
    return fitting[0]


def _listed(items: Sequence[Item]) -> str:
    lines = []
    for item in sorted(items, key=lambda item: (item.year or 0, item.citekey))[:_MOST_CANDIDATES]:
        name = ", ".join(filter(None, (author_year(item.surnames, item.year), distinction(item))))
        lines.append(f"@{one_line(item.citekey)}  {one_line(f'{name}: {shortened(item.title, _LONGEST_TITLE)}')}")
    if more := len(items[_MOST_CANDIDATES:]):
        lines.append(f"and {more:,} more")
    return "".join(f"\n  {line}" for line in lines)
