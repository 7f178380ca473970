"""Giving the sentences of full texts their moves, in the encoder pass that embeds their passages."""

from collections.abc import Mapping
from dataclasses import dataclass

from citecue_indexer.embedding import Texts, in_batches
from citecue_indexer.models.encoder import Encoder, Passage
from citecue_indexer.models.zones import WORDING, ZoneHead, shipped_zone_head
from citecue_indexer.places import Section, places_in
from citecue_indexer.progress import Report, Stage, batches
from citecue_indexer.records import Problem
from citecue_indexer.store.documents import Documents, PlacedText
from citecue_indexer.store.index import Index

_PASSAGES_A_COMMIT = 2000


@dataclass(frozen=True)
class ZoneHeads:
    """Those that were trained on the encoder's states."""

    moves: ZoneHead | None
    coresc: ZoneHead | None


def tag_by_wording(documents: Documents, report: Report) -> None:
    """Most of a long paper is never embedded, and its methods must be found too."""
    head = shipped_zone_head(WORDING)
    assert head, "it needs no encoder"
    documents.use_wording_head(head.identity)
    for ids in batches(Stage.ZONES, documents.untagged_passages(), _PASSAGES_A_COMMIT, report):
        documents.set_moves({id: head.moves(*text, None) for id, text in documents.placed_texts(ids).items()})


def embed_passages(
    index: Index, encoder: Encoder, heads: ZoneHeads, waiting: Mapping[str, PlacedText], report: Report
) -> list[Problem]:
    def embed(batch: Texts) -> None:
        readings = dict(zip(batch, encoder.documents(list(batch.values())), strict=True))
        states = {key: reading.states for key, reading in readings.items() if waiting[key].places}  # not of notes
        index.excerpts.add({key: reading.vector for key, reading in readings.items()})
        if heads.moves:
            index.zones.add("moves", {key: heads.moves.moves(*waiting[key], rows) for key, rows in states.items()})
        if heads.coresc:
            index.zones.add("coresc", {key: heads.coresc.coresc(*waiting[key], rows) for key, rows in states.items()})

    return in_batches(Stage.PASSAGES, {key: Passage(text.sentences) for key, text in waiting.items()}, embed, report)


def label_abstracts(
    index: Index, encoder: Encoder | None, head: ZoneHead, texts: Texts, report: Report
) -> list[Problem]:
    """With the CoreSC classes. A head that reads states takes a second pass, as it was trained without titles."""

    def label(batch: Texts) -> None:
        states = [r.states for r in encoder.documents(list(batch.values()))] if encoder else [None] * len(batch)
        labels = {
            key: head.coresc(passage.sentences, places_in(Section.ABSTRACT, len(passage.sentences)), rows)
            for (key, passage), rows in zip(batch.items(), states, strict=True)
        }
        index.zones.add("coresc", labels)

    return in_batches(Stage.CORESC, texts, label, report)
