"""The costly stage: one encoder pass over each title and abstract that the index lacks."""

import time
from collections.abc import Sequence
from itertools import accumulate

from citecue_indexer.errors import ModelError
from citecue_indexer.models.encoder import Encoder, Passage
from citecue_indexer.progress import Progress, Report, Stage
from citecue_indexer.records import Item, Problem
from citecue_indexer.store.index import Embedding, Index
from citecue_indexer.text.abstracts import abstract_sentences

BATCH = 32  # items a commit, and so the most that a killed run loses


def unembedded(index: Index, items: Sequence[Item]) -> list[Item]:
    """One item for each text that has no vector, shortest first so that batches hold like lengths."""
    done = index.embedded_hashes()
    missing = {item.text_hash: item for item in items if item.has_text and item.text_hash not in done}
    return sorted(missing.values(), key=_cost)


def embed_items(index: Index, encoder: Encoder, items: Sequence[Item], report: Report) -> list[Problem]:
    problems: list[Problem] = []
    spent = list(accumulate(map(_cost, items), initial=0))
    started = time.monotonic()
    for done in range(0, len(items), BATCH):
        left = round((time.monotonic() - started) * (spent[-1] / spent[done] - 1)) if done else None
        report(Progress(Stage.EMBEDDING, done, len(items), left))
        problems += _embed_batch(index, encoder, items[done : done + BATCH])
    if len(problems) == len(items) > 1:
        raise ModelError(f"The encoder failed on every item: {problems[0].cause}")
    return problems


def _embed_batch(index: Index, encoder: Encoder, items: Sequence[Item]) -> list[Problem]:
    try:
        embeddings = _embeddings(encoder, items)
    except Exception as error:  # whatever one odd record does to a tokenizer, the others must go on
        if len(items) == 1:
            return [Problem("not embedded", items[0].title or items[0].citekey, f"{error!r}; found by keywords only")]
        return [problem for item in items for problem in _embed_batch(index, encoder, [item])]
    index.add_embeddings(embeddings)
    return []


def _embeddings(encoder: Encoder, items: Sequence[Item]) -> dict[str, Embedding]:
    passages = [Passage(tuple(s.text for s in abstract_sentences(item.abstract)), item.title) for item in items]
    titles = [Passage((), p.title) if p.title else p for p in passages]
    distinct = list(dict.fromkeys([*passages, *titles]))
    readings = dict(zip(distinct, encoder.documents(distinct), strict=True))
    return {
        item.text_hash: Embedding(
            sentences=passage.sentences,
            vector=readings[passage].vector,
            title_vector=readings[title].vector,
            sentence_vectors=readings[passage].states[:, -encoder.info.dimensions :],
        )
        for item, passage, title in zip(items, passages, titles, strict=True)
    }


def _cost(item: Item) -> int:
    return len(item.title) + len(item.abstract)
