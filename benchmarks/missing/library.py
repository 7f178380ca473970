"""Indexes `pdf-library` once, and makes copies of it that lack some papers. No copy reads a PDF again."""

import argparse
import json
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.common.data import DATA
from benchmarks.common.encoder import CACHE, CachedEncoder
from benchmarks.common.workspace import CachedModels
from benchmarks.missing.questions import Citing, citings
from citecue.catalogue.catalogue import Catalogue
from citecue.claims.verdict import Judge
from citecue.engine import Engine, QueryEncoder
from citecue.ranking.combiner import Combiner
from citecue_core.home import Home, Settings
from citecue_core.library.citations import OUTSIDE
from citecue_core.models.hub import ENGLISH
from citecue_core.store.index import open_index
from citecue_indexer.sync import sync

FOLDER = DATA / "pdf-library"


class _Untrained(CachedModels):
    def why_no_training(self) -> str:
        return "each copy runs the whole library's graph model, as a server does between trainings"


class PdfLibrary:
    def __init__(self, home: Path, judge: Judge | None = None) -> None:
        self.home, self._encoder, self._judge = Home(home), CachedEncoder(ENGLISH), judge
        settings = Settings(str(FOLDER / "library.json"), encoder=ENGLISH)
        sync(self.home, settings, lambda _: None, CachedModels(self.home, self._encoder))
        self.whole = self._engine(self.home)

    def citations(self) -> list[Citing]:
        items, passages = self.whole.catalogue.items, self.whole.catalogue.passages
        found: list[Citing] = []
        with open_index(self.home) as index:
            for linked in list(index.references.linked_lists()):
                source, row = index.references.reference_list(linked.id), self.whole.catalogue.works.row(linked.item)
                assert source
                assert row is not None
                texts = index.full_texts.passage_texts(passages.ids[passages.of_work(row)].tolist())
                targets = [items[one].citekey if one in items else one for one in linked.targets]
                own = [one.sentences for one in texts.values()]
                found += citings(items[linked.item].citekey, source.citations, targets, own)
        return list(dict.fromkeys(found))

    def lacked_titles(self) -> dict[str, str]:
        """Returns the title of each cited work that the library lacks, by the key that `citations` gives it."""
        with open_index(self.home) as index:
            lists = list(index.references.linked_lists())
        pairs = (pair for one in lists for pair in zip(one.targets, one.parsed.entries, strict=True))
        return {key: entry.title for key, entry in pairs if key.startswith(OUTSIDE) and entry.title}

    @contextmanager
    def without(self, papers: Collection[str]) -> Iterator[Engine]:
        """Takes these papers out of a copy of the library, and syncs it."""
        records = json.loads((FOLDER / "library.json").read_text(encoding="utf-8"))
        kept = [csl | {"file": str(FOLDER / csl["file"])} for csl in records if csl["id"] not in papers]
        with tempfile.TemporaryDirectory() as scratch:
            home, library = Home(Path(scratch, "home")), Path(scratch, "library.json")
            home.create()
            shutil.copy(self.home.index_database, home.index_database)
            library.write_text(json.dumps(kept), encoding="utf-8")
            sync(home, Settings(str(library), encoder=ENGLISH), lambda _: None, _Untrained(home, self._encoder))
            yield self._engine(home)

    def _engine(self, home: Home) -> Engine:
        combiner = Combiner.shipped(self._encoder.info.identity)
        return Engine(home, Catalogue.load(home), QueryEncoder(self._encoder), combiner=combiner, judge=self._judge)


def add_home_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--home", type=Path, default=CACHE / "pdf-library", help="where the library's index is kept")
