"""Loads one edition of the index into memory. A newer edition replaces it whole."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, TypeVar, cast

import numpy as np

from citecue.api.requests import Filter
from citecue.catalogue.abstracts import Abstracts
from citecue.catalogue.citations import CitationIndex
from citecue.catalogue.corrected import corrected_items
from citecue.catalogue.corrections import LibraryCorrections
from citecue.catalogue.embeddings import WorkEmbeddings
from citecue.catalogue.filters import Selection, select
from citecue.catalogue.keywords import KeywordIndex, TitleIndex
from citecue.catalogue.passages import PassageIndex, PassageMoveIndex
from citecue.catalogue.sentences import SentenceIndex
from citecue_core.arrays import Ints
from citecue_core.errors import HomeError
from citecue_core.home import Home
from citecue_core.library.citekeys.assignment import with_numbered_keys
from citecue_core.library.guesses import RecordCorrection
from citecue_core.library.items import FOLDER_LIBRARY
from citecue_core.library.works import Works
from citecue_core.memory import collector_paused, release_memory
from citecue_core.models.heads import Scheme
from citecue_core.models.heads.matcher import Matcher, shipped_matcher
from citecue_core.moves.labels import CoreSc
from citecue_core.moves.passages import PassageText
from citecue_core.store.embeddings import StoredDetails
from citecue_core.store.index import Index, open_index
from citecue_core.store.user import UserData, open_user_data

# While a smaller share of the works is embedded, a search by meaning would favour whichever were embedded first.
_LEAST_EMBEDDED_SHARE = 0.8
_CACHED_SELECTIONS = 16
_CACHED_DRAFTS = 2

MatcherFor = Callable[[str], Matcher | None]  # It takes an encoder's identity.
_Derived = TypeVar("_Derived")


class Catalogue:
    """Holds the library's works and the indexes over them. A work has the same row in every array.

    Nothing that a catalogue holds may refer back to it. Such a cycle would keep an old edition, which can take a
    gigabyte, in memory until the next full garbage collection.
    """

    def __init__(self, home: Home, index: Index, previous: "Catalogue | None", matcher_for: MatcherFor) -> None:
        self.home = home
        self.edition, self.encoder, self.tagging = index.edition, index.encoder, index.tagging
        self.coresc_labels = list(CoreSc) if index.labels.head(Scheme.CORESC) else []

        self.snapshot = index.snapshot()
        with open_user_data(home) as user:  # The ledger is read after the items, since a sync writes it before them.
            ledger, corrections = user.key_history(), self._record_corrections(user)
        self._users_word = ledger.decisions, corrections
        corrected = corrected_items(self.snapshot.items, corrections, index)
        current = (corrected.get(item.id, item) for item in self.snapshot.items)
        known = with_numbered_keys(ledger.with_key_history(ledger.with_split_keys(current)))
        self.works = Works(known, ledger.current_decisions())
        items = {item.id: item for item in (*known, *(item for work in self.works for item in work.records))}
        self.items = {item.id: item for item in sorted(items.values(), key=lambda item: (item.citekey, item.id))}

        best = [work.best for work in self.works]
        title_terms, text_terms = index.item_terms([item.id for item in best], corrected.values())
        self.title_keywords, self.keywords = TitleIndex.of_joined(title_terms), KeywordIndex.of_joined(text_terms)
        del title_terms, text_terms
        self.abstracts = Abstracts(best, index.embeddings.abstracts())

        hashes = [item.text_hash for item in best]
        is_embedded = best and self.abstracts.embedded >= _LEAST_EMBEDDED_SHARE * len(best)
        stored = index.embeddings.work_vectors(hashes) if is_embedded else None
        vectors, centre = (stored.texts, stored.texts.mean(axis=0)) if stored else (None, None)
        self.passages: PassageIndex = PassageIndex(index, self.works, centre, previous.passages if previous else None)
        self._citations = CitationIndex.read(index, self.works, vectors, centre)
        read_details = partial(_read_details, home, self.encoder, hashes)
        self.embeddings = stored and WorkEmbeddings(
            stored, read_details, self._citations.graph_vectors, matcher_for(self.encoder or "")
        )

        self._select = lru_cache(_CACHED_SELECTIONS)(partial(select, self.snapshot, self.works))
        self._citations_without = lru_cache(_CACHED_DRAFTS)(partial(_without, self._citations, self.embeddings))
        self._corrections = lru_cache(1)(partial(LibraryCorrections, self.works))
        self._derived: dict[object, Any] = {}
        self._locks: dict[object, threading.Lock] = {}

    @classmethod
    def load(
        cls, home: Home, previous: "Catalogue | None" = None, matcher_for: MatcherFor = shipped_matcher
    ) -> "Catalogue":
        """Reads the index in one transaction. What is costly and has not changed is shared with `previous`."""
        with collector_paused(), open_index(home) as index, index.at_one_moment():
            return cls(home, index, previous, matcher_for)

    def is_overruled(self) -> bool:
        """Tells whether the user has split or joined works, or corrected a record, since this was loaded."""
        with open_user_data(self.home) as user:
            return (user.decisions(), self._record_corrections(user)) != self._users_word

    def _record_corrections(self, user: UserData) -> dict[str, RecordCorrection]:
        return user.record_corrections() if FOLDER_LIBRARY in self.snapshot.libraries else {}

    def corrections(self) -> LibraryCorrections:
        """Returns the user's corrections of moves. They are read each time, as any client may have just made one."""
        with open_user_data(self.home) as user:
            return self._corrections(tuple(user.corrections()))

    def derived(self, factory: Callable[["Catalogue"], _Derived]) -> _Derived:
        """Returns `factory(self)`, which is computed once and lasts as long as this edition.

        The factory is the key, so it must be a module's own function or class. Its result must not keep the catalogue.
        Each factory has its own lock, so that a slow one holds up only the threads that need its result.
        """
        with self._locks.setdefault(factory, threading.Lock()):
            if factory not in self._derived:
                self._derived[factory] = factory(self)
            return cast(_Derived, self._derived[factory])

    def derived_from_moves(self, factory: Callable[["Catalogue"], _Derived]) -> _Derived:
        """Does as `derived` for a cache of answers that depend on moves. It lasts until the user corrects one."""
        derived = self.corrections().derived
        return cast(_Derived, derived[factory] if factory in derived else derived.setdefault(factory, factory(self)))

    def select(self, filter: Filter) -> Selection:
        """Returns the part of the library that passes a filter. Recent filters are cached."""
        return self._select(filter)

    def select_items(self, ids: Iterable[str]) -> Selection:
        """Returns the part of the library that has these item ids, and caches nothing."""
        return Selection.of(self.works, ids)

    def citation_index(self, document: str | None = None) -> CitationIndex:
        """Returns who cites what. The saved copy of the draft `document` is left out, as it would count twice."""
        path = os.path.realpath(document) if document else ""
        return self._citations_without(path) if path in self._citations.manuscripts else self._citations

    @property
    def sentences(self) -> SentenceIndex:
        """Returns the abstracts' sentences. They are indexed at the first search, since suggestions do without them."""
        return self.derived(_read_sentences)

    @property
    def passage_moves(self) -> PassageMoveIndex:
        """Returns the moves in each passage, as the user has corrected them. They too are read at the first search."""
        return self.derived(_read_passage_moves).corrected(self.corrections(), partial(_read_passages, self.home))

    @property
    def search_device(self) -> str:
        return self.embeddings.device if self.embeddings else "cpu"


def _without(citations: CitationIndex, embeddings: WorkEmbeddings | None, path: str) -> CitationIndex:
    return citations.without(path, embeddings.vectors(np.arange(len(embeddings.embedded))) if embeddings else None)


# The functions below read the index after the catalogue was loaded, when it may have become a later edition.


def _read_details(home: Home, encoder: str | None, hashes: Sequence[str], rows: Ints) -> Sequence[StoredDetails | None]:
    """Returns the works' stored details, or None for each if the index is damaged or now has another encoder."""
    with suppress(HomeError), open_index(home) as index, index.at_one_moment():
        if index.encoder == encoder:
            return index.embeddings.details([hashes[row] for row in rows])
    return [None] * len(rows)


def _read_sentences(catalogue: Catalogue) -> SentenceIndex:
    centre = catalogue.embeddings.centre if catalogue.embeddings else None
    with open_index(catalogue.home) as index:
        sentences = SentenceIndex.read(index, catalogue.abstracts, catalogue.encoder, centre)
    release_memory()
    return sentences


def _read_passages(home: Home, ids: Iterable[int]) -> dict[int, PassageText]:
    with open_index(home) as index:
        return index.full_texts.passage_texts(ids)


def _read_passage_moves(catalogue: Catalogue) -> PassageMoveIndex:
    """Reads the passages' labels. A later edition's are safe to use, since a passage's id is never used again."""
    with open_index(catalogue.home) as index:
        return PassageMoveIndex(catalogue.passages, index.full_texts.passage_labels())
