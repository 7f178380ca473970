"""Reads a work for a claim with the encoder and the judge, whose outputs are kept on disk."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from citecue.api.replies import Verdict
from citecue.checks.likeness import Likeness
from citecue.checks.papers.figures import Figure, figures_in
from citecue.claims.claim import Claim, sentence_terms
from citecue.claims.direction import has_direction
from citecue.claims.reading import claim_in, read_work
from citecue.claims.statement import Statement
from citecue.claims.verdict import Case, Judgement
from citecue.engine import Engine
from citecue_core.arrays import Floats
from citecue_core.errors import HomeError, ModelError
from citecue_core.library.items import TextKind
from citecue_core.models.entailment import Entailment, Pair
from citecue_core.store.computed import remembered
from citecue_core.store.index import open_index
from citecue_core.text.files import file_stamp

_PASSAGES = 150  # This is all of a paper, and the most promising part of a book.
_ENCODED, _JUDGED = 10, 3
_RELATED = 0.35  # The judge reads no sentence that is further than this.
VERY_NEAR = 0.65  # A sentence this near is about the very thing that the claim is.
_FEWEST_TERMS, _MOST_CHARACTERS = 3, 700  # Other sentences are headings, or a table's cells run together.
_WORDS_WEIGHT = 0.5


@dataclass(frozen=True)
class Evidence:
    """Holds a sentence of a work, and how near it comes to a claim."""

    statement: Statement
    likeness: float

    @property
    def text(self) -> str:
        return self.statement.text

    @property
    def words(self) -> float:
        return self.statement.match.words

    @property
    def nearness(self) -> float:
        """Returns a score from 0 to 1, of meaning and words together."""
        return (self.likeness + _WORDS_WEIGHT * self.words) / (1 + _WORDS_WEIGHT)


def judge_identity(engine: Engine) -> str:
    """Returns the name that the judge's outputs are kept under. Another export may give other ones."""
    return f"judge {file_stamp(engine.home.judge / 'model.onnx')}" if engine.judge else ""


class Reader:
    """Reads for one round of a check. It needs an engine with an encoder."""

    def __init__(self, engine: Engine) -> None:
        assert engine.embed
        self.catalogue, self._home, self._judge_identity = engine.catalogue, engine.home, judge_identity(engine)
        self._likeness = Likeness(engine.home, engine.embed.encoder)
        self._judge = engine.judge and engine.judge.through(self._logits)
        self.fault: ModelError | None = None  # It says why the judge could not be loaded.

    def claim(self, text: str) -> Claim:
        return claim_in(self.catalogue, text, self._likeness.vectors([text])[0])

    def weigh(self, claim: Claim, statements: Sequence[Statement]) -> list[Evidence]:
        """Returns the statements as evidence, the nearest first."""
        if not statements:
            return []
        assert claim.vector is not None
        likeness = self._likeness.between(claim.vector, self._likeness.vectors([one.text for one in statements]))
        return sorted(map(Evidence, statements, likeness.tolist()), key=lambda one: -one.nearness)

    def judge(self, claim: str, row: int, evidence: Sequence[Evidence]) -> list[Judgement]:
        """Returns what each sentence by itself does for the claim. With no judge, each is only on the topic."""
        cases = [Case(claim, self.catalogue.works[row].best.title, [one.text]) for one in evidence]
        return self._judge.many(cases) if self._judge else [Judgement()] * len(cases)

    def _logits(self, pairs: Sequence[Pair], model: Entailment) -> Floats:
        try:
            return np.array(remembered(self._home, self._judge_identity, pairs, lambda new: list(model(new))))
        except ModelError as error:
            self.fault = error
            raise


@dataclass(frozen=True)
class CloseReading:
    """Holds one work as read for one claim. Each step is taken only if a check asks for it."""

    reader: Reader
    claim: Claim
    row: int

    @cached_property
    def statements(self) -> list[Statement]:
        """Returns the work's sentences, best first. The user's notes and highlights are not the paper's word."""
        found = read_work(self.reader.catalogue, self.claim, self.row, None, _PASSAGES)
        own = (one for one in found if not one.passage or one.passage.kind == TextKind.BODY)
        return list({one.text: one for one in reversed(list(own))}.values())[::-1]

    @cached_property
    def nearest(self) -> list[Evidence]:
        return self.weigh(self.statements, _ENCODED)

    @property
    def nearness(self) -> float:
        return self.nearest[0].nearness if self.nearest else 0

    @property
    def is_very_near(self) -> bool:
        return self.nearness >= VERY_NEAR

    @cached_property
    def judged(self) -> list[tuple[Evidence, Judgement]]:
        """Returns the verdicts of the nearest sentences, and of the nearest that state an effect if the claim does."""
        chosen = self.nearest[:_JUDGED]
        if has_direction(self.claim.text):
            chosen += self.weigh((one for one in self.statements if has_direction(one.text)), 2 * _JUDGED)[:_JUDGED]
        related = {one.text: one for one in chosen if one.nearness >= _RELATED}
        chosen = sorted(related.values(), key=lambda one: -one.nearness)
        return list(zip(chosen, self.judge(chosen), strict=True))

    @property
    def has_support(self) -> bool:
        return any(judgement.verdict == Verdict.SUPPORTS for _, judgement in self.judged)

    @cached_property
    def terms_held(self) -> frozenset[str]:
        """Returns the claim's terms that the work has anywhere."""
        title = self.reader.catalogue.works[self.row].best.title
        texts = (title, *(one.text for one in self.statements if one.match.words))
        return frozenset(term for text in texts for term in sentence_terms(text) if term in self.claim.weights)

    @cached_property
    def table_figures(self) -> list[Figure]:
        catalogue = self.reader.catalogue
        with suppress(HomeError), open_index(catalogue.home) as index:
            items = (record.id for record in catalogue.works[self.row].records)
            return [one for id in items for number in index.full_texts.table_numbers(id) for one in figures_in(number)]
        return []

    def weigh(self, statements: Iterable[Statement], count: int) -> list[Evidence]:
        """Returns the first of these that are whole sentences as evidence, the nearest first."""
        whole = (one for one in statements if len(one.text) <= _MOST_CHARACTERS)
        whole = (one for one in whole if len(sentence_terms(one.text)) >= _FEWEST_TERMS)
        return self.reader.weigh(self.claim, list(islice(whole, count)))

    def judge(self, evidence: Sequence[Evidence]) -> list[Judgement]:
        return self.reader.judge(self.claim.text, self.row, evidence)
