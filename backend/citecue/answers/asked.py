"""Works out, once for each question, what an answering sentence should have."""

import re
import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from citecue.catalogue.acronyms import library_acronyms
from citecue.catalogue.cache import BatchCache
from citecue.catalogue.catalogue import Catalogue
from citecue.engine import Engine
from citecue.questions.aspects import aspect_of, topic_words
from citecue.questions.aspects.kinds import Form, Kind, pattern
from citecue_core.arrays import Floats
from citecue_core.moves.labels import Move
from citecue_core.text.acronyms import singular
from citecue_core.text.words import terms

_LISTS = tomllib.loads(Path(__file__).with_name("synonyms.toml").read_text("utf-8"))
_LIGHT = frozenset(terms(_LISTS["light"]))
_GROUPS = [frozenset(terms(group)) for group in _LISTS["groups"]]
SORTS: tuple[str, ...] = (*Form, "narrowed", "how", "open")
_LIGHT_WEIGHT = 0.3
_SYNONYM_SHARE = 0.7
_SHORTEST_ROOT = 5
_LONGEST_ENDING = 3
_MOST_WORDS = 24
_CACHED_QUESTIONS = 256
_FIRST_PHRASE = pattern(r"\b(?!{function}\b)\w[\w-]*(?: (?!{function}\b)[\w-]+)*")
_HOW = re.compile(r"how\b|.*\b(?:method|technique|procedure|protocol|assay|strategy)s?\b", re.IGNORECASE)
_WHETHER = re.compile(r"(?:is|are|was|were|do|does|did|has|have|had|can)\b", re.IGNORECASE)
_OF_FINDINGS = re.compile(
    r"(?:why|does|do)\b|.*\b(?:effects?|affect\w*|found|find\w*|results?|improve\w*|associat\w+|mechanisms?)\b", re.I
)


class Word(NamedTuple):
    """Holds one of a question's words."""

    term: str
    weight: float  # Those of a question add up to 1.
    stand_ins: tuple[tuple[frozenset[str], float], ...]  # A sentence with all these terms has this share of the word.

    def forms_among(self, vocabulary: Collection[str]) -> list[tuple[frozenset[str], float]]:
        """Returns the ways in which a paper with these terms has the word. "Randomised" is a form of "randomized"."""
        root = self.term[:_SHORTEST_ROOT]
        akin = [term for term in vocabulary if term.startswith(root) and _differ_in_ending(term, self.term)]
        return [
            *((frozenset([term]), 1 if term == self.term else _SYNONYM_SHARE) for term in akin),
            *(form for form in self.stand_ins if all(term in vocabulary for term in form[0])),
        ]


@dataclass(frozen=True)
class Asked:
    text: str
    kind: Kind | None
    words: tuple[Word, ...]  # They are those beside the kind's name.
    name: frozenset[str]  # These terms name the kind.
    is_narrowed: bool  # It asks for one among several of the kind, as "decoding algorithm" does.
    head: re.Pattern[str] | None  # It finds the noun that is asked for: "classifiers", but not "classify".
    vector: Floats | None  # It is centred as the abstracts' sentences are.

    @property
    def sort(self) -> str:
        """Returns which of `SORTS` it is. Each weighs a sentence's merits in its own way."""
        if self.kind:
            return "narrowed" if self.is_narrowed and self.kind.form != Form.FIGURE else self.kind.form
        return "how" if self.asks_how else "open"

    @property
    def asks_how(self) -> bool:
        return not self.kind and bool(_HOW.match(self.text))

    @property
    def asks_whether(self) -> bool:
        return bool(_WHETHER.match(self.text))

    @property
    def moves(self) -> tuple[Move, ...]:
        """Returns the moves that an answer is likeliest to make."""
        if self.kind:
            return self.kind.moves
        return (Move.RESULT, Move.CONCLUSION) if _OF_FINDINGS.match(self.text) else (Move.METHOD, Move.OBJECTIVE)


def understood(engine: Engine, question: str) -> Asked:
    cache = engine.catalogue.derived(_question_cache)
    return cache.get([question], lambda _: [(question, _understand(engine, " ".join(question.split())))])[question]


def _understand(engine: Engine, text: str) -> Asked:
    aspect, embeddings = aspect_of(text), engine.catalogue.embeddings
    if aspect and aspect.kind.is_universal and Move.RESULT not in aspect.kind.moves and _is_narrowed(aspect.rest):
        aspect = None  # A paper's "clustering method" is not its main method.
    topic = aspect.rest if aspect else topic_words(text) or text
    vector = embeddings.for_sentences(engine.embed([text])[0].vector) if engine.embed and embeddings else None
    name = frozenset(terms(topic_words(text))) - set(terms(topic))
    is_narrowed = bool(aspect and set(terms(topic)) - set(terms(aspect.name)) - _LIGHT)
    return Asked(
        text,
        aspect.kind if aspect else None,
        tuple(_words(engine.catalogue, topic)),
        name,
        is_narrowed,
        _head(text),
        vector,
    )


def _head(text: str) -> re.Pattern[str] | None:
    """Returns a pattern for the last word of the question's first noun phrase."""
    found = _FIRST_PHRASE.search(text)
    nouns = [word for word in topic_words(found[0] if found else "").split() if not word.endswith("ed")]
    telling = [word for word in nouns if _is_narrowed(word)] or nouns
    return re.compile(rf"(?<!\w){re.escape(telling[-1].removesuffix('s'))}(?:e?s)?(?!\w)", re.I) if telling else None


def _words(catalogue: Catalogue, topic: str) -> Iterator[Word]:
    written = topic.split()[:_MOST_WORDS]
    own = terms(" ".join(map(singular, written)))
    if not own:  # The library's acronyms take a while to read.
        return
    stand_ins = {term: [(frozenset([other]), _SYNONYM_SHARE) for other in _synonyms(term)] for term in own}
    acronyms = library_acronyms(catalogue)
    for word in written:
        forms = [meaning.long_form for meaning in acronyms.meanings(singular(word)) if not word[1:].islower()]
        for term in terms(singular(word)):
            stand_ins[term] += [(frozenset(terms(form)), 1) for form in (*forms, word.replace("-", "")) if terms(form)]
    for run, meaning in acronyms.long_forms_in(own):
        for position in run:
            stand_ins[own[position]].append((frozenset(terms(meaning.acronym)), 1))
    has_full_texts = len(catalogue.passages.ids) > len(catalogue.works)
    idf = (catalogue.passages.keywords if has_full_texts else catalogue.keywords).idf(own)
    weights = {term: (1 + value) ** 0.5 * (_LIGHT_WEIGHT if term in _LIGHT else 1) for term, value in idf.items()}
    for term, weight in weights.items():
        yield Word(term, weight / sum(weights.values()), tuple(stand_ins[term]))


def _is_narrowed(rest: str) -> bool:
    return not _LIGHT.issuperset(terms(rest))


def _synonyms(term: str) -> set[str]:
    return {other for group in _GROUPS if term in group for other in group} - {term}


def _differ_in_ending(one: str, other: str) -> bool:
    root = max(_SHORTEST_ROOT, max(len(one), len(other)) - _LONGEST_ENDING)
    return one[:root] == other[:root]


def _question_cache(_: Catalogue) -> BatchCache[str, Asked]:
    return BatchCache(_CACHED_QUESTIONS)
