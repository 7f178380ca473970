"""The questions of a writing set, as the candidates and signals that the server would see."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from benchmarks import writing
from benchmarks.cache import CachedEncoder
from benchmarks.indexing import catalogue_of
from citecue.catalogue import Catalogue
from citecue.context import context_at
from citecue.ranking.candidates import Candidates, gather
from citecue.ranking.history import History
from citecue.ranking.query import Query, make_query
from citecue.ranking.scaling import Signals
from citecue_indexer.arrays import Ints, Mask

LARGEST_LIBRARY = 3000
_SHARE_OF_MODE = {"drafting": 1.0, "typing": 0.3, "revising": 0.3}
_STRANGERS = 300
_SMALL_LIBRARY = 40
# For each set, a draft from a field that its library does not cover.
_OTHER_FIELD = {
    "statistics-book": "elife",
    "psycholinguistics-thesis": "deep-learning-review",
    "deep-learning-review": "psycholinguistics-thesis",
    "ecology-thesis": "acl",
    "acl": "statistics-book",
    "elife": "acl",
    "translation-book-zh": "elife",
}


Trial = Callable[[Catalogue, Query, Ints], Signals]  # signals that the product does not have, for these rows


@dataclass(frozen=True)
class Example:
    candidates: Candidates
    right: Mask
    answers: int
    first_time: bool
    mode: str


@dataclass(frozen=True)
class Examples:
    own: list[Example]
    narrowed: list[Example]  # some of those again, among the answers and a few other works
    strangers: list[Example]  # nothing fits these
    stranger_source: str


def examples_of(name: str, encoder: CachedEncoder, trial: Trial | None = None) -> Examples:
    writing_set = writing.load(name, LARGEST_LIBRARY)
    catalogue = catalogue_of(writing_set, encoder)
    generator = random.Random(0)
    questions = {mode: list(writing_set.questions(mode)) for mode in writing.MODES}
    own = [
        example
        for mode, share in _SHARE_OF_MODE.items()
        for example in _examples(
            catalogue, encoder, trial, (q for q in questions[mode] if generator.random() < share), mode
        )
    ]
    some = generator.sample(questions["drafting"], min(_STRANGERS // 2, len(questions["drafting"])))
    other = list(writing.load(_OTHER_FIELD[name]).questions("drafting"))
    strangers = [replace(question, answers=frozenset()) for question in generator.sample(other, _STRANGERS)]
    return Examples(
        own,
        _examples(catalogue, encoder, trial, some, "drafting", narrowed=True),
        _examples(catalogue, encoder, trial, strangers, "drafting"),
        _OTHER_FIELD[name],
    )


def _examples(
    catalogue: Catalogue,
    encoder: CachedEncoder,
    trial: Trial | None,
    questions: Iterable[writing.Question],
    mode: str,
    narrowed: bool = False,
) -> list[Example]:
    generator = np.random.default_rng(0)
    no_history = History([], catalogue.works)
    size = len(catalogue.works)
    examples = []
    for number, question in enumerate(questions):
        context = context_at(question.before, question.after, "markdown")
        query = make_query(catalogue, context, lambda texts: [reading.vector for reading in encoder.queries(texts)])
        if number % 2:  # most users give no earlier manuscripts
            query = replace(query, history=no_history)
        answers = catalogue.works.rows(question.answers)
        allowed = generator.random(size) < (_SMALL_LIBRARY / size if narrowed else 1)
        allowed[answers] = True
        candidates = gather(catalogue, query, allowed)
        if trial:
            candidates.signals.update(trial(catalogue, query, candidates.rows))
        right = np.isin(candidates.rows, answers)
        examples.append(Example(candidates, right, len(question.answers), question.first_time, mode))
    return examples
