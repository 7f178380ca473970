"""Defines what every check is given, and what it returns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from citecue.api.replies import FindingKind, Verdict
from citecue.api.requests import NO_FILTER, Filter
from citecue.catalogue.catalogue import Catalogue
from citecue.checks.cache import Budget
from citecue.checks.models import CheckModels, shipped_check_models
from citecue.checks.sentences import EncodedSentences, encode_sentences, worth_judging
from citecue.claims.statement import Statement
from citecue.drafts.draft import Draft
from citecue.drafts.sentences import DraftSentence
from citecue.engine import Engine
from citecue_core.library.items import Item
from citecue_core.manuscripts.marks import PLACEHOLDER_KEY, CitedKey

_LANGUAGE_SAMPLE_SENTENCES = 200


@dataclass(frozen=True)
class KeyUse:
    """Holds one use of a key in a draft, or a [?] mark."""

    file: str
    cited: CitedKey
    sentence: DraftSentence | None  # A key in an equation or a definition is in no sentence.
    cursor: int  # The citation stands at this offset in that sentence.

    @property
    def key(self) -> str:
        return self.cited.key


@dataclass(frozen=True)
class OfferedWork:
    """Holds a work of the library that a check offers in the cited one's place."""

    row: int
    support: Statement | None = None  # This sentence of the work comes nearest to the claim.
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Finding:
    """Holds a problem at a stretch of one of the draft's manuscripts."""

    kind: FindingKind
    message: str
    file: str
    start: int
    end: int
    key: str | None = None  # It is None if the finding is about a whole sentence, or about other markup.
    sentence: DraftSentence | None = None
    cursor: int = 0  # A citation would go at this offset in the sentence.
    wants_key: bool = False  # The fix is the right key for the same work, and not a work that fits the sentence.
    quoted: Statement | Item | None = None  # This sentence of the cited work, or its record, shows what is wrong.
    offers: tuple[OfferedWork | str, ...] | None = None  # These works or keys stand in for those that would be ranked.

    @classmethod
    def at_key(cls, kind: FindingKind, message: str, use: KeyUse, wants_key: bool = False) -> Self:
        return cls(
            kind, message, use.file, use.cited.start, use.cited.end, use.key, use.sentence, use.cursor, wants_key
        )

    @classmethod
    def at_sentence(cls, kind: FindingKind, message: str, sentence: DraftSentence) -> Self:
        placed, before_stop = sentence.placed, len(sentence.text.rstrip(".。．"))
        return cls(kind, message, sentence.file, placed.start, placed.end, None, sentence, before_stop)

    @property
    def is_mark(self) -> bool:
        return self.key == PLACEHOLDER_KEY


@dataclass
class Review:
    """Holds one round of checking a draft. What several checks need is worked out once, when the first one asks."""

    engine: Engine
    draft: Draft
    budget: Budget
    thorough: bool = False  # The user accepts more false alarms, to miss less.
    reports_missing_entries: bool = False
    filter: Filter = NO_FILTER  # Only these works may be offered as a better source.
    supported: set[tuple[str, CitedKey]] = field(default_factory=set)  # Reading the paper bore out these citations.
    judge_fault: str = ""  # It says why the judge could not be loaded.
    notices: list[str] = field(default_factory=list)  # A check that cannot run adds the reason here.

    @cached_property
    def key_uses(self) -> list[KeyUse]:
        return list(_key_uses(self.draft))

    @cached_property
    def language_sample(self) -> str:
        """Returns sentences from all over the draft, which are enough to tell its language."""
        sentences = self.draft.sentences
        return " ".join(sentence.text for sentence in sentences[:: 1 + len(sentences) // _LANGUAGE_SAMPLE_SENTENCES])

    @cached_property
    def models(self) -> CheckModels | None:
        """Returns the models that judge sentences. If there are none for this index and draft, a notice says why."""
        models = self._models_or_reason()
        if isinstance(models, str):
            self.notices.append(f"Only keys, authors and years were checked: {models}")
            return None
        return models

    @cached_property
    def encoded(self) -> EncodedSentences | None:
        """Returns the sentences to judge, or None until there has been time for all, as each is judged by the rest."""
        embed, sentences = self.engine.embed, worth_judging(self.draft.sentences)
        if not (embed and sentences):
            return None
        return encode_sentences(self.engine.catalogue, embed.encoder, sentences, self.budget, self.engine.home)

    def _models_or_reason(self) -> CheckModels | str:
        engine, catalogue = self.engine, self.engine.catalogue
        if not len(catalogue.works):
            return "the index has no items yet."
        if not engine.embed:
            embedded = f"{catalogue.abstracts.embedded} of {len(catalogue.works)} works are embedded."
            return str(engine.fault or f"{embedded} If indexing is not under way, `citecue doctor` says why.")
        encoder = engine.embed.encoder.info
        if engine.cannot_read(self.language_sample):
            return "this index reads English only. For other languages, run `citecue index --encoder multilingual`."
        return shipped_check_models(encoder.identity) or (
            f"they are trained for the built-in encoders only, and this index uses {encoder.name}."
        )


def is_retracted(catalogue: Catalogue, row: int) -> bool:
    return any(record.retracted for record in catalogue.works[row].records)


def _key_uses(draft: Draft) -> Iterator[KeyUse]:
    places = {(one.file, cited): (one, cursor) for one in draft.sentences for cursor, cited in one.placed.keys}
    for file, manuscript in draft.manuscripts.items():
        for cited in manuscript.keys:
            yield KeyUse(file, cited, *places.get((file, cited), (None, 0)))
