"""One edition of the index, in memory and ready to answer. A newer edition replaces it whole."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from statistics import median

import numpy as np

from citecue.filters import Filter, item_test
from citecue.ranking.history import CitingSentences, History
from citecue.ranking.keywords import KeywordIndex
from citecue.ranking.passages import PassageIndex
from citecue.ranking.sentences import SentenceIndex
from citecue.ranking.space import Space
from citecue.ranking.zones import ZoneIndex
from citecue.structure import Corrections, TaggedSentence, tagged
from citecue_indexer.arrays import Mask
from citecue_indexer.citations import citing_texts, resolve
from citecue_indexer.home import Home
from citecue_indexer.models.matcher import shipped_matcher
from citecue_indexer.moves import CoreSc
from citecue_indexer.records import Item
from citecue_indexer.store.index import Embedding, Index, open_index, work_vectors
from citecue_indexer.text.abstracts import abstract_sentences
from citecue_indexer.text.words import terms
from citecue_indexer.works import Works

# With fewer works embedded than this, vectors would favour whichever came first.
_EMBEDDED_SHARE = 0.8
_SHORT_TITLE = 5  # about one rare word's weight: a one-word title is within many a sentence


@dataclass(frozen=True)
class Selection:
    """What a filter lets through."""

    rows: Mask
    item_ids: frozenset[str]


class Catalogue:
    def __init__(self, index: Index) -> None:
        with index.at_one_moment():
            self.edition, self.encoder, self.tagging = index.edition, index.encoder, index.tagging
            self.snapshot = snapshot = index.snapshot()
            self.works = Works(snapshot.items)
            self._embeddings, self._tags = index.embeddings(), index.tags()
            self.coresc_labels = list(CoreSc) if index.zones.head("coresc") else []
            self._coresc = index.zones.coresc_of_abstracts()
            self._documents, self._graph_model = index.citing_documents(), index.graph_model()
            citers = resolve(self._documents, self.works)
            citing_vectors = index.excerpts.citing_vectors(citing_texts(citers))
            passages = list(index.documents.passages())
        self.items = {item.id: item for item in sorted(snapshot.items, key=lambda item: (item.citekey, item.id))}
        best = [work.best for work in self.works]

        self.title_keywords = KeywordIndex.of(terms(item.title) for item in best)
        self.title_weights = self.title_keywords.totals() + np.float32(_SHORT_TITLE)
        self.keywords = KeywordIndex.of(terms(f"{item.title} {item.abstract}") for item in best)
        self.has_abstract = np.array([bool(item.abstract) for item in best], np.float32)
        usual_year = median([item.year for item in best if item.year] or [0])
        self.years = np.array([item.year or usual_year for item in best], np.float32)

        found = [self.embedding(item) for item in best]
        self.embedded = sum(embedding is not None for embedding in found)
        self.untagged = sum(
            bool(embedding.sentences if embedding else item.abstract) and item.text_hash not in self._tags
            for item, embedding in zip(best, found, strict=True)
        )
        self.without_coresc = sum(bool(item.abstract) and item.text_hash not in self._coresc for item in best)

        texts = work_vectors(found) if best and self.embedded >= _EMBEDDED_SHARE * len(best) else None
        centre = None if texts is None else texts.mean(axis=0)
        self.passages = PassageIndex(passages, self.works, centre)
        self._citing = CitingSentences(citers, citing_vectors, centre)
        self._history = History(citers, self.works, self._citing, self._graph_model, texts)
        matcher = shipped_matcher(self.encoder or "")
        self.space = None if texts is None else Space(found, self._history.vectors, matcher)

        self._manuscripts = {document.path for document in self._documents if not document.item}
        self._history_without = lru_cache(maxsize=2)(self._without)
        self.select = lru_cache(maxsize=16)(self._select)
        self._zones: ZoneIndex | None = None

    @classmethod
    def load(cls, home: Home) -> "Catalogue":
        with open_index(home) as index:
            return cls(index)

    @cached_property
    def sentences(self) -> SentenceIndex:
        """Built at the first search, as suggestions do without it."""
        return SentenceIndex([self.structure(work.best, {}) for work in self.works], self.space)

    def zones(self, home: Home) -> ZoneIndex:
        """Read at the first search too. The index may have moved on, but a passage's id is never used again."""
        if self._zones is None:
            with open_index(home) as index:
                self._zones = ZoneIndex(self.passages, index.documents.passage_labels())
        return self._zones

    def structure(self, item: Item, corrections: Corrections) -> list[TaggedSentence]:
        embedding = self.embedding(item)
        sentences = embedding.sentences if embedding else abstract_sentences(item.abstract)
        return tagged(sentences, self._tags.get(item.text_hash), corrections, self._coresc.get(item.text_hash, ()))

    def history(self, document: str | None = None) -> History:
        """Without the saved copy of the draft itself, which would count twice."""
        path = str(Path(document).resolve()) if document else ""
        return self._history_without(path) if path in self._manuscripts else self._history

    def embedding(self, item: Item) -> Embedding | None:
        return self._embeddings.get(item.text_hash)

    def _without(self, path: str) -> History:
        texts = self.space.texts(np.arange(len(self.works))) if self.space else None
        return History(resolve(self._documents, self.works, path), self.works, self._citing, self._graph_model, texts)

    def _select(self, filter: Filter) -> Selection:
        passes = item_test(filter, self.snapshot)
        ids = frozenset(item.id for item in self.snapshot.items if passes(item))
        return Selection(np.array([any(item.id in ids for item in work.records) for work in self.works], bool), ids)
