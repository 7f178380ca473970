"""Marks the answering words in a sentence that the user has picked."""

from dataclasses import replace

from citecue.answers.asked import understood
from citecue.answers.cells import Candidate
from citecue.answers.marking import answering_span, as_written
from citecue.engine import Engine


def marked_for(engine: Engine, picked: Candidate, question: str) -> Candidate:
    asked, text = understood(engine, question), picked.source.text
    hit = max(asked.kind.hits(text), key=lambda hit: hit.strength, default=None) if asked.kind else None
    span = answering_span(text, asked, hit)
    return replace(picked, span=span and as_written(span, text, picked.text))
