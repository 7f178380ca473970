"""Holds the acronyms that the library's own texts define."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from citecue.catalogue.catalogue import Catalogue
from citecue_core.store.index import open_index
from citecue_core.text.acronyms import definitions
from citecue_core.text.words import terms

Terms = tuple[str, ...]

_MOST_TERMS = 8


class Meaning(NamedTuple):
    acronym: str  # It is written as one of the works has it, and so is the long form.
    long_form: str
    rows: set[int]  # These works define the acronym so.


class Acronyms:
    """Looks up acronyms and long forms by their terms, so that case, hyphens and plurals do not count."""

    def __init__(self, texts: Iterable[tuple[int, str]]) -> None:
        """Takes texts, each with the row of its work."""
        meanings: dict[tuple[Terms, Terms], Meaning] = {}
        for row, text in texts:
            for acronym, long_form in definitions(text):
                key = tuple(terms(acronym)), tuple(terms(long_form))
                if all(key):
                    meanings.setdefault(key, Meaning(acronym, long_form, set())).rows.add(row)
        self._by_acronym: dict[Terms, list[Meaning]] = defaultdict(list)
        self._by_long_form: dict[Terms, list[Meaning]] = defaultdict(list)
        for (short, long), meaning in sorted(meanings.items(), key=lambda pair: (-len(pair[1].rows), pair[0])):
            self._by_acronym[short].append(meaning)
            self._by_long_form[long].append(meaning)

    def meanings(self, acronym: str) -> list[Meaning]:
        """Returns what the acronym stands for, with the commonest meaning first."""
        return self._by_acronym.get(tuple(terms(acronym)), [])

    def long_forms_in(self, words: Sequence[str]) -> Iterator[tuple[range, Meaning]]:
        """Yields each run of these terms that has an acronym."""
        for start in range(len(words)):
            for end in range(start + 1, min(start + _MOST_TERMS, len(words)) + 1):
                for meaning in self._by_long_form.get(tuple(words[start:end]), ()):
                    yield range(start, end), meaning


def library_acronyms(catalogue: Catalogue) -> Acronyms:
    """Returns the acronyms of titles, abstracts, full texts and notes, which are read once for each edition."""
    return catalogue.derived(_read)


def _read(catalogue: Catalogue) -> Acronyms:
    works = catalogue.works
    # An item would keep its abstract in memory, so the stored sentences are read instead.
    records = (
        (row, " ".join([f"{item.title}.", *(sentence.text for sentence in catalogue.abstracts.sentences(item))]))
        for row, item in enumerate(catalogue.abstracts.items)
    )
    with open_index(catalogue.home) as index:
        passages = ((works.row(item), text) for item, text in index.full_texts.passages_with_brackets())
        return Acronyms(chain(records, ((row, text) for row, text in passages if row is not None)))
