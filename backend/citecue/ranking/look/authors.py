"""Finds the authors whom a claim credits, and their works in the library."""

from dataclasses import dataclass

from citecue.catalogue.catalogue import Catalogue
from citecue.claims.claim import Claim
from citecue.claims.names import is_coined
from citecue.ranking.context import Context
from citecue_core.text.authors import Cue, NamedAuthor, named_authors
from citecue_core.text.language import is_other_than_english
from citecue_core.text.words import fold, terms

_SLACK_YEARS = 1  # A work is often out, as a preprint or online, in the year before that of its record.


@dataclass(frozen=True)
class Credit:
    author: NamedAuthor  # Of those that the claim names, this is the last.
    rows: frozenset[int]  # These works are by any of them.


def credit_in(catalogue: Catalogue, context: Context, claim: Claim) -> Credit | None:
    """Returns whom the claim credits, if it surely names a person."""
    is_english = not is_other_than_english(context.paragraph)
    people = [named for named in named_authors(claim.text) if _is_person(catalogue, claim, named, is_english)]
    rows = frozenset(row for named in people for row in _works_by(catalogue, named))
    return Credit(people[-1], rows) if people else None


def _is_person(catalogue: Catalogue, claim: Claim, named: NamedAuthor, is_english: bool) -> bool:
    """Tells an author from a method or a place. A name in another script is left out, as records transcribe it."""
    names, written = named.surnames, claim.text[named.start : named.end]
    if not all(fold(name).isascii() for name in names) or any(name.isupper() for name in names):
        return False
    is_pair = len(names) > 1 and named.cue > Cue.NONE
    if named.cue < Cue.CITATION and not (is_english and (is_pair or named.cue == Cue.PERSON)):
        return False
    if _works_by(catalogue, named) or (named.cue == Cue.CITATION and not named.year):
        return True
    if named.cue < Cue.CITATION and (any(map(is_coined, names)) or (not is_pair and written.endswith("s"))):
        return False  # It is a method, a plural such as "Statisticians", or an eponym such as "Cohen's".
    # Titles and abstracts name things, such as "Gibbs" and "Freebase", and seldom name authors.
    keywords = catalogue.title_keywords if named.cue == Cue.CITATION else catalogue.keywords
    return not any(keywords.matched_idf(terms(name)).any() for name in names)


def _works_by(catalogue: Catalogue, named: NamedAuthor) -> list[int]:
    works = catalogue.works
    rows = set.intersection(*(set(works.by_author(name)) for name in named.surnames))
    years = {row: works[row].best.year for row in rows}
    return [row for row, year in years.items() if not (year and named.year) or abs(year - named.year) <= _SLACK_YEARS]
