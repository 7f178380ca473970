"""Turns the questions of a writing set into the candidates and signals that the server would see."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.common import writing
from benchmarks.common.encoder import CachedEncoder
from benchmarks.common.workspace import temporary_workspace
from citecue.catalogue.catalogue import Catalogue
from citecue.ranking.candidates import Candidates, gather
from citecue.ranking.combiner import Combiner
from citecue.ranking.matches import match_excerpts
from citecue.ranking.query import Query, make_query
from citecue.ranking.scaling import Signals
from citecue_core.arrays import Ints, Mask
from citecue_core.models.hub import ENGLISH, built_in_name

_SHARE_OF_MODE = {"drafting": 1.0, "typing": 0.3, "revising": 0.3}
_OTHER_FIELD_QUESTIONS = 300
_COLLECTION_WORKS = 40
_SMALL_LIBRARY_WORKS = (4, 12, 30, 70)
_SMALL_QUESTIONS = 25  # This many are asked of each small library or collection, and as many from another field.
_FEW_PAPERS = 12  # One in this many of the earlier papers is kept.
_FULL_TEXTS = 150  # This many items of `acl` get theirs.
ENGLISH_ELSEWHERE = "statistics-book"  # Its library is also asked the drafts that are in other languages.
# For each set, this names a draft from a field that its library does not cover.
_OTHER_FIELD = {
    "statistics-book": "elife",
    "psycholinguistics-thesis": "deep-learning-review",
    "deep-learning-review": "psycholinguistics-thesis",
    "ecology-thesis": "acl",
    "acl": "statistics-book",
    "elife": "acl",
    "translation-book-zh": "elife",
    "heat-transfer-thesis-es": "psycholinguistics-thesis",
    "syntax-book-de": "elife",
    "animal-behaviour-papers": "acl",
    "memory-lab-papers": "soil-science-papers",
    "soil-science-papers": "psycholinguistics-thesis",
    "artificial-life-paper": "psycholinguistics-thesis",
    "philosophy-papers": "elife",
    "birdsong-thesis": "acl",
    "social-psychology-thesis": "elife",
}

ExtraSignals = Callable[[Catalogue, Query, Ints], Signals]  # It gives, for these rows, signals that the product lacks.


@dataclass(frozen=True)
class Example:
    """Holds one question, with its candidates and which of them are right."""

    candidates: Candidates
    right: Mask
    answers: int  # The author cited this many works, among the candidates or not.
    first_time: bool
    mode: str
    never_cited: bool  # No earlier paper cites any of the answers.

    def order(self, combiner: Combiner) -> Ints:
        """Returns the candidates' positions, best first."""
        return np.argsort(-combiner.scores(self.candidates.signals), kind="stable")


@dataclass(frozen=True)
class Examples:
    """Holds all the examples that are made from one writing set."""

    own: list[Example]
    few_papers: list[Example]  # Some questions are asked again with few earlier papers or none.
    small_library: list[Example]  # Some are asked again of small libraries and collections that hold an answer.
    small_other_field: list[Example]  # Those are also asked questions of the first of the `other_fields`.
    other_fields: dict[str, list[Example]]  # These questions come from the set of that name, so nothing fits.

    @property
    def drafting(self) -> list[Example]:
        return [example for example in self.own if example.mode == "drafting"]


def examples_of(name: str, encoder: CachedEncoder, extra: ExtraSignals | None = None) -> Examples:
    """Indexes a writing set, and returns its examples for training."""
    writing_set = writing.load(name)
    generator = random.Random(0)
    asked = [
        q for mode, share in _SHARE_OF_MODE.items() for q in writing_set.questions(mode) if generator.random() < share
    ]
    drafting = [question for question in asked if question.mode == "drafting"]
    others = [_OTHER_FIELD[name]]
    if name == ENGLISH_ELSEWHERE and built_in_name(encoder.info.identity) != ENGLISH:
        others += writing.OTHER_LANGUAGES

    with temporary_workspace(encoder) as workspace:
        workspace.lay_out(writing_set, _FULL_TEXTS * (name == "acl"))
        whole = workspace.catalogue(writing_set.earlier_papers)
        few_papers = []
        if name in writing.CORPORA:
            thinned = writing_set.thinned(_FEW_PAPERS).earlier_papers
            few_papers += _examples(workspace.catalogue(thinned), encoder, extra, drafting[::2])
            few_papers += _examples(workspace.catalogue({}), encoder, extra, drafting[1::2])
        small, small_other_field = ([], []) if name in writing.CORPORA else _among_few(writing_set, whole, encoder)
        return Examples(
            own=_examples(whole, encoder, extra, asked),
            few_papers=few_papers,
            small_library=small,
            small_other_field=small_other_field,
            other_fields={other: _examples(whole, encoder, extra, _without_answers(other)) for other in others},
        )


def _among_few(
    writing_set: writing.WritingSet, whole: Catalogue, encoder: CachedEncoder
) -> tuple[list[Example], list[Example]]:
    """Asks a collection and some small libraries. Returns the examples that have an answer, and those that do not."""
    generator = random.Random(0)
    questions, foreign = list(writing_set.questions("drafting")), _without_answers(_OTHER_FIELD[writing_set.name])
    own, other = (
        _examples(whole, encoder, None, generator.sample(some, _SMALL_QUESTIONS), in_collection=True)
        for some in (questions, foreign)
    )
    for size in _SMALL_LIBRARY_WORKS:
        generator.shuffle(questions)
        kept = set(list(dict.fromkeys(min(question.answers) for question in questions))[:size])
        answerable = [replace(one, answers=one.answers & kept) for one in questions if one.answers & kept]
        with temporary_workspace(encoder) as workspace:
            workspace.lay_out(replace(writing_set, library=[csl for csl in writing_set.library if csl["id"] in kept]))
            small = workspace.catalogue({})
            asked = answerable[:_SMALL_QUESTIONS]
            own += _examples(small, encoder, None, asked)
            other += _examples(small, encoder, None, generator.sample(foreign, len(asked)))
    return own, other


def _without_answers(name: str) -> list[writing.Question]:
    questions = list(writing.load(name).questions("drafting"))
    some = random.Random(0).sample(questions, min(_OTHER_FIELD_QUESTIONS, len(questions)))
    return [replace(question, answers=frozenset()) for question in some]


def held_out_examples(
    name: str, encoder: CachedEncoder, extra: ExtraSignals | None = None
) -> tuple[list[Example], Catalogue]:
    """Returns the examples of a corpus's test split, and the catalogue that they were asked of."""
    writing_set = writing.load(name, split="test")
    with temporary_workspace(encoder) as workspace:
        workspace.lay_out(writing_set)
        catalogue = workspace.catalogue(writing_set.earlier_papers)
        return _examples(catalogue, encoder, extra, list(writing_set.questions("drafting"))), catalogue


def _examples(
    catalogue: Catalogue,
    encoder: CachedEncoder,
    extra: ExtraSignals | None,
    questions: Sequence[writing.Question],
    in_collection: bool = False,
) -> list[Example]:
    generator = np.random.default_rng(0)
    size = len(catalogue.works)
    examples = []
    for question in questions:
        query = make_query(catalogue, question.context(), encoder.queries)
        answers = catalogue.works.rows(question.answers)
        allowed = generator.random(size) < (_COLLECTION_WORKS / size if in_collection else 1)
        allowed[answers] = True
        candidates = gather(catalogue, query, match_excerpts(catalogue, query, allowed), allowed)
        if extra:
            candidates.signals.update(extra(catalogue, query, candidates.rows))
        right, never_cited = np.isin(candidates.rows, answers), not query.citation_index.counts[answers].any()
        examples.append(
            Example(candidates, right, len(question.answers), question.first_time, question.mode, never_cited)
        )
    return examples
