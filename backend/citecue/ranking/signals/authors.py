"""Measures whether the text names each work's authors or year, and whether the draft cites those authors."""

import re

import numpy as np
from scipy import sparse

from citecue.catalogue.catalogue import Catalogue
from citecue.ranking.scaling import Signals, max_by_work
from citecue.ranking.signals.group import Shortlist, Signal, SignalGroup, SignalInputs
from citecue_core.arrays import Floats, Ints
from citecue_core.library.works import LEADING_AUTHORS, last_name
from citecue_core.text.words import terms

_CAPITALISED = re.compile(r"\b[A-ZÀ-Þ][\w-]{2,}")
_WITHIN_SENTENCE = re.compile(r"(?<=[^.!?] )[A-Z][\w-]{2,}")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_LEAST_NAME_IDF = 3.5  # A name that titles and abstracts use more often, such as "Song", is taken for a word.
_BEFORE_CURSOR = 40  # This many characters hold the name that a citation follows.


class _Authorship:
    """Records who wrote each work, as matrices with a row for each work and a column for each surname."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.columns: dict[str, int] = {}
        names = (map(last_name, work.best.surnames[:LEADING_AUTHORS]) for work in catalogue.works)
        by_work = [[self.columns.setdefault(name, len(self.columns)) for name in dict.fromkeys(own)] for own in names]
        self.any, self.first = self._matrix(by_work), self._matrix([own[:1] for own in by_work])
        self.works_of_each: Floats = self.any.sum(axis=0)
        self.years = np.array([work.best.year or 0 for work in catalogue.works])

    def _matrix(self, by_work: list[list[int]]) -> sparse.csr_array:
        columns = np.array([column for own in by_work for column in own], np.int64)
        parts = np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, by_work)])
        return sparse.csr_array(parts, shape=(len(by_work), len(self.columns)))


def _for_library(inputs: SignalInputs) -> Signals:
    works = inputs.catalogue.works
    named = np.zeros(len(works), np.float32)
    for name in _WITHIN_SENTENCE.findall(inputs.query.context.sentence):
        named[works.by_author(name)] = 1
    return {"author_named": named}


def _for_candidates(inputs: SignalInputs, shortlist: Shortlist) -> Signals:
    catalogue, context, rows = inputs.catalogue, inputs.query.context, shortlist.rows
    authorship = catalogue.derived(_Authorship)
    any_author, first_author = authorship.any[rows], authorship.first[rows]
    in_sentence, in_paragraph, before_cursor = (
        _surnames_in(catalogue, text) for text in (context.sentence, context.paragraph, context.lead[-_BEFORE_CURSOR:])
    )
    years = [int(year) for year in _YEAR.findall(context.sentence)]
    return {
        "first_author_named": first_author @ in_sentence,
        "first_author_in_paragraph": first_author @ in_paragraph,
        "author_in_paragraph": np.minimum(any_author @ in_paragraph, 1),
        "author_before_cursor": np.minimum(any_author @ before_cursor, 1),
        "year_named": np.isin(authorship.years[rows], years).astype(np.float32),
        "author_cited": _author_cited(authorship, inputs.library["cited"], rows),
    }


def _surnames_in(catalogue: Catalogue, text: str) -> Floats:
    """Returns 1 for each of the library's surnames that the text holds."""
    columns = catalogue.derived(_Authorship).columns
    found = np.zeros(len(columns), np.float32)
    for word in {word for word in _CAPITALISED.findall(text) if last_name(word) in columns}:
        if min(catalogue.keywords.idf(terms(word)).values(), default=0) > _LEAST_NAME_IDF:
            found[columns[last_name(word)]] = 1
    return found


def _author_cited(authorship: _Authorship, cited: Floats, rows: Ints) -> Floats:
    """Returns, for each of these works, the largest share of one author's other works that the draft cites."""
    places, authors = authorship.any[rows].nonzero()
    others = (cited @ authorship.any)[authors] - cited[rows][places]
    return max_by_work(len(rows), places, others / (authorship.works_of_each[authors] + 2))


GROUP = SignalGroup(
    signals=(
        Signal("author_named"),
        Signal("first_author_named"),
        Signal("first_author_in_paragraph"),
        Signal("author_in_paragraph"),
        Signal("author_before_cursor"),
        Signal("year_named"),
        Signal("author_cited"),
    ),
    for_library=_for_library,
    for_candidates=_for_candidates,
)
