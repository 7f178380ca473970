"""Puts a writing set through the real indexer, and loads it as the server would."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.common.encoder import CachedEncoder
from benchmarks.common.writing import MARKER, WritingSet
from citecue.catalogue.catalogue import Catalogue
from citecue_core.home import Home, Settings
from citecue_core.models.encoder import Encoder
from citecue_indexer.stages.models import DefaultModels
from citecue_indexer.sync import sync


class CachedModels(DefaultModels):
    def __init__(self, home: Home, cached: CachedEncoder) -> None:
        super().__init__(home, lambda _: None)
        self._cached = cached

    def encoder(self, setting: str, known_as: str | None, workload: int) -> Encoder:
        return self._cached

    def is_ready(self, identity: str) -> bool:
        return True

    def prepare_judge(self, folder: Path | None) -> None:
        """Does nothing, since the first ranking does not use the judge."""


class Workspace:
    """Holds a library, a folder of earlier papers and a home, as a user would have them."""

    def __init__(self, folder: Path, encoder: CachedEncoder) -> None:
        self.home = Home(folder / "home")
        self._folder = folder
        self._encoder = encoder

    def lay_out(self, writing: WritingSet, full_texts: int = 0) -> None:
        """Writes the library. The first `full_texts` items that have a text get it attached, without its citations."""
        owners = [csl["id"] for csl in writing.library if csl["id"] in writing.earlier_papers][:full_texts]
        for owner in owners:
            (self._folder / f"{owner}.txt").write_text(MARKER.sub("", writing.earlier_papers[owner]), encoding="utf-8")
        library = [csl | {"file": f"{csl['id']}.txt"} if csl["id"] in owners else csl for csl in writing.library]
        (self._folder / "library.json").write_text(json.dumps(library), encoding="utf-8")

    def catalogue(self, earlier_papers: dict[str, str], library: Path | None = None) -> Catalogue:
        """Indexes the library with these papers as the user's manuscripts, and loads the result."""
        folder = self._folder / "manuscripts"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for name, text in earlier_papers.items():
            (folder / f"{name}.md").write_text(text, encoding="utf-8")
        settings = Settings(str(library or self._folder / "library.json"), str(folder), self._encoder.info.name)
        sync(self.home, settings, lambda _: None, CachedModels(self.home, self._encoder))
        return Catalogue.load(self.home)


@contextmanager
def temporary_workspace(encoder: CachedEncoder) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as scratch:
        yield Workspace(Path(scratch), encoder)
