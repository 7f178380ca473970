"""Gives the passages of full texts their vectors, and their sentences their moves and CoreSC classes."""

from citecue_core.models.encoder import EncoderInput
from citecue_core.models.heads import Scheme
from citecue_core.models.heads.body_moves import LEXICAL, shipped_body_move_tagger
from citecue_core.progress import Stage, batches
from citecue_indexer.stages.encoding import Texts, encoder_for, in_batches
from citecue_indexer.stages.run import Run

_PASSAGES_PER_COMMIT = 2000


def tag_without_encoder(run: Run) -> None:
    """Gives every body sentence a move without the encoder, since most of a long paper is never embedded."""
    store, head = run.index.full_texts, shipped_body_move_tagger(LEXICAL)
    assert head, "this head ships, and needs no encoder"
    store.use_lexical_head(head.identity)
    for ids in batches(Stage.BODY_MOVES, store.untagged_passages(), _PASSAGES_PER_COMMIT, run.report):
        store.set_lexical_moves({id: head.tag(*text, None) for id, text in store.passages_to_tag(ids).items()})


def embed_passages(run: Run) -> None:
    """Embeds the passages that were picked for it. In the same pass, each scheme's head labels their sentences."""
    index = run.index
    heads = {
        head.scheme: head for head in (run.models.heads(index.encoder or "").body_moves, run.coresc_head()) if head
    }
    for scheme in Scheme:
        index.labels.use_head(scheme, heads[scheme].identity if scheme in heads else None)
    waiting = index.full_texts.waiting_passages(list(heads))
    if not waiting:
        return
    texts = {key: EncoderInput(text.sentences) for key, text in waiting.items()}
    encoder = encoder_for(run, texts)

    def embed(batch: Texts) -> None:
        results = dict(zip(batch, encoder.documents(list(batch.values())), strict=True))
        index.excerpts.add({key: encoded.vector for key, encoded in results.items()})
        in_bodies = [key for key in batch if waiting[key].positions]
        for scheme, head in heads.items():
            index.labels.add(scheme, {key: head.tag(*waiting[key], results[key].states) for key in in_bodies})

    run.summary.problems += in_batches(
        Stage.PASSAGES, texts, embed, run.report, index.full_texts.count_picked_passages()
    )
