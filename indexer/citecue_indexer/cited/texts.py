"""Picks the titles and citing sentences to embed. There is a limit, so that a large library costs no more."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, zip_longest

import numpy as np

from citecue_core.library.cited_works import CitedWorks
from citecue_core.store.excerpts import excerpt_hash
from citecue_core.store.references import ReferenceList

MOST_TEXTS = 12_000
_SENTENCES_PER_WORK = 12
_CACHED_LISTS = 256
_HASH_BYTES = 16

ReadList = Callable[[int], ReferenceList | None]


def texts_to_embed(works: CitedWorks, read_list: ReadList) -> Iterator[list[str]]:
    """Yields each work's title and then its citing sentences, from as many papers as it can, until the limit."""
    read_list = lru_cache(_CACHED_LISTS)(read_list)
    count = 0
    for work in range(len(works)):
        entries = [(one, at) for id, at in works.entries(work)[:_SENTENCES_PER_WORK] if (one := read_list(id))]
        best, position = entries[0]
        # A sentence that cites few works says most about each.
        by_paper = [sorted(one.citations_of(at), key=lambda sentence: len(sentence.keys)) for one, at in entries]
        sentences = dict.fromkeys(one.text for one in chain(*zip_longest(*by_paper)) if one)
        texts = [best.entries[position].title or best.written[position], *islice(sentences, _SENTENCES_PER_WORK)]
        if (count := count + len(texts)) > MOST_TEXTS:
            return
        yield texts


def with_texts(works: CitedWorks, read_list: ReadList) -> CitedWorks:
    texts = list(texts_to_embed(works, read_list))
    hashes = bytes.fromhex("".join(excerpt_hash("citing", text) for own in texts for text in own))
    return replace(
        works,
        text_starts=np.cumsum([0, *map(len, texts)], dtype=np.int32),
        text_hashes=np.frombuffer(hashes, np.uint8).reshape(-1, _HASH_BYTES),
    )
