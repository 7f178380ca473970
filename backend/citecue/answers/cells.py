"""Picks, for each question, the sentences of a paper that are likeliest to answer it."""

from collections.abc import Sequence
from dataclasses import dataclass

from citecue.answers.paper import Paper, PaperSentence, read_paper
from citecue.engine import Engine
from citecue.questions.aspects import aspect_of, topic_words
from citecue_core.moves.attribution import is_borrowed
from citecue_core.text.edits import Span
from citecue_core.text.words import terms

_CANDIDATES = 8
_LEAST_SCORE = 0.6


@dataclass(frozen=True)
class Candidate:
    """Holds a sentence that may answer a question. `present.candidate_quote` makes its quote."""

    row: int  # It is from the work in this row.
    source: PaperSentence
    text: str  # It is word for word.
    span: Span | None  # These words of `text` answer the question. It is None if the sentence does so as a whole.


@dataclass(frozen=True)
class CellAnswer:
    candidates: list[Candidate]  # They are best first.
    is_found: bool  # The first candidate is good enough to be the answer.


def answers(engine: Engine, row: int, questions: Sequence[str]) -> list[CellAnswer]:
    """Answers each question from the work in this row. Ask all of them at once, so that it is read only once."""
    paper = read_paper(engine, row)
    return [_answer(paper, question) for question in questions]


def _answer(paper: Paper, question: str) -> CellAnswer:
    aspect = aspect_of(question)
    words = set(terms(aspect.rest if aspect else topic_words(question)))

    def score(sentence: PaperSentence) -> float:
        shared = len(words & sentence.terms) / (len(words) or 1)
        hit = aspect.find(sentence.tagged.text) if aspect else None
        fit = (hit.strength if hit else 0) * (0.5 + shared / 2 if words else 1) if aspect else shared
        return fit and fit + 0.2 * (not sentence.passage) - 0.5 * is_borrowed(
            sentence.tagged.text, sentence.place.cites
        )

    ranked = sorted(((score(one), one) for one in paper.sentences), key=lambda pair: -pair[0])[:_CANDIDATES]
    candidates = []
    for _, sentence in ranked:
        hit = aspect.find(sentence.written) if aspect else None
        candidates.append(Candidate(paper.row, sentence, sentence.written, hit.span if hit else None))
    return CellAnswer(candidates, bool(ranked) and ranked[0][0] >= _LEAST_SCORE)
