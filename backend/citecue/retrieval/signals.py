"""Measures how well each statement, and each work as a whole, answers a query."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from citecue.ranking.scaling import Signals, max_by_work
from citecue.retrieval.candidates import Candidates
from citecue.retrieval.query import Query
from citecue.retrieval.reading import read_signals
from citecue.retrieval.statements import Source, Statements
from citecue_core.arrays import Floats, Ints, Mask
from citecue_core.moves.labels import MOVES, Move

_COSINE_OF_SAME_WORDS = 0.45  # It stands in for the cosine of a text that has no vector.
_COSINE_OF_OTHER_WORDS = 0.2
_COSINE_OF_SAME_SENSE = 0.42
_COSINE_OF_TRANSLATION = 0.46  # Any unknown word comes nearly so close to some short title.
_COMMON = 0.15
# Taggers and authors disagree on these, so a sentence of the second move may well be what is asked for.
_NEIGHBOURS = {
    Move.BACKGROUND: Move.OBJECTIVE,
    Move.OBJECTIVE: Move.BACKGROUND,
    Move.METHOD: Move.OBJECTIVE,
    Move.RESULT: Move.CONCLUSION,
    Move.CONCLUSION: Move.RESULT,
}
_WORTH_OF_NEIGHBOUR = 0.7  # A title is worth as much, since it may make any move.
_LEAST_FIT = 0.12
_SURELY_BACKGROUND = 0.97


@dataclass(frozen=True)
class Measures:
    """Holds all that the models need."""

    statements: Signals  # Each has a value for every statement.
    works: Signals  # Each has a value for every candidate.
    places: Ints  # Each statement's work has this place among the candidates.
    may_answer: Mask  # Any other statement lacks what the question insists on, whatever else speaks for it.
    has_terms: bool
    directions: Floats  # These are the candidates' whitened vectors, which have no columns if there are none.


def measure(query: Query, found: Candidates, statements: Statements) -> Measures:
    own, embeddings = statements.columns, statements.engine.catalogue.embeddings
    places, fit = np.searchsorted(found.rows, own.owners), _move_fit(query, statements)
    signals = _by_words(query, statements) | _by_move(query, statements, fit) | read_signals(query, statements)
    signals["body_method"] *= signals["share"]
    # Words that many full texts have will meet in some sentence by chance.
    signals["by_chance"] = signals["is_body"] * (1 - signals["pairs"]) * np.sqrt(found.commonness)
    of_works = found.signals | _of_question(query, found) | _pooled(query, statements, signals, fit, places)
    if query.is_foreign:
        of_works["work_share"] = max_by_work(len(found.rows), places, signals["share"])

    is_own = own.speak_of_themselves | (signals["background"] < _SURELY_BACKGROUND)
    # A result shows that a method was used, but a method does not show that something was found.
    has_move = (fit >= _LEAST_FIT) | (~own.corrected & is_own & (Move.METHOD in query.labels.moves))
    may_answer = own.allowed & has_move & (signals["not_null"] < 0.8) & (signals["lacks_aspect"] < 0.9)
    may_answer &= signals["lacks_letter"] == 0
    if query.is_one_name and found.commonness > _COMMON:
        may_answer &= (own.sources != Source.BODY) | own.pairs.any(axis=0) | (own.cosines > _COSINE_OF_SAME_SENSE)
    if query.is_foreign:
        may_answer &= (signals["cosine"] > _COSINE_OF_TRANSLATION) | (signals["has_all"] > 0)
    if query.question.is_only_phrases:
        may_answer &= signals["has_phrase"] > 0
    has_vectors = embeddings and query.vector is not None
    directions = (
        embeddings.whitened_library[found.rows] if embeddings and has_vectors else np.zeros((len(found.rows), 0))
    )
    has_terms = bool(query.wording.terms)
    may_answer &= has_terms or bool(query.aspect or query.asks_for_null or query.question.phrases)
    return Measures(_floats(signals), _floats(of_works), places, may_answer, has_terms, directions.astype(np.float32))


def _by_words(query: Query, statements: Statements) -> Signals:
    own, wording = statements.columns, query.wording
    share, nearby = wording.share(own.terms), wording.share(own.terms_nearby)
    pair_weights = wording.pair_weights
    pairs = pair_weights @ own.pairs / pair_weights.sum() if len(pair_weights) else share
    cosines = np.where(np.isnan(own.cosines), _COSINE_OF_SAME_WORDS * (share + pairs) / 2, own.cosines)
    if query.is_foreign:
        share = nearby = ((cosines - _COSINE_OF_OTHER_WORDS) / (_COSINE_OF_SAME_WORDS - _COSINE_OF_OTHER_WORDS)).clip(
            0, 1
        )
    return _floats(
        {
            "share": share,
            "body_share": share * (own.sources >= Source.BODY),
            "share_nearby": nearby,
            "has_all": wording.has_all(own.terms),
            "pairs": pairs,
            "scattered": query.is_one_name * share * ~own.pairs.any(axis=0),
            "lacks_name": (~own.terms[wording.is_name]).any(axis=0) & (not query.is_foreign),
            "cosine": cosines,
        }
    )


def _by_move(query: Query, statements: Statements, fit: Floats) -> Signals:
    own, moves = statements.columns, query.labels.moves
    is_title, is_body = own.sources == Source.TITLE, own.sources == Source.BODY
    # The user who has called a sentence background still wants to find it.
    aside = own.chances[[MOVES.index(move) for move in (Move.BACKGROUND, Move.OTHER) if move not in moves]].sum(axis=0)
    aside *= ~own.corrected
    return _floats(
        {
            "is_title": is_title,
            "is_body": is_body,
            "title_for_result": is_title & (Move.RESULT in moves),
            "speaks_of_itself": own.speak_of_themselves,
            "background": aside,
            "body_background": aside * is_body,
            "body_method": own.chances[MOVES.index(Move.METHOD)] * is_body * query.asks_for_use,
            "has_move": fit * bool(moves),
            "not_a_method": (1 - fit) * (Move.METHOD in moves),
            "other_move": (1 - fit) * (Move.METHOD not in moves),
        }
    )


def _of_question(query: Query, found: Candidates) -> Signals:
    wording, unknown = query.wording, ~found.in_library & (not query.is_foreign)
    values = {
        "length": np.log1p(min(len(wording.terms), 12)),
        "unknown_word": (unknown & ~wording.is_light).any(),
        "unknown_name": (unknown & wording.is_name).any(),
        "asks_for_finding": bool(query.question.finding),
        "asks_for_null": query.asks_for_null,
    }
    return {name: np.full(len(found.rows), value, np.float32) for name, value in values.items()}


def _pooled(query: Query, statements: Statements, signals: Signals, fit: Floats, places: Ints) -> Signals:
    """Returns how each work's sentences match together, and how the best does. Those of the wanted moves count more."""
    own, wording, count = statements.columns, query.wording, int(places.max(initial=-1)) + 1
    worth: Floats = (1 + fit) / np.float32(2)

    def gathered(held: Mask, weights: Floats) -> Floats:
        kept = held & (own.sources <= Source.ABSTRACT)  # A long text has many words by chance.
        by_work = np.array([max_by_work(count, places[one], worth[one]) for one in kept]).reshape(-1, count)
        return np.asarray(weights @ by_work / (weights.sum() or 1))

    return {
        "gathered_share": gathered(own.terms, wording.weights),
        "gathered_pairs": gathered(own.pairs, wording.pair_weights),
        "best_sentence": max_by_work(count, places, signals["cosine"] * worth),
        "best_share": max_by_work(count, places, signals["share"] * worth),
    }


def _move_fit(query: Query, statements: Statements) -> Floats:
    """Returns how likely each statement is to make a wanted move."""
    own, moves = statements.columns, query.labels.moves
    if not moves:
        return np.ones(len(own.owners), np.float32)
    neighbours = {_NEIGHBOURS.get(move) for move in moves}
    is_wanted, is_neighbour = (np.array([move in some for move in MOVES]) for some in (moves, neighbours - set(moves)))
    fit = is_wanted @ own.chances + _WORTH_OF_NEIGHBOUR * (is_neighbour @ own.chances) * ~own.corrected
    return np.where(own.sources == Source.TITLE, _WORTH_OF_NEIGHBOUR, fit).astype(np.float32)


def _floats(signals: Mapping[str, ArrayLike]) -> Signals:
    return {name: np.asarray(values, np.float32) for name, values in signals.items()}
