"""Holds the works' abstracts, as sentences with their moves."""

from collections.abc import Mapping, Sequence

import numpy as np

from citecue_core.library.items import Item
from citecue_core.moves.abstracts import AbstractSentence, abstract_sentences
from citecue_core.moves.corrections import UNCORRECTED, Corrections
from citecue_core.moves.labels import CoreScTag, Tag
from citecue_core.moves.tagged import TaggedSentence, tagged
from citecue_core.store.embeddings import StoredAbstract


class Abstracts:
    """Holds the abstracts that the indexer has stored, and counts how far it has come with them."""

    def __init__(self, items: Sequence[Item], stored: Mapping[str, StoredAbstract]) -> None:
        """Takes the fullest record of each work, and the stored abstracts by the hash of an item's text."""
        self.items, self._stored = items, stored
        self.present = np.array([bool(item.abstract_length) for item in items], np.float32)  # Each work has a 1 or a 0.
        pairs = [(item, stored.get(item.text_hash)) for item in items]
        self.embedded = sum(map(self.is_embedded, items))
        self.untagged = sum(own.awaits_moves if own else bool(item.abstract_length) for item, own in pairs)
        self.without_coresc = sum(bool(item.abstract_length) and not (own and own.coresc) for item, own in pairs)

    def is_embedded(self, item: Item) -> bool:
        return item.text_hash in self._stored

    def sentences(self, item: Item) -> Sequence[AbstractSentence]:
        return self._read(item)[0]

    def tagged(self, item: Item, corrections: Corrections = UNCORRECTED) -> list[TaggedSentence]:
        """Returns the item's sentences with their moves, as the user has corrected them."""
        sentences, moves, coresc = self._read(item)
        return tagged(sentences, moves, corrections, coresc)

    def _read(self, item: Item) -> tuple[Sequence[AbstractSentence], Sequence[Tag], Sequence[CoreScTag]]:
        """Returns the sentences and their labels. An abstract that is not stored yet is split here, and has none."""
        stored = self._stored.get(item.text_hash)
        return stored.read() if stored else (abstract_sentences(item.abstract), (), ())
