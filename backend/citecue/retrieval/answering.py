"""Ranks the works for a query, says which of them answer it, and picks the sentences that show so."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from citecue.engine import Engine
from citecue.ranking.scaling import Signals
from citecue.retrieval.candidates import candidates
from citecue.retrieval.exact import Holders, holding_phrase
from citecue.retrieval.model import NEVER, Scores, shipped_model
from citecue.retrieval.query import Query
from citecue.retrieval.repeats import normalised
from citecue.retrieval.signals import Measures, measure
from citecue.retrieval.statements import Said, Source, Statements, statements_of
from citecue_core.arrays import Floats, Ints, Mask

_LEAST_ODDS = -0.4  # These are log odds. Labels miss some answers, so an even chance lies a little below 0.
_LEAST_ODDS_OF_PARAPHRASE = 0.7  # Unless some match has all the question's words, the best must be this sure.
_STANDS_OUT = 2.0  # Or else it must lead the second by this much.
_SENTENCES_PER_WORK = 3
_NEARLY_AS_GOOD = 1.5  # A further sentence is shown if its log odds are within this of the best one's.
_RULED_OUT = 20  # This puts a statement after all those that may answer.
_FOR_THE_MOVE = 2.0
_SHORT_TERMS, _LONG_TERMS = 5, 10


@dataclass(frozen=True)
class Ranking:
    rows: Ints  # The matches come first, and the best first among them and among the rest.
    matches: int
    _statements: Statements
    _worth: Floats  # It says how well each statement would serve as its work's evidence.

    def evidence(self, row: int) -> list[Said]:
        """Returns the work's best sentences. Its title stands alone, and only if no sentence does nearly as well."""
        own, (by_work, owners) = self._statements.columns, self._by_work
        numbers = by_work[slice(*np.searchsorted(owners, [row, row + 1]))]
        numbers = numbers[self._worth[numbers] >= self._worth[numbers].max(initial=-np.inf) - _NEARLY_AS_GOOD]
        sentences = numbers[own.sources[numbers] != Source.TITLE]
        said = self._statements.read((sentences if len(sentences) else numbers)[: 2 * _SENTENCES_PER_WORK])
        distinct: dict[str, Said] = {}
        for one in said:
            distinct.setdefault(normalised(one.sentence.text), one)
        return [one for one in distinct.values() if one.sentence.text][:_SENTENCES_PER_WORK]

    @cached_property
    def _by_work(self) -> tuple[Ints, Ints]:
        """Returns the statements that may be shown, work by work with the best first, and their works' rows."""
        own = self._statements.columns
        numbers = np.flatnonzero(own.allowed | (own.sources == Source.TITLE))
        numbers = numbers[np.lexsort((-self._worth[numbers], own.owners[numbers]))]
        return numbers, own.owners[numbers]


def rank(engine: Engine, query: Query, works: Mask, count: int) -> Ranking:
    """Returns all the matches among these works, and enough others to make `count`."""
    quoted = _quoted(engine, query, works)
    found = candidates(engine.catalogue, query, works, count, quoted)
    statements = statements_of(engine, query, found)
    if not len(found.rows):
        return Ranking(found.rows, 0, statements, np.zeros(0, np.float32))
    measures = measure(query, found, statements)
    scores = shipped_model().score(measures)
    is_match = matching(measures, scores)
    if quoted:
        is_match |= query.question.is_only_phrases and not query.labels.is_narrowed
        is_match &= quoted.works[found.rows]
    order = ordered(scores, is_match, len(query.wording.terms))
    signals = measures.statements
    worth = scores.statements - _RULED_OUT * ~measures.may_answer + _NEARLY_AS_GOOD * signals["has_phrase"]
    worth -= _FOR_THE_MOVE * (signals["not_a_method"] + signals["other_move"]) * signals["share"]
    return Ranking(found.rows[order], int(is_match.sum()), statements, worth)


def matching(measures: Measures, scores: Scores) -> Mask:
    """Marks the candidates that answer. Every library has something near, so a paraphrase alone must be surer."""
    is_match = scores.works > _LEAST_ODDS
    is_literal = (measures.statements["has_all"] > 0) & measures.may_answer
    is_match[measures.places[is_literal & _is_plain(measures.statements) & measures.has_terms]] = True
    second, best = np.sort(np.append(scores.works, NEVER))[-2:]
    is_sure = best > _LEAST_ODDS_OF_PARAPHRASE or best - second > _STANDS_OUT
    return np.asarray(is_match & (is_sure or is_match[measures.places[is_literal]].any()))


def _is_plain(signals: Signals) -> Mask:
    """Marks the abstracts' sentences that answer if they have the question's words, however low their cosine is."""
    doubts = ("is_title", "is_body", "background", "not_a_method", "other_move", "scattered", "opposes", "not_null")
    return np.asarray(
        np.all([signals[name] < 0.5 for name in (*doubts, "lacks_aspect")], axis=0) & (signals["null"] < 0.8)
    )


def ordered(scores: Scores, is_match: Mask, terms: int) -> Ints:
    """Returns the candidates' places. No one sentence has all of a long text, so there the whole work counts more."""
    length = np.interp(terms, [_SHORT_TERMS, _LONG_TERMS], [0.1, 1])
    return np.lexsort((-(length * scores.relevance + (1 - length) * scores.works), ~is_match))


def _quoted(engine: Engine, query: Query, works: Mask) -> Holders | None:
    """Returns the works that have every phrase in quotation marks, and their passages that have any."""
    if not query.question.phrases:
        return None
    passages = []
    for phrase in query.question.phrases:
        works, own = holding_phrase(engine, phrase, works, with_notes=not query.labels.is_narrowed)
        passages.append(own)
    return Holders(works, np.unique(np.concatenate(passages)))
