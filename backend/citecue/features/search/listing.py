"""Lists the works' sentences of the wanted moves, for a search with no query."""

from collections.abc import Sequence

import numpy as np

from citecue.engine import Engine
from citecue.features.search.found import Found, FoundSentence
from citecue.features.search.representative_sentences import representative_sentences
from citecue_core.arrays import Mask
from citecue_core.library.items import Item
from citecue_core.moves.tagged import LabelFilter
from citecue_core.text.words import fold


def all_by_author(engine: Engine, labels: LabelFilter, works: Mask, limit: int) -> tuple[list[Found], int]:
    """Returns the first works that have sentences with these labels, and how many such works there are."""
    catalogue, index = engine.catalogue, engine.catalogue.sentences
    in_abstracts = index.owners[index.holding(labels, engine.corrections())]
    owners = np.union1d(in_abstracts, catalogue.passages.owners[catalogue.passage_moves.holding(labels)])
    waiting = sorted(
        owners[works[owners]].tolist(), key=lambda row: (*_reference_order(catalogue.works[row].best), row)
    )

    found: list[Found] = []
    while waiting and (room := limit - len(found)):  # A full text may turn out to have no sure sentence.
        rows, waiting = waiting[:room], waiting[room:]
        found += [one for one in with_sentences(engine, rows, labels) if one.sentences]
    return found, len(found) + len(waiting)


def with_sentences(engine: Engine, rows: Sequence[int], labels: LabelFilter) -> list[Found]:
    """Returns each work with all such sentences of its abstract, and a few of its full text."""
    catalogue, corrections = engine.catalogue, engine.corrections()
    from_full_texts, found = representative_sentences(engine, rows, labels), []
    for row in rows:
        abstract = catalogue.abstracts.tagged(catalogue.works[row].best, corrections.of(row))
        wanted = [one for one in abstract if labels.accepts(one) or not (one.tag or labels.is_narrowed)]
        found.append(Found(row, [*map(FoundSentence, wanted), *from_full_texts.get(row, [])], is_match=True))
    return found


def _reference_order(item: Item) -> tuple[str, int]:
    return fold(item.surnames[0] if item.surnames else item.title), item.year or 0
