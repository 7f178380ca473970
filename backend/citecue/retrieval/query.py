"""Prepares a question for one library: its terms, its vector, and the kind of sentence that would answer it."""

import re
from dataclasses import dataclass

from citecue.catalogue.catalogue import Catalogue
from citecue.engine import Engine
from citecue.questions.aspects import Aspect, aspect_of
from citecue.questions.nulls import Finding
from citecue.questions.question import Question
from citecue.retrieval.wording import Wording, spelt_out, with_acronyms, wording_of
from citecue_core.arrays import Floats
from citecue_core.models.hub import MULTILINGUAL, built_in_name
from citecue_core.moves.labels import Move
from citecue_core.moves.tagged import LabelFilter

_THAT_REPORT = re.compile(r" (?:(?:that|which) (?:report|give|state|provide)s?|reporting|giving) ", re.IGNORECASE)
_JOINS = re.compile(r" (?:or|and|in|on|for|with|to|from|by|as) ")
# Papers give these without naming them. Any other aspect, such as a control group, is searched for by its name.
_SELDOM_NAMED = frozenset(
    ["sample size", "effect size", "limitations", "future work", "dose", "duration", "follow-up", "harms", "funding"]
)
_ACRONYM = re.compile(r"[A-Z\d-]+s?")
_NAME = re.compile(r"\b(?![AI]\b)[A-Z](?![a-z])")


@dataclass(frozen=True)
class Query:
    question: Question
    labels: LabelFilter
    wording: Wording
    vector: Floats | None
    aspect: Aspect | None  # An answer states such a thing, as "n = 7" states a sample size.

    is_foreign: bool  # The encoder reads its language, but the library is written in another.

    @property
    def asks_for_use(self) -> bool:
        """Tells whether the question may be about how the work was done."""
        return not self.question.finding and (Move.METHOD in self.labels.moves or not self.labels.moves)

    @property
    def is_one_name(self) -> bool:
        """Tells whether the question is two or three words that name one thing, as "randomised trial" does."""
        count = int((~self.wording.is_light).sum())
        return self.asks_for_use and 2 <= count <= 3 and not (self.is_foreign or _JOINS.search(self.question.subject))

    @property
    def asks_for_null(self) -> bool:
        return self.question.finding == Finding.NULL


def prepare(engine: Engine, question: Question, labels: LabelFilter) -> Query:
    catalogue = engine.catalogue
    aspect, subject = _asked_aspect(question)
    text = with_acronyms(catalogue, spelt_out(catalogue, question.text))
    wording = wording_of(catalogue, spelt_out(catalogue, subject), asked_as=subject)
    vector = engine.embed([text])[0].vector if engine.embed else None
    is_multilingual = vector is not None and built_in_name(catalogue.encoder or "") == MULTILINGUAL
    is_foreign = is_multilingual and _is_in_other_words(catalogue, subject, wording)
    return Query(question, labels, wording, vector, aspect, is_foreign)


def _is_in_other_words(catalogue: Catalogue, subject: str, wording: Wording) -> bool:
    """Tells whether the library lacks most of the words. An acronym or a surname is the same in any language."""
    if all(_ACRONYM.fullmatch(word) or catalogue.works.by_author(word) for word in subject.split()):
        return False
    indexes = catalogue.keywords, catalogue.passages.keywords
    return 2 * sum(not any(index.frequency(term) for index in indexes) for term in wording.terms) > len(wording.terms)


def _asked_aspect(question: Question) -> tuple[Aspect | None, str]:
    """Returns the aspect that is asked for, and the rest of the subject.

    "Sample size for surveys" is a topic, and has none, unless the question asks who reports it.
    """
    before, *after = _THAT_REPORT.split(question.subject, maxsplit=1)
    aspect = None if question.phrases or question.finding else aspect_of(after[0] if after else before)
    if aspect and _NAME.search(_without(after[0] if after else before, aspect.rest)):
        aspect = None  # "BLEU scores" are not just any scores.
    is_bare = aspect and not aspect.rest and aspect.kind.name in _SELDOM_NAMED
    if aspect and not aspect.kind.is_universal and (after or question.asks_who_reports or is_bare):
        return aspect, f"{before if after else ''} {aspect.rest}"
    return None, question.subject


def _without(text: str, rest: str) -> str:
    return " ".join(word for word in text.split() if word not in rest.split())
