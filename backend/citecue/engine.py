"""Loads everything that an answer needs: a catalogue, and the models that match its vectors."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from citecue.catalogue.cache import BatchCache
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.corrections import LibraryCorrections
from citecue.claims.verdict import Judge
from citecue.ranking.combiner import Combiner
from citecue.ranking.look.close import CloseReader
from citecue_core.errors import ModelError
from citecue_core.home import Home
from citecue_core.models.encoder import Encoded, Encoder
from citecue_core.models.entailment import has_judge, load_judge
from citecue_core.models.exported import is_exported, load_exported
from citecue_core.models.heads.abstract_moves import AbstractMoveTagger, shipped_tagger
from citecue_core.models.hub import ENGLISH, built_in_name
from citecue_core.moves.abstracts import AbstractSentence
from citecue_core.moves.labels import Tag
from citecue_core.moves.passages import PassageText
from citecue_core.store.index import open_index
from citecue_core.text.language import is_other_than_english

_CACHED_TEXTS = 64


class QueryEncoder:
    """Encodes queries and caches the recent ones, since most of a context stays the same between keystrokes.

    Threads take turns here. A long job, such as a check, calls `encoder` itself, so that suggestions do not wait.
    """

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self._cache: BatchCache[str, Encoded] = BatchCache(_CACHED_TEXTS)

    def __call__(self, texts: Sequence[str]) -> list[Encoded]:
        encoded = self._cache.get(texts, lambda missing: zip(missing, self.encoder.queries(missing), strict=True))
        return [encoded[text] for text in texts]


@dataclass(frozen=True)
class MoveTagger:
    """Tags an abstract that is not in the index. Its encoder may differ from the one that embeds the library."""

    encoder: Encoder
    tagger: AbstractMoveTagger

    def __call__(self, sentences: Sequence[AbstractSentence]) -> tuple[Tag, ...]:
        return self.tagger.read(self.encoder, sentences)


@dataclass(frozen=True)
class Engine:
    """Holds what every feature needs. A model is None while it cannot be used, and the features then do without it."""

    home: Home
    catalogue: Catalogue
    embed: QueryEncoder | None = None
    tag: MoveTagger | None = None
    combiner: Combiner | None = None
    fault: ModelError | None = None  # It says why a model could not be loaded.
    judge: Judge | None = None

    @property
    def close_reader(self) -> CloseReader | None:
        """Returns what takes the slower second look at suggestions, which needs the judge."""
        return CloseReader(self.catalogue, self.judge) if self.judge else None

    def cannot_read(self, text: str) -> bool:
        """Tells whether the index has the English encoder, and the text is in another language."""
        return built_in_name(self.catalogue.encoder or "") == ENGLISH and is_other_than_english(text)

    def corrections(self) -> LibraryCorrections:
        return self.catalogue.corrections()

    def passage_texts(self, ids: Collection[int]) -> dict[int, PassageText]:
        """Reads passages from disk, with the user's corrections. One that the indexer has since removed is left out."""
        if not ids:
            return {}
        with open_index(self.home) as index:
            texts, corrections = index.full_texts.passage_texts(ids), self.corrections()
        return {id: corrections.applied_to(text) for id, text in texts.items()}


def load_engine(home: Home, combiner_file: Path | None = None, previous: Engine | None = None) -> Engine:
    """Loads the index as it is now. The models of `previous` are used again, and so are its unchanged parts."""
    catalogue = Catalogue.load(home, previous.catalogue if previous else None)
    judge = (previous and previous.judge) or Judge(partial(load_judge, home))
    engine = Engine(home, catalogue, judge=judge if has_judge(home) else None)
    loaded = {
        model.encoder.info.identity: model.encoder
        for model in ((previous.embed, previous.tag) if previous else ())
        if model
    }

    def encoder(identity: str) -> Encoder:
        if identity not in loaded:
            loaded[identity] = load_exported(home, identity)
        return loaded[identity]

    try:
        if catalogue.encoder and catalogue.embeddings:
            engine = replace(engine, embed=QueryEncoder(encoder(catalogue.encoder)))
        tagging = catalogue.tagging
        if tagging and is_exported(home, tagging.encoder) and (tagger := shipped_tagger(tagging.encoder)):
            engine = replace(engine, tag=MoveTagger(encoder(tagging.encoder), tagger))
        return replace(engine, combiner=_combiner(combiner_file, catalogue.encoder) if catalogue.encoder else None)
    except ModelError as error:
        return replace(engine, fault=error)


def _combiner(file: Path | None, encoder: str) -> Combiner | None:
    combiner = Combiner.load(file) if file else Combiner.shipped(encoder)
    if combiner and combiner.encoder != encoder:
        raise ModelError(
            f"{file} is for the encoder {combiner.encoder}, and this index uses {encoder}. "
            "Leave out --combiner, or change --encoder."
        )
    return combiner
