"""Tells, without reading a paper, how much text it has and whether that has changed since a cell was filled."""

import hashlib
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import citecue
from citecue.catalogue.cache import BatchCache
from citecue.catalogue.catalogue import Catalogue
from citecue.engine import Engine
from citecue_core.library.items import Item, TextKind, short_hash
from citecue_core.models.heads import Scheme
from citecue_core.store.index import open_index

_ANSWERING_PACKAGES = ("answers", "questions")


class Extent(Enum):
    TITLE = auto()
    ABSTRACT = auto()  # It may also have the user's highlights.
    FULL_TEXT = auto()


class Basis(NamedTuple):
    extent: Extent
    hash: str  # It changes with anything that could change an answer from the paper.


def bases_of(engine: Engine, items: Sequence[Item]) -> dict[str, Basis]:
    """Returns each item's basis, by its id."""
    catalogue = engine.catalogue

    def read(ids: list[str]) -> Iterator[tuple[str, Basis]]:
        with open_index(engine.home) as index:
            heads = [index.labels.head(scheme) for scheme in Scheme]
            for id in ids:
                row = catalogue.works.row(id)
                passages = [] if row is None else catalogue.passages.ids[catalogue.passages.of_work(row)].tolist()
                texts = [text for text in index.full_texts.passage_states(passages) if text[0] != TextKind.NOTE]
                best = catalogue.works.records_with(catalogue.items[id])[0]
                abstract = catalogue.abstracts.tagged(best)
                extent = Extent.ABSTRACT if abstract or texts else Extent.TITLE
                extent = Extent.FULL_TEXT if any(kind == TextKind.BODY for kind, *_ in texts) else extent
                yield id, Basis(extent, short_hash((best.title, abstract, texts, heads)))

    models = _program(), catalogue.encoder, bool(engine.embed), bool(engine.judge)
    found = catalogue.derived(_cache).get((item.id for item in items), read)
    corrections = engine.corrections()  # They change within an edition.
    return {
        id: Basis(extent, short_hash((hash, models, corrections.of_item(id)))) for id, (extent, hash) in found.items()
    }


@cache
def _program() -> str:
    """Returns a hash of the code and weights that answer, so that an upgrade reads the papers again."""
    digest = hashlib.sha256(version("citecue").encode())
    for package in _ANSWERING_PACKAGES:
        for path in sorted((Path(citecue.__file__).parent / package).rglob("*.*")):
            if "__pycache__" not in path.parts and path.is_file():
                digest.update(path.read_bytes())
    return digest.hexdigest()


def _cache(catalogue: Catalogue) -> BatchCache[str, Basis]:
    return BatchCache(len(catalogue.items) + 1)
