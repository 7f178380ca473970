"""Indexes `pdf-library` once, and makes copies of it that lack some papers. No copy reads a PDF again."""

import argparse
import json
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.common.data import DATA
from benchmarks.common.encoder import CACHE, CachedEncoder
from benchmarks.common.workspace import CachedModels
from citecue.catalogue.catalogue import Catalogue
from citecue.engine import Engine, QueryEncoder
from citecue.ranking.combiner import Combiner
from citecue_core.home import Home, Settings
from citecue_core.library.citations import CitingSentence
from citecue_core.models.hub import ENGLISH
from citecue_core.store.index import open_index
from citecue_core.text.authors import Cue, named_authors
from citecue_indexer.sync import sync

FOLDER = DATA / "pdf-library"


@dataclass(frozen=True)
class Citing:
    """Holds a citation of one of the papers, without its marks and its authors' names."""

    paper: str
    before: str
    after: str
    cited: frozenset[str]  # It cites the library's papers with these citekeys, and the other works with these keys.
    paragraph: int


class _Untrained(CachedModels):
    def why_no_training(self) -> str:
        return "each copy runs the whole library's graph model, as a server does between trainings"


class PdfLibrary:
    def __init__(self, home: Path) -> None:
        self.home, self._encoder = Home(home), CachedEncoder(ENGLISH)
        settings = Settings(str(FOLDER / "library.json"), encoder=ENGLISH)
        sync(self.home, settings, lambda _: None, CachedModels(self.home, self._encoder))
        self.whole = self._engine(self.home)

    def citations(self) -> list[Citing]:
        items = self.whole.catalogue.items
        with open_index(self.home) as index:
            store = index.references
            lists = [(one, store.reference_list(one.id)) for one in store.linked_lists()]
        found = []
        for linked, source in lists:
            for sentence in source.citations if source else ():
                targets = filter(None, (linked.targets[int(key)] for key in sentence.keys))
                cited = frozenset(items[one].citekey if one in items else one for one in targets)
                found.append(Citing(items[linked.item].citekey, *_unnamed(sentence), cited, sentence.paragraph))
        return list(dict.fromkeys(found))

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
        return Engine(home, Catalogue.load(home), QueryEncoder(self._encoder), combiner=combiner)


def add_home_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--home", type=Path, default=CACHE / "pdf-library", help="where the library's index is kept")


def _unnamed(sentence: CitingSentence) -> tuple[str, str]:
    """Returns the text on each side of the citation. The stored text has no marks, but keeps "Alder (2005) showed"."""
    text, offset = sentence.text, sentence.offset
    for named in reversed(named_authors(text)):
        is_dated = named.year and not named.surnames[0].isupper()  # "ACE 2003" is a data set.
        if is_dated or named.cue == Cue.CITATION or (named.end == offset and named.cue == Cue.PERSON):
            text = text[: named.start] + text[named.end :]
            offset -= max(0, min(offset, named.end) - named.start)
    return text[:offset], text[offset:]
