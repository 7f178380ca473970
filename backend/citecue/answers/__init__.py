"""Answers a question about one paper with a sentence of that paper. Nothing is generated."""

from citecue.answers.cells import Candidate, CellAnswer, answers

__all__ = ["Candidate", "CellAnswer", "answers"]
