"""The one sync path. Stages commit as they go, cheapest first, so a run can stop anywhere and the next resumes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from filelock import FileLock, Timeout

from citecue_indexer.citekeys import assign_citekeys
from citecue_indexer.embedding import embed_items, unembedded
from citecue_indexer.home import Home, Settings
from citecue_indexer.manuscripts import manuscript_stamps, sync_manuscripts
from citecue_indexer.models.choice import choose_encoder
from citecue_indexer.models.encoder import Encoder
from citecue_indexer.models.preparation import prepare_encoder
from citecue_indexer.progress import Progress, Report, Stage, Summary
from citecue_indexer.records import Item, Problem
from citecue_indexer.sources import open_source
from citecue_indexer.store.index import Index, open_index
from citecue_indexer.store.user import open_user_data

# Makes the setting's encoder the index's own. Returns it, or None when there is nothing to embed.
EncoderPreparation = Callable[[Home, Index, str, list[Item], Report], Encoder | None]


def sync(home: Home, chosen: Settings, report: Report, prepare: EncoderPreparation = prepare_encoder) -> Summary:
    """`chosen` overrides the home's settings, and is remembered once it has proved usable."""
    home.create()
    with _only_indexer(home, report), open_index(home) as index:
        settings = home.settings().overridden_by(chosen)
        summary = Summary(settings.library or "")
        stamps = manuscript_stamps(settings.manuscripts)

        report(Progress(Stage.LIBRARY))
        items = _read_library(home, index, summary)

        report(Progress(Stage.MANUSCRIPTS))
        summary.problems += sync_manuscripts(index, stamps)
        summary.manuscripts = len(stamps)
        home.remember(replace(settings, encoder=None))

        summary.encoder = settings.encoder or _pick_encoder(index, items, summary)
        encoder = prepare(home, index, summary.encoder, items, report)
        home.remember(Settings(encoder=summary.encoder))

        if encoder:
            missing = unembedded(index, items)
            failures = embed_items(index, encoder, missing, report)
            summary.problems += failures
            summary.embedded = len(missing) - len(failures)
        index.remove_embeddings(index.embedded_hashes() - {item.text_hash for item in items})
        return summary


@contextmanager
def _only_indexer(home: Home, report: Report) -> Iterator[None]:
    lock = FileLock(home.folder / "index.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        report(Progress(Stage.WAITING))
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _read_library(home: Home, index: Index, summary: Summary) -> list[Item]:
    snapshot = open_source(summary.library).read()
    with open_user_data(home) as user:
        keyed = assign_citekeys(snapshot.items, user.made_up_citekeys())
        user.add_citekeys(keyed.newly_made_up)
    empty = [
        Problem("no title or abstract", item.citekey, "it is listed, but never suggested")
        for item in keyed.items
        if not item.has_text
    ]
    summary.items = len(keyed.items)
    summary.problems += [*snapshot.problems, *keyed.problems, *empty]
    summary.added, summary.changed, summary.removed = index.replace_library(
        replace(snapshot, items=keyed.items, problems=list(summary.problems))
    )
    return keyed.items


def _pick_encoder(index: Index, items: list[Item], summary: Summary) -> str:
    setting, summary.encoder_reason = choose_encoder(
        [f"{item.title} {item.abstract[:300]}" for item in items if item.has_text],
        [sentence.text for citing in index.manuscripts().values() for sentence in citing],
    )
    return setting
