"""Turns claims and real citing sentences into what the second look sees of them, for fitting its weights."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from benchmarks.claims.sets import Paraphrase, absent_claims, paraphrases
from benchmarks.common import writing
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.citations import CitationIndex
from citecue.claims.reading import claim_in, read_work
from citecue.ranking.candidates import gather
from citecue.ranking.combiner import Combiner
from citecue.ranking.context import Context, context_at
from citecue.ranking.look import quick
from citecue.ranking.look.stand_in import LEADERS, Doubts, doubts_of, lack_of
from citecue.ranking.matches import match_excerpts
from citecue.ranking.query import Embed, make_query
from citecue_core.arrays import Floats, Mask
from citecue_core.manuscripts.formats import FORMATS

_HALVES = ("train", "dev")
_QUESTIONS_A_SET = 200
_CITATIONS_A_PAPER = 12
_SHORTEST_SENTENCE = 60
_KEPT_WORDS = 0.7


class Kind(Enum):
    CLAIM = auto()  # One work says it.
    CITATION = auto()  # An author really cited a work there, for whatever reason.
    ABSENT = auto()


@dataclass(frozen=True)
class Question:
    group: str
    kind: Kind
    context: Context
    answers: Sequence[int] = ()
    citing_row: int | None = None  # The sentence is from this work, which is then not offered.
    citations: CitationIndex | None = None  # It lacks that work's citations.


@dataclass(frozen=True)
class Example:
    """Holds one question. Each array has a row for each shortlisted work."""

    group: str
    kind: Kind
    fitness: Floats
    log_shares: Floats
    head_starts: Floats
    depths: Floats
    right: Floats
    is_whole_sentence: bool
    is_of_writer: bool
    doubts: Doubts | None  # They are None where they do not decide.


def example_of(catalogue: Catalogue, embed: Embed, combiner: Combiner, question: Question) -> Example:
    query = make_query(catalogue, question.context, embed)
    query = replace(query, citation_index=question.citations or query.citation_index)
    allowed = np.arange(len(catalogue.works)) != question.citing_row
    matches = match_excerpts(catalogue, query, allowed)
    candidates = gather(catalogue, query, matches, allowed)
    rows, scores = candidates.rows, combiner.scores(candidates.signals)
    look = quick.take_look(catalogue, query, matches, rows, scores)
    order = np.argsort(-quick.revised_scores(look, rows, scores), kind="stable")
    case = (
        query.context,
        look,
        rows[order[:LEADERS]].tolist(),
        combiner.fit_probability(candidates.absolute_signals, order),
    )
    lack = lack_of(catalogue, *case)
    return Example(
        question.group,
        question.kind,
        fitness=np.array(list(look.fitness.values()), np.float32),
        log_shares=quick.log_shares(scores)[quick.positions_of(look, rows)],
        head_starts=quick.head_starts(look),
        depths=quick.depths(look),
        right=np.isin(list(look.readings), question.answers).astype(np.float32),
        is_whole_sentence=look.is_whole_sentence,
        is_of_writer=look.is_of_writer,
        doubts=doubts_of(catalogue, *case) if lack and lack.probability < 1 else None,
    )


def library_questions(catalogue: Catalogue) -> Iterator[Question]:
    """Yields the questions about `pdf-library`."""
    works, generator = catalogue.works, random.Random(0)
    for half in _HALVES:
        yield from (Question("absent", Kind.ABSENT, _context(case.claim)) for case in absent_claims(half))
        for case in paraphrases(half):
            (row,) = works.rows([case.paper])
            yield Question(half, Kind.CLAIM, _context(case.claim), [row])
            scores = catalogue.keywords.scores(_context(case.claim).sentence_terms)
            rival = works[next(other for other in np.argsort(-scores) if other != row)].best
            before = f"{rival.title.rstrip('.')} has been studied [@{rival.citekey}]."
            yield Question(f"{half}, after a rival", Kind.CLAIM, _context(f"{before} {case.claim}"), [row])
    yield from _citing_questions(catalogue, generator)
    for row in range(len(works)):
        own = [one.text for one in read_work(catalogue, claim_in(catalogue, ""), row, None, None) if one.is_own]
        if usable := [text for text in own if len(text) >= _SHORTEST_SENTENCE and text.isascii()]:
            yield Question("own words", Kind.CLAIM, _context(_thinned(generator.choice(usable), generator)), [row])


def _citing_questions(catalogue: Catalogue, generator: random.Random) -> Iterator[Question]:
    """Yields the papers' citing sentences as drafts, and one of each paper's as a claim that it only reports."""
    assert catalogue.embeddings
    index, vectors = catalogue.citation_index(), catalogue.embeddings.vectors(np.arange(len(catalogue.works)))
    for citer in index.citers:
        citations = [one for one in citer.citations if len(one.sentence.text) >= _SHORTEST_SENTENCE]
        others = index.without(citer.document.path, vectors) if citations else None
        for sentence, rows in citations[:_CITATIONS_A_PAPER]:
            context = _context(sentence.text[: sentence.offset], sentence.text[sentence.offset :])
            yield Question("citing sentences", Kind.CITATION, context, rows, citer.work, others)
        texts = [sentence.text for sentence, _ in citations]
        for sentence, rows in [one for one in citations if texts.count(one.sentence.text) == 1][:1]:
            yield Question("second hand", Kind.CLAIM, _context(_thinned(sentence.text, generator)), rows)


def draft_questions(catalogue: Catalogue, writing_set: writing.WritingSet) -> Iterator[Question]:
    asked = list(writing_set.questions("drafting"))
    for one in random.Random(0).sample(asked, min(_QUESTIONS_A_SET, len(asked))):
        yield Question(writing_set.name, Kind.CITATION, one.context(), catalogue.works.rows(one.answers))


def evidence_examples(catalogue: Catalogue, embed: Embed) -> Iterator[tuple[Floats, Mask]]:
    """Yields for each paraphrase the merits of its paper's best sentences, and which of those prove it."""
    for case in (case for half in _HALVES for case in paraphrases(half)):
        claim = claim_in(catalogue, case.claim, embed([case.claim])[0].vector)
        statements = read_work(catalogue, claim, catalogue.works.rows([case.paper])[0], 30)
        merits = [statement.weighed_closely(claim).merits for statement in statements]
        yield np.array(merits, np.float32), _proving(case, [statement.text for statement in statements])


def _proving(case: Paraphrase, texts: Sequence[str]) -> Mask:
    return np.array([case.is_proved_by(text) for text in texts], bool)


def _thinned(text: str, generator: random.Random) -> str:
    return " ".join(word for word in text.split() if generator.random() < _KEPT_WORDS)


def _context(before: str, after: str = "") -> Context:
    return context_at(before, after, FORMATS["markdown"])
