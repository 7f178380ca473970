"""Picks, for each question, the sentences of a paper that are likeliest to answer it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from citecue.answers.asked import Asked, understood
from citecue.answers.marking import answering_span, as_written
from citecue.answers.paper import Paper, PaperSentence, read_paper
from citecue.answers.scoring import Contender, contenders, score
from citecue.engine import Engine
from citecue_core.text.edits import Span

_CANDIDATES = 8
_LEAST_ODDS = 1.5  # A wrong sentence misleads more than "not found" does, so even odds are not enough.


@dataclass(frozen=True)
class Candidate:
    """Holds a sentence that may answer a question. `present.candidate_quote` makes its quote."""

    row: int  # It is from the work in this row.
    source: PaperSentence
    text: str  # It is word for word.
    span: Span | None  # These words of `text` answer the question. It is None if no words stand out.


@dataclass(frozen=True)
class CellAnswer:
    candidates: list[Candidate]  # They are best first.
    is_found: bool  # The first candidate is good enough to be the answer.


def answers(engine: Engine, row: int, questions: Sequence[str]) -> list[CellAnswer]:
    """Answers each question from the work in this row. Ask all of them at once, so that it is read only once."""
    paper = read_paper(engine, row)
    return [_answer(paper, understood(engine, question)) for question in questions]


def _answer(paper: Paper, asked: Asked) -> CellAnswer:
    ranked = sorted(contenders(paper, asked), key=lambda one: (not one.could_answer, -score(one, asked)))
    odds = sum(math.exp(score(one, asked)) for one in ranked if one.could_answer)
    return CellAnswer([_candidate(paper, one, asked) for one in ranked[:_CANDIDATES]], odds >= _LEAST_ODDS)


def _candidate(paper: Paper, contender: Contender, asked: Asked) -> Candidate:
    sentence, written = contender.sentence, contender.sentence.written
    span = answering_span(sentence.text, asked, contender.hit)
    return Candidate(paper.row, sentence, written, span and as_written(span, sentence.text, written))
