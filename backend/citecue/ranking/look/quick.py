"""Reads the best candidates in a few milliseconds, and moves probability to those that say the claim.

The combiner knows what a writer tends to cite, and the reading knows who says what. The result is a mixture of the two,
in which the reading counts for more the more clearly one work stands out. It takes from a work only as far as it
could read it, so one that has only a title keeps all its probability.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from citecue.catalogue.catalogue import Catalogue
from citecue.claims.claim import Claim
from citecue.claims.reading import Reading, claim_in, read_works
from citecue.ranking.look.authors import Credit, credit_in
from citecue.ranking.look.fitness import Fitness, fitness_of
from citecue.ranking.matches import Matches
from citecue.ranking.query import Query
from citecue.ranking.scaling import best_rows, max_by_work
from citecue_core.arrays import Floats, Ints, sigmoid, softmax
from citecue_core.moves.attribution import speaks_of_itself

_BEST_RANKED, _BEST_BY_PASSAGE, _BEST_BY_AUTHOR = 8, 2, 3
_PASSAGES, _NEAR_PASSAGE = 2, 0.75  # A work with no passage this near to the best one has only one read.
_FEWEST_CLAUSE_TERMS = 4  # A shorter clause, such as "Alder et al.", is not yet the claim.
_LEAST_LOG_SHARE = -8.0  # The first ranking cannot hold a work down by more than this.
_AUTHOR_LEAD, _UNREAD = 4.0, -30.0
_LEAST_CITED_FOR = 0.3


class Clarity(NamedTuple):
    """Holds what tells a claim that some paper makes from a vague pointer to the literature."""

    share: float  # The work that reads best has this share of the reading's probability.
    is_whole_sentence: float
    is_of_writer: float  # The sentence tells of the writer's own work.
    bias: float = 1


# `benchmarks.claims.train` prints these.
FITNESS_WEIGHTS = Fitness(
    words=6.22,
    figures=2.5,
    agrees=1.82,
    sentence_cosine=7.39,
    work_cosine=4.33,
    about=3.18,
    cited_for=4.26,
    second_hand=-3.79,
)
FIRST_RANKING_WEIGHT = 0.58
CLARITY_WEIGHTS = Clarity(share=3.32, is_whole_sentence=2.5, is_of_writer=-2.5, bias=-4.19)


@dataclass(frozen=True)
class Look:
    """Holds what was learnt of the shortlisted works, each under its row."""

    claim: Claim
    credit: Credit | None  # The claim names these authors.
    readings: dict[int, Reading]
    fitness: dict[int, Fitness]  # It is empty without embeddings.
    is_whole_sentence: bool
    is_of_writer: bool


def take_look(catalogue: Catalogue, query: Query, matches: Matches, rows: Ints, scores: Floats) -> Look:
    """Reads the most promising of the candidates in these rows."""
    claim = claim_at_cursor(catalogue, query)
    credit = credit_in(catalogue, query.context, claim)
    ranked = rows[np.argsort(-scores, kind="stable")].tolist()
    theirs = [row for row in ranked if credit and row in credit.rows][:_BEST_BY_AUTHOR]
    overlaps = matches.passages.overlaps
    some = best_rows(overlaps, 20 * _BEST_BY_PASSAGE)
    by_passage = max_by_work(len(catalogue.works), catalogue.passages.owners[some], overlaps[some])[rows]
    shortlist = [*ranked[:_BEST_RANKED], *rows[best_rows(by_passage, _BEST_BY_PASSAGE)].tolist(), *theirs]
    near = set(rows[by_passage >= _NEAR_PASSAGE * by_passage.max()].tolist())
    passages = {row: _PASSAGES if row in near else 1 for row in shortlist}
    readings = read_works(catalogue, claim, passages, matches.passages.cosines)
    fitness = fitness_of(catalogue, query, matches, claim, readings) if query.vectors else {}
    sentence = query.context.sentence
    return Look(claim, credit, readings, fitness, claim.text == sentence, speaks_of_itself(sentence))


def claim_at_cursor(catalogue: Catalogue, query: Query) -> Claim:
    """Returns what the citation is for: its clause, or the sentence if that is little more or the clause too little."""
    context, vectors = query.context, query.vectors
    is_clause = context.clause_terms != context.sentence_terms and (
        context.others or len(context.clause_terms) >= _FEWEST_CLAUSE_TERMS
    )
    if is_clause:
        return claim_in(catalogue, context.clause, vectors.clause if vectors else None)
    return claim_in(catalogue, context.sentence, vectors.sentence if vectors else None)


def revised_scores(look: Look, rows: Ints, scores: Floats) -> Floats:
    """Returns the candidates' logits after the reading. The `scores` before it are logits too."""
    positions, logs = positions_of(look, rows), scores - np.logaddexp.reduce(scores)
    fitness = np.array(list(look.fitness.values())) @ FITNESS_WEIGHTS
    by_reading = softmax(fitness + FIRST_RANKING_WEIGHT * log_shares(scores)[positions] + head_starts(look))
    clarity = Clarity(by_reading.max(), look.is_whole_sentence, look.is_of_writer)
    moving = sigmoid(np.dot(clarity, CLARITY_WEIGHTS)) * depths(look)
    gained = moving @ np.exp(logs[positions]) * by_reading
    with np.errstate(divide="ignore"):  # A work may gain nothing.
        logs[positions] = np.logaddexp(logs[positions] + np.log1p(-moving.clip(max=0.999)), np.log(gained))
    return np.asarray(logs, np.float32)


def positions_of(look: Look, rows: Ints) -> Ints:
    """Returns where each shortlisted work stands among the candidates, whose rows are sorted."""
    return np.searchsorted(rows, list(look.readings))


def log_shares(scores: Floats) -> Floats:
    return np.asarray((scores - np.logaddexp.reduce(scores)).clip(min=_LEAST_LOG_SHARE))


def head_starts(look: Look) -> Floats:
    """Favours the works of an author whom the claim names, and holds back a title that nobody cites for the claim."""
    theirs = look.credit.rows if look.credit else ()
    is_known = {row: look.readings[row].depth or own.cited_for >= _LEAST_CITED_FOR for row, own in look.fitness.items()}
    return np.array(
        [_AUTHOR_LEAD if row in theirs else 0 if is_known[row] else _UNREAD for row in is_known], np.float32
    )


def depths(look: Look) -> Floats:
    return np.array([reading.depth for reading in look.readings.values()], np.float32)
