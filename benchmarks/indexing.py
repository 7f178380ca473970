"""A writing set, put through the real indexer and loaded as the server would load it."""

import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

from benchmarks.cache import CachedEncoder
from benchmarks.writing import WritingSet
from citecue.catalogue import Catalogue
from citecue_indexer.home import Home, Settings
from citecue_indexer.models.encoder import Encoder
from citecue_indexer.models.sentence_head import SentenceHead, shipped_sentence_head
from citecue_indexer.models.tagger import Tagger, shipped_tagger
from citecue_indexer.pipeline import sync


@dataclass(frozen=True)
class _CachedSupply:
    cached: CachedEncoder

    def encoder(self, setting: str, known_as: str | None, workload: int) -> Encoder:
        return self.cached

    def is_ready(self, identity: str) -> bool:
        return True

    def tagger(self, encoder: str) -> Tagger | None:
        return shipped_tagger(encoder)

    def sentence_head(self, encoder: str) -> SentenceHead | None:
        return shipped_sentence_head(encoder)


def catalogue_of(writing: WritingSet, encoder: CachedEncoder) -> Catalogue:
    with tempfile.TemporaryDirectory() as scratch:
        library, history, home = Path(scratch, "library.json"), Path(scratch, "history"), Home(Path(scratch, "home"))
        library.write_text(json.dumps(writing.library), encoding="utf-8")
        history.mkdir()
        for name, text in writing.history.items():
            (history / f"{name}.md").write_text(text, encoding="utf-8")
        sync(home, Settings(str(library), str(history), encoder.info.name), lambda _: None, _CachedSupply(encoder))
        return Catalogue.load(home)
