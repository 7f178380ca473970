"""The costly stages: one encoder pass over each title and abstract that the index lacks."""

import time
from collections.abc import Callable, Sequence
from itertools import accumulate

import numpy as np

from citecue_indexer.arrays import Floats
from citecue_indexer.errors import ModelError
from citecue_indexer.models.encoder import Encoder, Passage
from citecue_indexer.models.sentence_head import SentenceHead
from citecue_indexer.models.tagger import Tagger
from citecue_indexer.moves import Tag
from citecue_indexer.progress import Progress, Report, Stage
from citecue_indexer.records import Item, Problem
from citecue_indexer.store.index import Embedding, Index
from citecue_indexer.text.abstracts import AbstractSentence, abstract_sentences

BATCH = 32  # items a commit, and so the most that a killed run loses

Results = tuple[dict[str, Embedding], dict[str, tuple[Tag, ...]]]  # both by text hash


def unembedded(index: Index, items: Sequence[Item]) -> list[Item]:
    """One item for each text that has no vector."""
    done = index.embedded_hashes()
    return list({item.text_hash: item for item in items if item.has_text and item.text_hash not in done}.values())


def embed_items(
    index: Index, encoder: Encoder, tagger: Tagger | None, head: SentenceHead | None, items: list[Item], report: Report
) -> list[Problem]:
    """With the encoder's own heads, one pass gives the item's vector, its sentences' vectors and their moves."""

    def read(batch: Sequence[Item]) -> Results:
        abstracts = [tuple(abstract_sentences(item.abstract)) for item in batch]
        passages = [_passage(item, sentences) for item, sentences in zip(batch, abstracts, strict=True)]
        titles = [Passage((), passage.title) if passage.title else passage for passage in passages]
        distinct = list(dict.fromkeys([*passages, *titles]))
        readings = dict(zip(distinct, encoder.documents(distinct), strict=True))
        embeddings, tags = {}, {}
        for item, sentences, passage, title in zip(batch, abstracts, passages, titles, strict=True):
            reading = readings[passage]
            vectors = head(reading.states) if head else _each_alone(encoder, passage)
            embeddings[item.text_hash] = Embedding(sentences, reading.vector, readings[title].vector, vectors)
            if tagger and sentences:
                tags[item.text_hash] = tagger.tag(sentences, reading.states)
        return embeddings, tags

    return _in_batches(index, Stage.EMBEDDING, items, read, report)


def tag_items(
    index: Index,
    encoder: Encoder,
    tagger: Tagger,
    untagged: dict[str, tuple[AbstractSentence, ...]],
    items: list[Item],
    report: Report,
) -> list[Problem]:
    """A second pass, for a new tagger or for an encoder that has none."""

    def read(batch: Sequence[Item]) -> Results:
        readings = encoder.documents([_passage(item, untagged[item.text_hash]) for item in batch])
        hashes = [item.text_hash for item in batch]
        return {}, {key: tagger.tag(untagged[key], r.states) for key, r in zip(hashes, readings, strict=True)}

    waiting = {item.text_hash: item for item in items if item.text_hash in untagged}
    return _in_batches(index, Stage.TAGGING, list(waiting.values()), read, report)


def _in_batches(
    index: Index, stage: Stage, items: list[Item], read: Callable[[Sequence[Item]], Results], report: Report
) -> list[Problem]:
    def attempt(batch: Sequence[Item]) -> list[Problem]:
        try:
            results = read(batch)
        except Exception as error:  # whatever one odd record does to a tokenizer, the others must go on
            if len(batch) == 1:
                return [Problem("not embedded", batch[0].title or batch[0].citekey, repr(error))]
            return [problem for item in batch for problem in attempt([item])]
        index.add_embeddings(*results)
        return []

    items = sorted(items, key=_cost)  # so that a batch holds like lengths
    spent = list(accumulate(map(_cost, items), initial=0))
    started = time.monotonic()
    problems: list[Problem] = []
    for done in range(0, len(items), BATCH):
        left = round((time.monotonic() - started) * (spent[-1] / spent[done] - 1)) if done else None
        report(Progress(stage, done, len(items), left))
        problems += attempt(items[done : done + BATCH])
    if len(problems) == len(items) >= BATCH:
        raise ModelError(f"The encoder failed on every item: {problems[0].cause}. `citecue doctor` checks it.")
    return problems


def _each_alone(encoder: Encoder, passage: Passage) -> Floats:
    readings = encoder.documents([Passage((sentence,)) for sentence in passage.sentences])
    return np.array([reading.vector for reading in readings], np.float32).reshape(-1, encoder.info.dimensions)


def _passage(item: Item, sentences: Sequence[AbstractSentence]) -> Passage:
    return Passage(tuple(sentence.text for sentence in sentences), item.title)


def _cost(item: Item) -> int:
    return len(item.title) + len(item.abstract)
