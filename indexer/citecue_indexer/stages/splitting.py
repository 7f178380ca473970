"""Brings the abstracts that an earlier CiteCue split into sentences up to date."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from citecue_core.moves.abstracts import VERSION, AbstractSentence, abstract_sentences
from citecue_core.moves.corrections import ANY_ITEM, Corrections
from citecue_core.store.user import open_user_data
from citecue_indexer.stages.run import Run


def forget_outdated_sentences(run: Run) -> None:
    """Deletes the vectors of the few abstracts that now have other sentences, so that they are embedded again."""
    embeddings = run.index.embeddings
    if embeddings.splitting == VERSION:
        return
    stored, outdated = embeddings.abstracts(), {}
    for item in run.items:
        if item.text_hash in stored:
            old, new = stored[item.text_hash].read()[0], abstract_sentences(item.abstract)
            if [replace(sentence, written="") for sentence in old] != new:
                outdated[item.id] = old, new
    _carry_corrections(run, outdated)
    embeddings.use_splitting(VERSION, (item.text_hash for item in run.items if item.id in outdated))


def _carry_corrections(
    run: Run, changes: Mapping[str, tuple[Sequence[AbstractSentence], list[AbstractSentence]]]
) -> None:
    """Gives the move that the user chose for a sentence to what it has become, by joining or by losing its heading."""
    with open_user_data(run.home) as user:
        stored = user.corrections()
        for one in stored:
            own = Corrections.of(other for other in stored if other.item in (one.item, ANY_ITEM))
            for id in changes if one.item == ANY_ITEM else changes.keys() & {one.item}:
                old, new = changes[id]
                was = [before.text for before in old if Corrections.of([one]).move_of(before.text, before.written)]
                parts = [after.text for after in new if any(text in after.text or after.text in text for text in was)]
                user.correct(one._replace(item=id, sentence=text) for text in parts if not own.move_of(text))
