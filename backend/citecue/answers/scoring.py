"""Weighs the sentences that contend for a cell against each other, and against "not found"."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from citecue.answers.asked import SORTS, Asked
from citecue.answers.matching import Match, Matcher
from citecue.answers.paper import Paper, PaperSentence
from citecue.answers.traits import Traits, is_of_others, traits_of
from citecue.questions.aspects.kinds import Hit
from citecue_core.arrays import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")


class Odds(NamedTuple):
    """Holds what is the same for all of a paper's sentences, and so weighs only against "not found"."""

    has_full_text: float
    asks_whether: float
    bias: float = 1


MERITS = (*Match._fields, *Traits._fields, *Odds._fields)


class Contender(NamedTuple):
    sentence: PaperSentence
    hit: Hit | None
    merits: Floats  # They are in the order of `MERITS`.
    could_answer: bool  # If not, it is only offered to the user, and never fills the cell.


def contenders(paper: Paper, asked: Asked) -> list[Contender]:
    matcher, odds = Matcher(paper, asked), Odds(paper.has_full_text, asked.asks_whether)
    return [
        Contender(
            paper.sentences[at],
            matcher.best_hit(at)[0],
            np.array((*matcher.match(at), *traits_of(paper, at, asked.moves), *odds), np.float32),
            matcher.could_answer(at) and not is_of_others(paper, at),
        )
        for at in matcher.contenders()
    ]


def score(contender: Contender, asked: Asked) -> float:
    """Returns a logit of the softmax over the sentences that could answer, in which "not found" has 0."""
    return float(contender.merits @ _weights()[:, SORTS.index(asked.sort)])


@cache
def _weights() -> Floats:
    stored = tomllib.loads(WEIGHTS_FILE.read_text("utf-8"))
    return np.array([stored[name] for name in MERITS], np.float32)
