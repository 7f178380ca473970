"""Parses the reference lists, merges their entries into works, and embeds what is said of the most cited."""

from collections.abc import Sequence
from dataclasses import replace

from citecue_core.library.items import FOLDER_LIBRARY, Item, short_hash
from citecue_core.memory import collector_paused
from citecue_core.models.encoder import EncoderInput
from citecue_core.progress import Progress, Stage, batches
from citecue_core.store.excerpts import excerpt_hash
from citecue_core.store.references import References
from citecue_core.store.user import open_user_data
from citecue_indexer.cited.terms import parsed_list, postings
from citecue_indexer.cited.texts import texts_to_embed, with_texts
from citecue_indexer.cited.works import gather_works
from citecue_indexer.stages.encoding import embed_as_queries
from citecue_indexer.stages.folder.records import with_unstored_records
from citecue_indexer.stages.references import matched_hash
from citecue_indexer.stages.run import Run

_VERSION = 1  # Raise it when references are parsed or merged differently, and every list is parsed again.
_LISTS_PER_COMMIT = 100


def parse_references(run: Run) -> None:
    store = run.index.references
    for batch in batches(Stage.REFERENCES, store.unparsed(_VERSION), _LISTS_PER_COMMIT, run.report):
        store.add_lists({document: parsed_list(*store.to_parse(document)) for document in batch}, _VERSION)


@collector_paused()
def merge_references(run: Run) -> None:
    """Finds the cited works anew if a list or a record has changed, and gives each one key in the citation graph."""
    store = run.index.references
    if not (lists := list(store.owners())):
        store.remove_cited_works()
        return
    left_out = sorted(item.id if item.library == FOLDER_LIBRARY else matched_hash(item) for item in run.left_out)
    basis = short_hash((lists, sorted(run.index.full_texts.linked_items.items()), left_out))
    if basis == store.basis:
        return
    run.report(Progress(Stage.REFERENCES))
    store_cited_works(store, basis, run.items, _left_out_records(run))


def _left_out_records(run: Run) -> list[Item]:
    if not (run.left_out and FOLDER_LIBRARY in run.snapshot.libraries):
        return run.left_out
    with open_user_data(run.home) as user:
        return with_unstored_records(run.left_out, user, run.report)


def store_cited_works(store: References, basis: str, items: Sequence[Item], left_out: Sequence[Item]) -> None:
    linked = list(store.linked_lists())
    found = gather_works(linked, items, left_out)
    terms, title_weights = postings(linked, found.works)
    works = replace(with_texts(found.works, store.reference_list), title_weights=title_weights)
    store.set_targets(found.targets)
    store.set_cited_works(basis, works, found.held, terms)


def embed_cited_works(run: Run) -> None:
    """Embeds the titles and citing sentences that were picked for it. The other works are found by words alone."""
    stored = run.index.references.cited_works()
    if not stored or (picked := set(stored[0].hashes)) <= run.index.excerpts.hashes():
        return
    texts = (text for own in texts_to_embed(stored[0], run.index.references.reference_list) for text in own)
    by_hash = {excerpt_hash("citing", text): text for text in texts}
    embed_as_queries(run, {key: EncoderInput((text,)) for key, text in by_hash.items() if key in picked})
