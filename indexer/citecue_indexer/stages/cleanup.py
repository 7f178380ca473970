"""Deletes what nothing uses any more."""

from contextlib import suppress

from citecue_core.errors import HomeError
from citecue_core.library.citations import citing_texts
from citecue_core.models.exported import remove_other_exports
from citecue_core.store.excerpts import excerpt_hash
from citecue_core.store.reviews import open_reviews
from citecue_indexer.stages.run import Run


def remove_unused(run: Run) -> None:
    """Deletes the vectors and labels of texts that are gone, and the exports of encoders that are not in use."""
    index = run.index
    cited = index.references.cited_works()
    citing = [excerpt_hash("citing", text) for text in citing_texts(run.citers)]
    index.excerpts.remove_unused([*citing, *(cited[0].hashes if cited else ())])
    index.embeddings.keep_only({item.text_hash for item in run.items})
    index.labels.remove_unused()
    remove_other_exports(run.home, [index.encoder or "", index.tagging.encoder if index.tagging else ""])


def forget_found_sentences(run: Run) -> None:
    """Deletes what review tables found in papers that are gone or left out. The user's own cells stay."""
    if run.home.reviews_database.exists():
        with suppress(HomeError), open_reviews(run.home, to_change=True) as reviews:  # Opening a table reports a fault.
            reviews.keep_found_only([item.id for item in run.items])
