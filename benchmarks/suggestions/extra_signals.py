"""Computes two signals that the product does not have, so that the ablation can show what each would add."""

import numpy as np
import torch
from torch.nn.functional import normalize

from benchmarks.common import writing
from benchmarks.common.encoder import CachedEncoder
from benchmarks.matcher.pairs import earlier_paper_pairs, papers_of
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.embeddings import WorkEmbeddings
from citecue.ranking.query import Query
from citecue.ranking.scaling import Signals, standardised
from citecue_core.arrays import Floats, Ints, unit
from citecue_core.models.heads.abstract_moves import shipped_tagger
from citecue_core.moves.labels import Move

MOVE_MATCH, ADAPTED = "move_match", "adapted_query"


class TriedSignals:
    def __init__(self, encoder: CachedEncoder) -> None:
        self._encoder = encoder
        self._adapter = _train_adapter(encoder)

    def __call__(self, catalogue: Catalogue, query: Query, rows: Ints) -> Signals:
        embeddings = catalogue.embeddings
        assert embeddings
        assert query.vectors is not None
        focus = query.vectors.focus
        centred = embeddings.centred(query.vectors.sentence)
        cosines = embeddings.centred(embeddings.vectors(np.concatenate([rows, embeddings.sample]))) @ unit(
            centred + centred @ self._adapter
        )
        return {
            ADAPTED: standardised(cosines[: len(rows)], cosines[len(rows) :]),
            MOVE_MATCH: self._move_match(catalogue, embeddings, query.context.sentence, focus, rows),
        }

    def _move_match(
        self, catalogue: Catalogue, embeddings: WorkEmbeddings, sentence: str, focus: Floats, rows: Ints
    ) -> Floats:
        """Returns the probability that the writer's sentence has the move of each work's nearest sentence."""
        tagger = shipped_tagger(self._encoder.info.identity)
        assert tagger
        probabilities = dict(
            zip(Move, tagger.probabilities([sentence], self._encoder.queries([sentence])[0].states)[0], strict=True)
        )
        values = np.zeros(len(rows), np.float32)
        for position, (row, own) in enumerate(zip(rows, embeddings.details(rows), strict=True)):
            if len(own.sentences):
                nearest = (own.sentences @ embeddings.for_sentences(focus)).argmax()
                values[position] = probabilities[
                    catalogue.abstracts.tagged(catalogue.works[row].best)[nearest].move or Move.OTHER
                ]
        return values


def _train_adapter(encoder: CachedEncoder) -> Floats:
    """Returns a linear change to the query's vector that brings citing sentences nearer to the papers they cite."""
    sets = []
    for name in writing.CORPORA:
        found = writing.load(name)
        pairs = earlier_paper_pairs(found, encoder, papers_of(found, encoder))
        papers, contexts = (np.array([side.vector for side in sides]) for sides in (pairs.papers, pairs.contexts))
        cited = torch.tensor([cited[0] for cited in pairs.cited])
        centre = papers.mean(axis=0)
        sets.append((torch.from_numpy(unit(contexts - centre)), torch.from_numpy(unit(papers - centre))[cited], cited))

    torch.manual_seed(0)
    adapter = torch.zeros((encoder.info.dimensions,) * 2, requires_grad=True)
    optimiser = torch.optim.AdamW([adapter], lr=1e-3, weight_decay=2.0)
    for queries, targets, cited in sets * 200:
        # Papers are drawn evenly, or it would learn popularity.
        batch = torch.multinomial(1 / cited.bincount()[cited], 512)
        cosines = normalize(queries[batch] + queries[batch] @ adapter) @ targets[batch].T
        optimiser.zero_grad()
        (-(20 * cosines).log_softmax(dim=1).diagonal().mean()).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    return adapter.detach().numpy()
