"""Finds the page on which a work's file prints a sentence of its abstract."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from citecue.catalogue.cache import BatchCache
from citecue.catalogue.catalogue import Catalogue
from citecue_core.errors import HomeError
from citecue_core.library.items import TextKind
from citecue_core.moves.passages import PassageText
from citecue_core.store.index import Index, open_index
from citecue_core.text.words import folded_letters, terms

_PIECE = 12  # Texts are compared in pieces of this many letters, as a record seldom has the file's very signs.
_LEAST_SHARE = 0.6  # A formula may be TeX in one and print in the other.
_PASSAGES = 3
_CACHED_SENTENCES = 2048

_Asked = tuple[int, str]


def printed_in(catalogue: Catalogue, row: int, sentence: str) -> PassageText | None:
    """Returns the part of the file in which the sentence starts, if a file of the work in this row has it."""
    if not catalogue.passages.has_any(row):
        return None

    def find(missing: list[_Asked]) -> Iterator[tuple[_Asked, PassageText | None]]:
        with suppress(HomeError), open_index(catalogue.home) as index:
            for asked in missing:
                yield (
                    asked,
                    next(filter(None, (_start(sentence, one) for one in _texts(catalogue, index, *asked))), None),
                )

    return catalogue.derived(_page_cache).get([(row, sentence)], find).get((row, sentence))


def _texts(catalogue: Catalogue, index: Index, row: int, sentence: str) -> Iterator[Sequence[PassageText]]:
    """Yields each file's front matter, and then the likeliest passages, since not every abstract is told apart."""
    for record in catalogue.works[row].records:
        yield from index.full_texts.front_matter(record.id)
    passages = catalogue.passages
    own = passages.of_work(row)
    counts = passages.keywords.held_by(list(set(terms(sentence))), own).sum(axis=1)
    ids = passages.ids[own[np.argsort(-counts, kind="stable")[:_PASSAGES]]].tolist()
    yield from ([text] for text in index.full_texts.passage_texts(ids).values() if text.kind == TextKind.BODY)


def _start(sentence: str, parts: Sequence[PassageText]) -> PassageText | None:
    """Returns the part in which the sentence starts, if together they have most of it."""
    letters, texts = folded_letters(sentence), [folded_letters(" ".join(part.sentences)) for part in parts]
    pieces = [letters[start : start + _PIECE] for start in range(0, max(1, len(letters) - _PIECE + 1), _PIECE)]
    whole = "".join(texts)
    found = [piece for piece in pieces if piece and piece in whole]
    if len(found) < _LEAST_SHARE * len(pieces):
        return None
    # Its first words may also stand elsewhere, as in the title, so the place is the one from which most of it follows.
    end = whole.rfind(found[-1]) + _PIECE
    start = whole.find(letters) if letters in whole else max(0, whole.rfind(found[0], 0, end))
    return parts[int(np.searchsorted(np.cumsum(list(map(len, texts))), start, side="right"))]


def _page_cache(_: Catalogue) -> BatchCache[_Asked, PassageText | None]:
    return BatchCache(_CACHED_SENTENCES)
