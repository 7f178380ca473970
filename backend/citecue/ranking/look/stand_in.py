"""Tells when the best work would only stand in for a source that the library lacks.

Most works of a real library have only a title, and a draft has many words that no title has. So the rules about words
hold only as far as the leading works could be read, and only within English.
"""

import re
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np

from citecue.catalogue.catalogue import Catalogue
from citecue.claims.claim import sentence_terms
from citecue.claims.names import name_terms
from citecue.claims.reading import ABSTRACT_DEPTH
from citecue.ranking.context import Context
from citecue.ranking.look.fitness import aboutness
from citecue.ranking.look.quick import Look
from citecue_core.arrays import sigmoid
from citecue_core.text.language import is_other_than_english
from citecue_core.text.words import fold, is_sure_typo

LEADERS = 3
_MOST_WORDS_TOLD = 3
_WORD = re.compile(r"\w+")
# That a paper lacks these tells the writer nothing about its subject.
_FILLER = frozenset(
    name_terms(
        "almost already although always among cannot could despite even every far less little made make many might "
        "much nearly never nothing often quite rather roughly several still though well whereas whether without would"
    )
)
_DEFINED = re.compile(r"[(（]([^\W_]{2,12})[),;）]")


class Doubts(NamedTuple):
    """Holds what speaks against the best work's being the claim's source."""

    lacking: float  # It lacks this share of the claim's words.
    unknown: float  # The whole library lacks this share.
    lacks_name: float
    subject: float  # It dwells this much on the claim's first word.
    unknown_subject: float
    sentence_words: float
    figures: float
    fit: float  # The combiner gives these log odds that anything fits.
    is_whole_sentence: float
    is_of_writer: float
    shallow: float  # This much of the leading works could not be read.
    bias: float = 1


# `benchmarks.claims.train` prints these.
WEIGHTS = Doubts(
    lacking=1.62,
    unknown=2.73,
    lacks_name=1.0,
    subject=-2.0,
    unknown_subject=2.01,
    sentence_words=-4.55,
    figures=-7.51,
    fit=-0.59,
    is_whole_sentence=2.5,
    is_of_writer=-2.5,
    shallow=-6.0,
    bias=1.15,
)


@dataclass(frozen=True)
class Lack:
    """Says what the library lacks."""

    notice: str
    probability: float = 1.0  # It is 1 for an author or a name, which no reading can make up for.


def lack_of(catalogue: Catalogue, context: Context, look: Look, leaders: list[int], fit: float) -> Lack | None:
    """Returns what the claim speaks of and the leading works lack, and how likely that is to matter."""
    if look.credit:
        return None if look.credit.rows or look.is_of_writer else _lacking_author(catalogue, look, leaders)
    doubts = doubts_of(catalogue, context, look, leaders, fit)
    if not doubts:
        return None
    if names := _lacking_names(catalogue, context, look):
        return Lack(f"No work in your library mentions {_listed(names)}.")
    words = _lacking_words(look, leaders[0])
    notice = f"The nearest work in your library does not mention {_listed(words)}." if words else ""
    return Lack(notice, float(sigmoid(np.dot(doubts, WEIGHTS))))


def doubts_of(catalogue: Catalogue, context: Context, look: Look, leaders: list[int], fit: float) -> Doubts | None:
    """Returns None if the leaders' words cannot be compared with the claim's."""
    claim, reading, fitness = look.claim, look.readings.get(leaders[0]), look.fitness.get(leaders[0])
    if not (reading and fitness and reading.statements and claim.weights):
        return None
    depth = fmean(look.readings[row].depth if row in look.readings else 0 for row in leaders)
    texts = context.sentence, context.paragraph, reading.statements[0].text
    if round(depth, 3) < ABSTRACT_DEPTH or any(map(is_other_than_english, texts)):
        return None
    lacking = frozenset(term for term in claim.weights if not aboutness(reading, term)) - _defined(context)
    unknown, subject = _unknown(catalogue, lacking), next(iter(claim.weights))
    return Doubts(
        lacking=claim.substance * claim.share_in(lacking),
        unknown=claim.substance * claim.share_in(unknown),
        lacks_name=not lacking.isdisjoint(claim.names),
        subject=aboutness(reading, subject),
        unknown_subject=subject in unknown,
        sentence_words=max(fitness.words, fitness.cited_for),
        figures=fitness.figures,
        fit=float(np.clip(np.log((fit + 1e-6) / (1 + 1e-6 - fit)), -8, 8)),
        is_whole_sentence=look.is_whole_sentence,
        is_of_writer=look.is_of_writer,
        shallow=1 - depth,
    )


def _lacking_author(catalogue: Catalogue, look: Look, leaders: list[int]) -> Lack | None:
    assert look.credit
    named, records = look.credit.author, [catalogue.works[row].best for row in leaders]
    if not records[0].authors or records[0].guessed:
        return None
    # A name may be misspelt, or stand in a record's other fields.
    words = {word for record in records for word in _WORD.findall(fold(" ".join(record.authors)))}
    strangers = [fold(name) for name in named.surnames if not catalogue.works.by_author(name)]
    if any(name == word or is_sure_typo(name, word) for name in strangers for word in words):
        return None
    names = " and ".join(named.surnames)
    if named.year:
        return Lack(f"Your library has no work of {named.year} by {names}.")
    return Lack(f"Your library has no work by {names}.")


def _lacking_names(catalogue: Catalogue, context: Context, look: Look) -> list[str]:
    """Returns the things that the claim names and no work does, but for the writer's own abbreviations."""
    if look.is_of_writer:
        return []
    unknown = _unknown(catalogue, frozenset(look.claim.names) - _defined(context))
    initials = [_initials(one.text) for reading in look.readings.values() for one in reading.statements[:1] if unknown]
    return [
        name
        for term, name in look.claim.names.items()
        if term in unknown and not catalogue.works.by_author(name) and not any(term in own for own in initials)
    ]


def _defined(context: Context) -> frozenset[str]:
    """Returns the abbreviations that the writer brings in, in brackets."""
    return sentence_terms(" ".join(_DEFINED.findall(context.paragraph)))


def _initials(text: str) -> str:
    """Returns the first letters of the words, in which an abbreviation such as "SVM" can be looked for."""
    return "".join(word[0] for word in _WORD.findall(text.lower()) if len(word) > 2)


def _unknown(catalogue: Catalogue, terms: frozenset[str]) -> frozenset[str]:
    """Returns the terms that no title, abstract or passage has, not even as the plural of an abbreviation."""
    forms = [form for term in terms for form in (term, f"{term}s")]
    indexes = catalogue.keywords, catalogue.passages.keywords
    known = {
        form for index in indexes for most in [index.max_idf] for form, idf in index.idf(forms).items() if idf < most
    }
    return frozenset(term for term in terms if known.isdisjoint((term, f"{term}s")))


def _lacking_words(look: Look, row: int) -> list[str]:
    """Returns the rarest of the claim's words that the work lacks, as the writer wrote them."""
    weights, reading = look.claim.weights, look.readings[row]
    written = {term: word for word in _WORD.findall(look.claim.text) if not word.isdigit() for term in name_terms(word)}
    lacking = [term for term in weights if term in written and term not in _FILLER and not aboutness(reading, term)]
    return [written[term] for term in sorted(lacking, key=lambda term: -weights[term])]


def _listed(words: list[str]) -> str:
    *rest, last = (f"“{word}”" for word in words[:_MOST_WORDS_TOLD])
    return f"{', '.join(rest)} or {last}" if rest else last
