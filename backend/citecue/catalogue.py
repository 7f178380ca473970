"""One edition of the index, in memory and ready to answer. A newer edition replaces it whole."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from statistics import median

import numpy as np

from citecue.filters import Filter, item_test
from citecue.ranking.history import History
from citecue.ranking.keywords import KeywordIndex
from citecue.ranking.space import Space
from citecue.works import Works
from citecue_indexer.arrays import Mask
from citecue_indexer.home import Home
from citecue_indexer.records import Item, Snapshot
from citecue_indexer.store.index import CitingSentence, Embedding, open_index
from citecue_indexer.text.words import terms

# With fewer works embedded than this, vectors would favour whichever came first.
_EMBEDDED_SHARE = 0.8


@dataclass(frozen=True)
class Selection:
    """What a filter lets through."""

    rows: Mask
    item_ids: frozenset[str]


class Catalogue:
    def __init__(
        self,
        snapshot: Snapshot,
        embeddings: dict[str, Embedding],
        manuscripts: dict[str, list[CitingSentence]],
        encoder: str | None = None,
        edition: str = "",
    ) -> None:
        self.snapshot = snapshot
        self.encoder = encoder
        self.edition = edition
        self.items = {item.id: item for item in sorted(snapshot.items, key=lambda item: (item.citekey, item.id))}
        self.works = Works(snapshot.items)
        best = [work.best for work in self.works]

        self.title_keywords = KeywordIndex([terms(item.title) for item in best])
        self.keywords = KeywordIndex([terms(f"{item.title} {item.abstract}") for item in best])
        self.has_abstract = np.array([bool(item.abstract) for item in best], np.float32)
        usual_year = median([item.year for item in best if item.year] or [0])
        self.years = np.array([item.year or usual_year for item in best], np.float32)

        self._embeddings = embeddings
        found = [embeddings.get(item.text_hash) for item in best]
        self.embedded = sum(embedding is not None for embedding in found)
        self.space = Space(found) if best and self.embedded >= _EMBEDDED_SHARE * len(best) else None

        self._manuscripts = manuscripts
        self._history = History(manuscripts.values(), self.works)
        self._history_without = lru_cache(maxsize=2)(self._without)
        self.select = lru_cache(maxsize=16)(self._select)

    @classmethod
    def load(cls, home: Home) -> "Catalogue":
        with open_index(home) as index, index.at_one_moment():
            parts = index.snapshot(), index.embeddings(), index.manuscripts(), index.encoder, index.edition
        return cls(*parts)

    def history(self, document: str | None) -> History:
        """Without the saved copy of the draft itself, which would count twice."""
        path = str(Path(document).resolve()) if document else ""
        return self._history_without(path) if path in self._manuscripts else self._history

    def embedding(self, item: Item) -> Embedding | None:
        return self._embeddings.get(item.text_hash)

    def _without(self, path: str) -> History:
        return History((citing for other, citing in self._manuscripts.items() if other != path), self.works)

    def _select(self, filter: Filter) -> Selection:
        passes = item_test(filter, self.snapshot)
        ids = frozenset(item.id for item in self.snapshot.items if passes(item))
        return Selection(np.array([any(item.id in ids for item in work.records) for work in self.works], bool), ids)
