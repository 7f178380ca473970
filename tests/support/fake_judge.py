"""Holds a stand-in for the entailment model. Give it to an engine with `replace(engine, judge=FakeJudge())`."""

import numpy as np

from citecue.claims.direction import Agreement, agreement, subject_terms
from citecue.claims.verdict import Judge

FOLLOWS, OPEN, FALSE = [5, -2, -4], [-3, 5, -2], [-4, -2, 6]


class FakeJudge(Judge):
    """Finds that a claim follows from a premise with most of its words, unless their directions are opposed.

    `read` lists the premises and claims that reached the model.
    """

    def __init__(self):
        self.read = []
        super().__init__(lambda: self._entail)

    def _entail(self, pairs):
        self.read += pairs
        return np.array([_logits(*pair) for pair in pairs], np.float32)


def _logits(premise, claim):
    words = subject_terms(claim)
    if len(words & subject_terms(premise)) < 0.6 * len(words):
        return OPEN
    return FALSE if agreement(claim, premise) == Agreement.OPPOSED else FOLLOWS
