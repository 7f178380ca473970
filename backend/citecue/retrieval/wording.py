"""Works out which words a text must have to answer a question, and what may stand in for each."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from citecue.catalogue.acronyms import Meaning, library_acronyms
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.keywords import KeywordIndex
from citecue.claims.names import names_in
from citecue.questions.spellings import other_terms
from citecue_core.arrays import Floats, Ints, Mask
from citecue_core.text.acronyms import singular
from citecue_core.text.words import fold, terms

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_OR = re.compile(r",? (?:or|OR|and/or|such as) ")
_VOWEL = re.compile(r"[aeiouy]")
_LEAST_DEFINING_SHARE = 0.2  # If fewer of the works that use an acronym define it, it is an ordinary word too.
_COMMON_SHARE = 0.02
_SHORTEST_PART = 2
# A paper that answers seldom says these, and one that says them is no likelier to answer.
_LIGHT = frozenset(
    terms(
        "paper study studies article author anyone use using apply employ method approach technique procedure "
        "algorithm system analysis analyse analyze data dataset experiment evaluate result finding found report "
        "show based effect make made run ran went go look tried try work many much often little thing people could "
        "would say name"
    )
)
_LIGHT_WEIGHT = 0.15
_HEAVIEST_UNIT = 1.5


class Variant(NamedTuple):
    """Stands in for some of the question's terms, in a text that has all of its own."""

    covers: range
    needs: tuple[str, ...]
    only_in: frozenset[int] | None = None  # These are rows of works.
    not_in: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Wording:
    terms: Sequence[str]
    weights: Floats  # Rarer terms weigh more.
    is_light: Mask
    is_name: Mask  # A paper has few other ways to say a name or a number.
    units: Sequence[range]  # Each spells out an acronym, and a text that has only a part of it has nothing.
    variants: Sequence[Variant]

    @cached_property
    def pairs(self) -> list[str]:
        return [f"{one} {other}" for one, other in pairwise(self.terms)]

    @property
    def pair_weights(self) -> Floats:
        return np.minimum(self.weights[:-1], self.weights[1:])

    @cached_property
    def vocabulary(self) -> list[str]:
        """Returns every term, and pair of terms, that can count."""
        return list(dict.fromkeys([*self.terms, *self.pairs, *(term for one in self.variants for term in one.needs)]))

    def held(self, has: Mask, owners: Ints) -> tuple[Mask, Mask]:
        """Returns a row for each term, and one for each pair, which marks the texts that have it in any form.

        `has` has such a row for each entry of the vocabulary, as it is spelt.
        """
        row = {term: number for number, term in enumerate(self.vocabulary)}
        words, pairs = (has[[row[term] for term in own]] for own in (self.terms, self.pairs))
        for unit in self.units:
            words[unit.start : unit.stop] &= words[unit.start : unit.stop].all(axis=0)
        for covers, needs, only_in, not_in in self.variants:
            texts = np.flatnonzero(has[[row[term] for term in needs]].all(axis=0))
            if only_in is not None or not_in:
                texts = texts[np.isin(owners[texts], list(only_in or not_in), invert=only_in is None)]
            words[covers.start : covers.stop, texts] = pairs[covers.start : covers.stop - 1, texts] = True
        return words, pairs

    def held_in(self, index: KeywordIndex, owners: Ints) -> Mask:
        """Returns a row for each term, which marks the texts of the index that have it in any form."""
        return self.held(index.holding(self.vocabulary), owners)[0]

    def share(self, held: Mask) -> Floats:
        """Returns the share of the question's weight that each text has. With no terms, every text has it all."""
        if not self.terms:
            return np.ones(held.shape[1], np.float32)
        return np.asarray(self.weights @ held / self.weights.sum(), np.float32)

    def has_all(self, held: Mask) -> Mask:
        """Marks the texts that lack no term that matters."""
        return np.asarray((held if self.is_light.all() else held[~self.is_light]).all(axis=0))


def spelt_out(catalogue: Catalogue, text: str) -> str:
    """Returns the text with each acronym as its long form, if the library agrees on one."""
    acronyms, present = library_acronyms(catalogue), f" {' '.join(terms(text))} "

    def long_form(word: re.Match[str]) -> str:
        short = singular(word[0])
        meanings = acronyms.meanings(short) or acronyms.meanings(short.removesuffix("s"))
        if not meanings or 2 * len(meanings[0].rows) <= sum(len(one.rows) for one in meanings[1:]):
            return short
        if (short[1:].islower() or len(short) <= 2) and not _is_distinctive(catalogue, meanings[0]):
            return short
        return "" if f" {' '.join(terms(meanings[0].long_form))} " in present else meanings[0].long_form

    return " ".join(_WORD.sub(long_form, text).replace("()", "").split())


def with_acronyms(catalogue: Catalogue, text: str) -> str:
    """Returns the text followed by the acronyms of its long forms, so that the encoder reads both."""
    found = library_acronyms(catalogue).long_forms_in(terms(text))
    acronyms = dict.fromkeys(meaning.acronym for _, meaning in found if _is_distinctive(catalogue, meaning))
    return f"{text} ({', '.join(acronyms)})" if acronyms else text


def acronyms_of(catalogue: Catalogue, text: str) -> set[str]:
    """Returns the acronyms that stand for the whole text, and are no ordinary words."""
    own = terms(text)
    found = library_acronyms(catalogue).long_forms_in(own)
    return {one.acronym for covers, one in found if len(covers) == len(own) and _is_distinctive(catalogue, one)}


def wording_of(catalogue: Catalogue, text: str, asked_as: str = "") -> Wording:
    """Takes a text that is spelt out. An acronym that it was `asked_as` counts in any work, however it is defined."""
    words = [fold(part) for word in _WORD.findall(text) for part in word.split("-")]
    asked = set(terms(" ".join(map(singular, _WORD.findall(asked_as)))))
    # A run of Chinese has many terms, and each stands for itself.
    by_word = zip(words, map(terms, words), strict=True)
    by_term = [(word if len(its) == 1 else term, term) for word, its in by_word for term in its]
    own = [term for _, term in by_term]

    indexes = catalogue.title_keywords, catalogue.sentences.keywords, catalogue.passages.keywords

    @cache
    def count(term: str) -> int:
        return sum(index.frequency(term) for index in indexes)

    variants = [
        *_by_spelling([word for word, _ in by_term], count),
        *_by_acronym(catalogue, own, asked),
    ]
    variants += _by_choice(text, own, variants, count)
    texts = len(catalogue.sentences.owners) + len(catalogue.passages.ids) + len(catalogue.works)
    counts = np.array(list(map(count, own)))
    weights = np.log(1 + (texts + 20) / (counts + 2))
    names = names_in(f"of {asked_as} these")  # The question's first word may be a name too.
    is_light, is_name = np.isin(own, list(_LIGHT)), np.array([term in names or term.isdigit() for term in own], bool)
    if len(own) == 2 and is_light[1] and not is_name[0] and _is_common(catalogue, own[0]):
        is_light[1] = False  # A "case study" is not just any "case".
    units = []
    for covers, meaning in library_acronyms(catalogue).long_forms_in(own):
        if len(covers) > 1 and _is_distinctive(catalogue, meaning) and covers not in units:
            part = slice(covers.start, covers.stop)
            # However many words a long form has, it names one thing.
            weights[part] *= min(1, _HEAVIEST_UNIT * weights[part].max() / weights[part].sum())
            is_light[part] = False
            if set(terms(meaning.acronym)) <= asked:
                is_name[part] = True
                units.append(covers)
    weights = np.where(is_light, _LIGHT_WEIGHT * weights, weights).astype(np.float32)
    variants = [one for one in dict.fromkeys(variants) if all(map(count, one.needs))]
    return Wording(own, weights, is_light, is_name, units, variants)


def _by_spelling(words: Sequence[str], count: Callable[[str], int]) -> Iterator[Variant]:
    """Yields other spellings, "dataset" for "data set", and "pre-registered" for "preregistered"."""
    for at, word in enumerate(words):
        yield from (Variant(range(at, at + 1), (term,)) for term in sorted(other_terms(word)))
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART) if word.isascii() else ():
            if len(parts := terms(f"{word[:cut]} {word[cut:]}")) == 2 and count(" ".join(parts)):
                yield Variant(range(at, at + 1), tuple(parts))
    for at, (one, other) in enumerate(pairwise(words)):
        if one.isascii() and (joined := terms(one + other)) and count(joined[0]):
            yield Variant(range(at, at + 2), tuple(joined))


def _by_acronym(catalogue: Catalogue, own: Sequence[str], asked: set[str]) -> Iterator[Variant]:
    acronyms = library_acronyms(catalogue)
    for covers, meaning in acronyms.long_forms_in(own):
        short = tuple(terms(meaning.acronym))
        rivals = (one for one in acronyms.meanings(meaning.acronym) if not _is_alike(one, meaning))
        not_in = frozenset(row for one in rivals for row in one.rows) - meaning.rows
        only_in = None if _is_distinctive(catalogue, meaning) else frozenset(meaning.rows)
        for needs in (short, tuple(terms(f"{meaning.acronym}s"))):
            yield Variant(covers, needs) if set(short) <= asked else Variant(covers, needs, only_in, not_in)
    for at, term in enumerate(own):
        for meaning in acronyms.meanings(term) if term in asked else ():
            yield Variant(range(at, at + 1), tuple(terms(meaning.long_form)), frozenset(meaning.rows))


def _by_choice(text: str, own: Sequence[str], known: Sequence[Variant], count: Callable[[str], int]) -> list[Variant]:
    """Returns each side of an "or" as standing in for all. A side reaches as far as the library joins its words."""
    if not _OR.search(text):
        return []
    cuts = list(accumulate(len(terms(part)) for part in re.split(f"{_OR.pattern}|, ", text)))[:-1]
    if not (cuts := sorted({cut for cut in cuts if 0 < cut < len(own)})):
        return []
    start = min([cuts[0] - 1, *(one.covers.start for one in known if one.covers.stop == cuts[0])])
    end = max([cuts[-1] + 1, *(one.covers.stop for one in known if one.covers.start == cuts[-1])])
    while start > 0 and count(f"{own[start - 1]} {own[start]}") > 1:
        start -= 1
    while end < len(own) and count(f"{own[end - 1]} {own[end]}") > 1:
        end += 1
    sides = [range(*ends) for ends in pairwise([start, *cuts, end])]
    spelt = [Variant(range(start, end), tuple(own[side.start : side.stop])) for side in sides]
    return spelt + [one._replace(covers=range(start, end)) for one in known if one.covers in sides]


def _is_distinctive(catalogue: Catalogue, meaning: Meaning) -> bool:
    """Tells whether the acronym is no ordinary word, as "MAP" is once its capitals are gone."""
    if len(meaning.acronym) <= 2:
        return False
    term = terms(meaning.acronym)[0]
    return not _VOWEL.search(term) or len(meaning.rows) >= _LEAST_DEFINING_SHARE * _works_with(catalogue, term)


def _is_common(catalogue: Catalogue, term: str) -> bool:
    return _works_with(catalogue, term) > 2 + _COMMON_SHARE * len(catalogue.works)


def _works_with(catalogue: Catalogue, term: str) -> int:
    passages = catalogue.passages
    return len(np.union1d(catalogue.keywords.holders(term), passages.owners[passages.keywords.holders(term)]))


def _is_alike(one: Meaning, other: Meaning) -> bool:
    mine, theirs = (set(terms(meaning.long_form)) for meaning in (one, other))
    return 2 * len(mine & theirs) > len(mine)
