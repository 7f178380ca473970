"""Builds an index of any size in minutes. Its words and its query encoder are real, its vectors and moves random."""

import json
import random
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from benchmarks.common import writing
from citecue_core.arrays import Floats, unit
from citecue_core.home import Home, Settings
from citecue_core.library.items import Csl, Item, TextKind
from citecue_core.models.heads import Scheme
from citecue_core.models.heads.body_moves import LEXICAL, shipped_body_move_tagger
from citecue_core.models.hub import ENGLISH
from citecue_core.moves.abstracts import abstract_sentences
from citecue_core.moves.labels import Move, Tag
from citecue_core.moves.passages import BodyPassage
from citecue_core.moves.position import Section, positions_in
from citecue_core.store.embeddings import Embedding
from citecue_core.store.full_texts import FullText, FullTextName
from citecue_core.store.index import Index, open_index
from citecue_core.text.files import file_stamp
from citecue_indexer.sources import open_source
from citecue_indexer.stages.models import DefaultModels
from citecue_indexer.sync import sync

_PASSAGES_A_FILE, _EMBEDDED_A_FILE = 80, 20  # A usual paper has this many.
_SENTENCES_A_PASSAGE = 3
_AT_ONCE = 500
_RANDOM = np.random.default_rng(0)


def build(library: Path, home: Home, size: int, passages: int) -> None:
    records = _records(size)
    library.parent.mkdir(parents=True, exist_ok=True)
    library.write_text(json.dumps(records[:1]), encoding="utf-8")
    sync(home, Settings(str(library), encoder=ENGLISH), lambda _: None, DefaultModels(home, lambda _: None))

    (library.parent / "paper.txt").write_text("Its passages are made up.", encoding="utf-8")
    for record in records[: passages // _PASSAGES_A_FILE]:
        record["file"] = "paper.txt"
    library.write_text(json.dumps(records), encoding="utf-8")
    items = open_source(str(library)).read().items
    with open_index(home) as index:
        (real,) = index.embeddings.details([items[0].text_hash])
        wording = shipped_body_move_tagger(LEXICAL)
        assert real
        assert wording
        index.full_texts.use_lexical_head(wording.identity)
        for start in range(0, size, _AT_ONCE):
            _add(index, items[start : start + _AT_ONCE], len(real.title) // 2, len(real.paper) // 2)


def _records(size: int) -> list[Csl]:
    """Returns the neurips set's records, repeated. The copies differ in their titles, and so count as other works."""
    originals = writing.load("neurips").library
    records = []
    for number, record in enumerate(islice(cycle(originals), size)):
        is_copy = number >= len(originals)
        records.append(record | {"id": f"c{number}", "title": f"{record['title']} n{number}"} if is_copy else record)
    return [dict(record) for record in records]


def _add(index: Index, items: Sequence[Item], width: int, matcher_width: int) -> None:
    abstracts = {item.text_hash: tuple(abstract_sentences(item.abstract)) for item in items}
    embeddings = {}
    for key, sentences in abstracts.items():
        own = _vectors(2 + len(sentences), width)
        embeddings[key] = Embedding(sentences, own[0], own[1], own[2:], _vectors(1, matcher_width)[0])
    index.embeddings.add(embeddings, {key: _tags(len(sentences)) for key, sentences in abstracts.items()})

    pool = [sentence.text for sentences in abstracts.values() for sentence in sentences]
    files = [(item.id, file.path) for item in items for file in item.attachments]
    if not files:
        return
    full_texts = index.full_texts
    full_texts.update({FullTextName(id, path): _document(Path(path), pool) for id, path in files})
    full_texts.set_lexical_moves({id: _tags(_SENTENCES_A_PASSAGE) for id in full_texts.untagged_passages()})
    waiting = full_texts.waiting_passages()
    index.excerpts.add(dict(zip(waiting, _vectors(len(waiting), width), strict=True)))
    index.labels.add(Scheme.MOVES, {hash: _tags(_SENTENCES_A_PASSAGE) for hash in waiting})


def _document(path: Path, pool: Sequence[str]) -> FullText:
    positions = positions_in(Section.RESULTS, _SENTENCES_A_PASSAGE)
    passages = [
        BodyPassage(
            tuple(random.choices(pool, k=len(positions))), 1 + number // 8, number < _EMBEDDED_A_FILE, positions
        )
        for number in range(_PASSAGES_A_FILE)
    ]
    return FullText(file_stamp(path), TextKind.BODY, passages=passages)


def _vectors(count: int, width: int) -> Floats:
    return unit(_RANDOM.standard_normal((count, width), np.float32))


def _tags(count: int) -> tuple[Tag, ...]:
    return tuple(Tag.favouring(move, 0.9) for move in random.choices(list(Move), k=count))
