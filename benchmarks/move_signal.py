"""Does it help ranking to know the moves of the writer's sentence and of the evidence?

python -m benchmarks.move_signal
"""

import json
from functools import partial
from statistics import fmean

import numpy as np

from benchmarks.cache import CachedEncoder
from benchmarks.examples import examples_of
from benchmarks.train_combiner import measure, train
from benchmarks.writing import CORPORA, ENGLISH_MANUSCRIPTS, OPEN_MANUSCRIPTS
from citecue.catalogue import Catalogue
from citecue.ranking.query import Query
from citecue.ranking.scaling import Signals
from citecue_indexer.arrays import Ints
from citecue_indexer.models.hub import ENGLISH
from citecue_indexer.models.tagger import shipped_tagger
from citecue_indexer.moves import Move

SIGNAL = "move_match"


def move_match(encoder: CachedEncoder, catalogue: Catalogue, query: Query, rows: Ints) -> Signals:
    """The chance that the writer's sentence has the move of each work's nearest sentence."""
    tagger = shipped_tagger(encoder.info.identity)
    assert tagger
    assert catalogue.space
    assert query.vectors is not None
    chances = dict(zip(Move, tagger.chances(encoder.queries([query.context.sentence])[0].states)[0], strict=True))
    vectors, owners = catalogue.space.sentences(rows)
    similarities = vectors @ catalogue.space.for_sentences(query.vectors[:2].mean(axis=0))
    values = np.zeros(len(rows), np.float32)
    for owner, start, count in zip(*np.unique(owners, return_index=True, return_counts=True), strict=True):
        sentences = catalogue.structure(catalogue.works[rows[owner]].best, {})
        values[owner] = chances[sentences[similarities[start : start + count].argmax()].move or Move.OTHER]
    return {SIGNAL: values}


def main() -> None:
    encoder = CachedEncoder(ENGLISH)
    sets = {name: examples_of(name, encoder, partial(move_match, encoder)) for name in (*ENGLISH_MANUSCRIPTS, *CORPORA)}
    for without in ([SIGNAL], []):
        figures = []
        for name in ENGLISH_MANUSCRIPTS:
            others = {other: sets[other] for other in (*OPEN_MANUSCRIPTS, *CORPORA) if other != name}
            figures.append(measure(train(others, encoder.info.identity, without), sets[name]))
        means = {key: round(fmean(row[key] for row in figures), 3) for key in figures[0] if key.endswith("10")}
        print(json.dumps({SIGNAL: not without, **means}), flush=True)


if __name__ == "__main__":
    main()
