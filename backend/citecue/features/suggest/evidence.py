"""Picks the sentences that best support citing a work, each with where it comes from, and says what they do."""

from typing import NamedTuple

from citecue.api.replies import Quote, Verdict
from citecue.claims.claim import sentence_terms
from citecue.claims.reading import Reading, read_works
from citecue.claims.restating import restates
from citecue.claims.statement import Statement
from citecue.engine import Engine
from citecue.features.present import citing_quote, statement_quote, title_quote
from citecue.ranking.look.fitness import nearest_citing
from citecue.ranking.query import Query
from citecue.ranking.rank import Ranked, Ranking
from citecue_core.library.items import TextKind

_FIRST_PASSAGES = 6  # The first work is read further than the ranking read it.
_FIRST_PASSAGES_FOR_FIGURE = 16  # The index does not find a figure that is rounded, or that has one digit.
_FIRST_CONTENDERS = (10, 3, 3)
_FAIR_PASSAGE = 0.45  # A match is scored as the share of the claim's words plus a cosine.
_FAIR_CITING = 0.45
# The work's own sentence comes first, unless one that cites it has this much more of the claim's words.
_OWN_LEAD, _FULL_TEXT_LEAD = 0.2, 0.5


class Evidence(NamedTuple):
    quotes: list[Quote]  # The best is first.
    verdict: Verdict  # It says what the first quote does for the claim.


def evidence(engine: Engine, query: Query, ranking: Ranking) -> list[Evidence]:
    """Returns each work's quotes: from its abstract, from a passage, and from a text that cites it."""
    if not ranking.look:
        return []
    rows, readings = [ranked.row for ranked in ranking.works], ranking.look.readings
    passages = {row: 1 for row in rows if row not in readings}
    if engine.catalogue.passages.has_any(rows[0]):
        passages[rows[0]] = _FIRST_PASSAGES_FOR_FIGURE if ranking.look.claim.figures else _FIRST_PASSAGES
    cosines = ranking.matches.passages.cosines
    readings = readings | read_works(engine.catalogue, ranking.look.claim, passages, cosines)
    contenders = dict(zip(rows, _FIRST_CONTENDERS, strict=False))
    return [
        _evidence(engine, query, ranking, ranked, readings[ranked.row], contenders.get(ranked.row, 0))
        for ranked in ranking.works
    ]


def _evidence(
    engine: Engine, query: Query, ranking: Ranking, ranked: Ranked, reading: Reading, contenders: int
) -> Evidence:
    catalogue, claim, proof = engine.catalogue, reading.claim, ranked.proof
    statements = _worth_quoting(reading.best(contenders), proof.statement if proof else None)
    quotes = [statement_quote(catalogue, statement) for statement in statements]
    is_restated = bool(statements) and restates(claim, statements[0])
    verdict = proof.verdict if proof else Verdict.SUPPORTS if is_restated else Verdict.ON_TOPIC

    score, citer, sentence = nearest_citing(query, ranking.matches, ranked.row) or (0, None, None)
    if citer and sentence and score >= _FAIR_CITING:
        lead = claim.share_in(sentence_terms(sentence.text)) - (statements[0].match.score if statements else 0)
        is_first = verdict == Verdict.ON_TOPIC and lead > (_FULL_TEXT_LEAD if reading.depth == 1 else _OWN_LEAD)
        quotes.insert(0 if is_first else len(quotes), citing_quote(catalogue, citer, sentence, ranked.row))
    return Evidence(quotes or [title_quote(catalogue.works[ranked.row].best)], verdict)


def _worth_quoting(statements: list[Statement], proof: Statement | None) -> list[Statement]:
    """Returns the best sentence, and then the abstract's best, or else a passage's if that has something to add."""
    fair = [one for one in statements if not one.passage or _is_fair(one)]
    if not (first := proof or next(iter(fair), None)):
        return []
    second = next((one for one in fair if bool(one.passage) != bool(first.passage) and one.text != first.text), None)
    is_body = second and second.passage and second.passage.kind == TextKind.BODY
    return [first, second] if second and not (is_body and second.match.score <= first.match.score) else [first]


def _is_fair(statement: Statement) -> bool:
    """Tells whether a passage's sentence comes nearer than any long paper's would by chance."""
    words, cosine = statement.match.score + statement.merits.title_words, statement.merits.passage_cosine
    return statement.match.score + max(words, cosine) >= _FAIR_PASSAGE
