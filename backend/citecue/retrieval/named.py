"""Finds the works that a question names, by a citekey or a DOI, by an author and a year, or by an author alone."""

import re
from itertools import pairwise
from typing import NamedTuple

from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.lookup import doi_in, with_doi
from citecue_core.text.words import terms

_MOST_WORDS = 25  # A longer text was pasted, and what it cites is not what is asked for.
_YEAR = re.compile(r"[(（]?(?<!\d)((?:1[5-9]|20)\d\d)[a-z]?(?![^\W_])[)）]?")
_NAME = re.compile(r"[^\W\d_][\w'’-]*")
_POSSESSIVE = re.compile(r"['’]s$|等人?$")
_BETWEEN_NAMES = frozenset("et al and colleagues van von de der den la le di da".split())
_MOST_NAME_WORDS = 8


class Named(NamedTuple):
    rows: list[int]
    rest: str  # It is what the question asks of those works.


def named_works(catalogue: Catalogue, text: str) -> Named:
    """Returns the works that the text surely names, so that nothing else need be searched."""
    if text.count(" ") >= _MOST_WORDS:
        return Named([], text)
    rows, rest = [], []
    for word in text.split():
        key = word.strip("[]{},;").removeprefix("@")
        row = catalogue.works.row(key)
        # A key such as "word2vec" or "2019" is a word too.
        if row is not None and ("@" in word or (not key.isdigit() and not _is_ordinary(catalogue, key))):
            rows.append(row)
        elif (doi := doi_in(word)) and (having := with_doi(catalogue, doi)):
            rows += catalogue.works.rows(item.id for item in having)
        else:
            rest.append(word)
    text = " ".join(rest)
    for year in reversed(list(_YEAR.finditer(text))):
        if found := _by_authors(catalogue, text[: year.start()], int(year[1])):
            rows, text = found.rows + rows, f"{found.rest} {text[year.end() :]}"
    return Named(list(dict.fromkeys(rows)), " ".join(text.split()) if terms(text) or not rows else "")


def perhaps_named(catalogue: Catalogue, text: str) -> list[int]:
    """Returns the work that has the text as its key, and those of an author in it whose record has every word of it."""
    works, words = catalogue.works, terms(text)
    rows = [] if (by_key := works.row(text)) is None else [by_key]
    for name in text.split() if len(set(words)) < _MOST_WORDS else ():
        by_author = works.by_author(name.strip(",;")) if terms(name) else []
        if not by_author or _is_meant_as_word(catalogue, name, words):
            continue
        is_word_too = _is_in_records(catalogue, name)
        for row in by_author:
            item = works[row].best
            record = f"{item.title} {' '.join(item.authors)} {item.year} {'' if is_word_too else item.abstract}"
            if set(words) <= set(terms(record)):
                rows.append(row)
    return list(dict.fromkeys(rows))


def _is_meant_as_word(catalogue: Catalogue, name: str, words: list[str]) -> bool:
    """Tells a word from a surname. A "Bird" is seldom meant by "bird", or a "Young" by "Young adults"."""
    if not name[0].isupper():
        return _is_in_records(catalogue, name) if len(words) > 1 else _is_ordinary(catalogue, name)
    pairs = [" ".join(pair) for pair in pairwise(words) if set(pair) & set(terms(name)) and not pair[1].isdigit()]
    return any(index.frequency(pair) for index in (catalogue.keywords, catalogue.sentences.keywords) for pair in pairs)


def _is_in_records(catalogue: Catalogue, word: str) -> bool:
    """Tells whether titles or abstracts use the word. Unlike full texts, they seldom name authors."""
    return all(catalogue.keywords.frequency(term) for term in terms(word))


def _by_authors(catalogue: Catalogue, before: str, year: int) -> Named | None:
    """Returns that year's works by the authors with whom the text ends, and the text before those."""
    works, start = catalogue.works, len(before)
    rows: set[int] = set()
    found = None
    for word in reversed(list(_NAME.finditer(before))[-_MOST_NAME_WORDS:]):
        if before[word.end() : start].strip(" ,.&，"):
            break
        name = _POSSESSIVE.sub("", word[0])
        leading = set(works.named(name, year))
        own = {*leading, *(row for row in works.by_author(name) if works[row].best.year == year)}
        if shared := own & rows if rows else own:
            rows, found = shared, Named(sorted(shared & leading or shared), before[: word.start()])
        elif name.lower() not in _BETWEEN_NAMES:
            break
        elif found:
            found = found._replace(rest=before[: word.start()])
        start = word.start()
    return found


def _is_ordinary(catalogue: Catalogue, word: str) -> bool:
    """Tells whether the library's own texts use the word."""
    indexes = catalogue.keywords, catalogue.passages.keywords
    return all(any(index.frequency(term) for index in indexes) for term in terms(word))
