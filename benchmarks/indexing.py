"""A writing set, put through the real indexer and loaded as the server would load it."""

import json
import tempfile
from pathlib import Path

from benchmarks.cache import CachedEncoder
from benchmarks.writing import WritingSet
from citecue.catalogue import Catalogue
from citecue_indexer.home import Home, Settings
from citecue_indexer.models.encoder import Encoder
from citecue_indexer.pipeline import sync
from citecue_indexer.store.index import Index


def catalogue_of(writing: WritingSet, encoder: CachedEncoder) -> Catalogue:
    def prepare(_: Home, index: Index, *__: object) -> Encoder:
        index.use_encoder(encoder.info.identity)
        return encoder

    with tempfile.TemporaryDirectory() as scratch:
        library, history, home = Path(scratch, "library.json"), Path(scratch, "history"), Home(Path(scratch, "home"))
        library.write_text(json.dumps(writing.library), encoding="utf-8")
        history.mkdir()
        for name, text in writing.history.items():
            (history / f"{name}.md").write_text(text, encoding="utf-8")
        sync(home, Settings(str(library), str(history), encoder.info.name), lambda _: None, prepare)
        return Catalogue.load(home)
