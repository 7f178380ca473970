"""Measures how well a work says a claim, from what was read of it and from what others say when they cite it."""

from typing import NamedTuple

import numpy as np

from citecue.catalogue.catalogue import Catalogue
from citecue.claims.claim import Claim, sentence_terms
from citecue.claims.direction import Agreement, agreement
from citecue.claims.reading import Reading
from citecue.ranking.matches import Matches
from citecue.ranking.query import Query
from citecue_core.library.citations import Citer, CitingSentence

_SENTENCES = 4  # Only the best few of a work's sentences are asked whose finding they state.
_FIGURE_NEEDS_WORDS = 0.33  # With a smaller share of the claim's words, a like figure may be chance.
_DIRECTION_NEEDS_WORDS = 0.3
_PASSAGES_A_MENTION = 30  # A work of this many passages must use a term twice to be half about it.
_ABOUT_IN_SUMMARY = 0.6  # A work is at least this much about a term of its title or abstract.


class Fitness(NamedTuple):
    words: float  # It is the share of the claim's words in the work's best own sentence and its title.
    figures: float
    agrees: float  # The best sentence has the claim's direction, and this share of its words.
    sentence_cosine: float
    work_cosine: float  # It is whitened, which plays down the library's common topic.
    about: float  # It is the share of the claim's words that the work dwells on.
    cited_for: float  # A sentence that cites the work has this share of the claim's words.
    second_hand: float  # The work's report of another's work has this much more of them than its own sentences.


def fitness_of(
    catalogue: Catalogue, query: Query, matches: Matches, claim: Claim, readings: dict[int, Reading]
) -> dict[int, Fitness]:
    embeddings, rows = catalogue.embeddings, np.array(list(readings), np.int64)
    assert embeddings
    assert claim.vector is not None
    whitened = embeddings.whitened_works(rows) @ embeddings.whitened(claim.vector)
    centred = (
        embeddings.centred(embeddings.vectors(rows)) @ embeddings.centred(claim.vector) * embeddings.embedded[rows]
    )
    found = {}
    for (row, reading), work_cosine, cosine in zip(readings.items(), whitened.tolist(), centred.tolist(), strict=True):
        citing = nearest_citing(query, matches, row)
        cited_for = claim.substance * claim.share_in(sentence_terms(citing[2].text)) if citing else 0.0
        found[row] = _fitness(reading, work_cosine, cosine, cited_for)
    return found


def nearest_citing(query: Query, matches: Matches, row: int) -> tuple[float, Citer, CitingSentence] | None:
    """Returns the sentence that cites the work and is nearest to the query, after its score and its document."""
    index, scores = query.citation_index, matches.citing.scores
    scored = ((scores[index.sentences.position(one)], citer, one) for citer, one in index.cited_in.get(row, ()))
    return max(scored, key=lambda one: one[0], default=None)


def _fitness(reading: Reading, work_cosine: float, cosine: float, cited_for: float) -> Fitness:
    claim, statements = reading.claim, reading.statements
    wordiest = sorted(statements, key=lambda one: -one.match.words)[:_SENTENCES]
    own = [one for one in (*statements[:_SENTENCES], *wordiest) if one.is_own]
    words = max((one.match.words for one in own), default=0.0)
    with_title = max((one.match.words + one.merits.title_words for one in own), default=0.0)
    figures = max((one.match.figures * min(1, one.match.words / _FIGURE_NEEDS_WORDS) for one in own), default=0.0)
    is_directed = own and own[0].match.words >= _DIRECTION_NEEDS_WORDS and claim.is_directed
    agrees = own[0].match.words if is_directed and agreement(claim.text, own[0].text) == Agreement.AGREES else 0.0
    return Fitness(
        words=claim.substance * (with_title if statements else claim.share_in(reading.summary)),
        figures=figures,
        agrees=agrees,
        sentence_cosine=max((one.merits.abstract_cosine for one in statements if not one.passage), default=cosine),
        work_cosine=work_cosine,
        about=claim.substance * sum(weight * aboutness(reading, term) for term, weight in claim.weights.items()),
        cited_for=cited_for,
        second_hand=wordiest[0].match.words - words if wordiest else 0.0,
    )


def aboutness(reading: Reading, term: str) -> float:
    """Returns how much the work dwells on one of the claim's terms, from 0 if it lacks it to 1."""
    count = reading.frequencies[term]
    in_passages = count / (count + 1 + reading.passages / _PASSAGES_A_MENTION)
    return max(in_passages, _ABOUT_IN_SUMMARY * (term in reading.summary))
