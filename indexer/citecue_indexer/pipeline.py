"""The one sync path. Stages commit as they go, cheapest first, so a run can stop anywhere and the next resumes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from filelock import FileLock, Timeout

from citecue_indexer.citekeys import assign_citekeys
from citecue_indexer.embedding import embed_items, tag_items, unembedded
from citecue_indexer.home import Home, Settings
from citecue_indexer.manuscripts import manuscript_stamps, sync_manuscripts
from citecue_indexer.models.choice import choose_encoder
from citecue_indexer.models.exported import remove_other_exports
from citecue_indexer.models.hub import built_in_identity, built_in_name
from citecue_indexer.models.supply import HubSupply, Supply
from citecue_indexer.progress import Progress, Report, Stage, Summary
from citecue_indexer.records import Item, Problem
from citecue_indexer.sources import open_source
from citecue_indexer.store.index import Index, Tagging, open_index
from citecue_indexer.store.user import open_user_data


@dataclass
class _Run:
    home: Home
    index: Index
    settings: Settings
    supply: Supply
    report: Report
    summary: Summary
    manuscripts: dict[str, str]
    items: list[Item] = field(default_factory=list)


def sync(home: Home, chosen: Settings, report: Report, supply: Supply | None = None) -> Summary:
    """`chosen` overrides the home's settings, and is remembered once it has proved usable."""
    home.create()
    with _only_indexer(home, report), open_index(home) as index:
        settings = home.settings().overridden_by(chosen)
        manuscripts = manuscript_stamps(settings.manuscripts)  # a wrong folder fails before anything is written
        summary = Summary(settings.library or "", manuscripts=len(manuscripts))
        run = _Run(home, index, settings, supply or HubSupply(home, report), report, summary, manuscripts)
        for stage in (_read_library, _read_manuscripts, _embed, _tag_the_rest, _tidy):
            stage(run)
        return summary


def _read_library(run: _Run) -> None:
    run.report(Progress(Stage.LIBRARY))
    summary = run.summary
    snapshot = open_source(summary.library).read()
    with open_user_data(run.home) as user:
        keyed = assign_citekeys(snapshot.items, user.made_up_citekeys())
        user.add_citekeys(keyed.newly_made_up)
    run.items = keyed.items
    empty = [
        Problem("no title or abstract", item.citekey, "it is listed, but never suggested")
        for item in run.items
        if not item.has_text
    ]
    snapshot = replace(snapshot, items=run.items, problems=[*snapshot.problems, *keyed.problems, *empty])
    summary.added, summary.changed, summary.removed = run.index.replace_library(snapshot)
    summary.items = len(run.items)
    summary.problems += snapshot.problems
    run.home.remember(replace(run.settings, encoder=None))


def _read_manuscripts(run: _Run) -> None:
    run.report(Progress(Stage.MANUSCRIPTS))
    run.summary.problems += sync_manuscripts(run.index, run.manuscripts)


def _embed(run: _Run) -> None:
    """If a new encoder cannot be had, the old one and its vectors stay."""
    index, summary = run.index, run.summary
    summary.encoder, summary.encoder_reason = (run.settings.encoder, "") if run.settings.encoder else _by_language(run)
    known_as = index.encoder if summary.encoder == run.home.settings().encoder else None
    workload = len(unembedded(index, run.items))
    if known_as and not workload and run.supply.is_ready(known_as):
        return
    encoder = run.supply.encoder(summary.encoder, known_as, workload)
    index.use_encoder(encoder.info.identity)
    run.home.remember(Settings(encoder=summary.encoder))

    if tagger := run.supply.tagger(encoder.info.identity):
        index.use_tagging(Tagging(encoder.info.identity, tagger.identity))
    missing = unembedded(index, run.items)
    failures = embed_items(index, encoder, tagger, run.supply.sentence_head(encoder.info.identity), missing, run.report)
    summary.embedded = len(missing) - len(failures)
    summary.problems += failures


def _tag_the_rest(run: _Run) -> None:
    """An encoder with no tagger of its own borrows a built-in encoder, never only its tagger."""
    index = run.index
    identity = index.tagging.encoder if index.tagging else index.encoder or ""
    if not run.supply.tagger(identity):
        identity = built_in_identity(_by_language(run)[0])
    tagger = run.supply.tagger(identity)
    assert tagger, "every built-in encoder has a tagger"
    index.use_tagging(Tagging(identity, tagger.identity))
    if (untagged := index.untagged()) or not run.supply.is_ready(identity):
        setting = run.summary.encoder if identity == index.encoder else built_in_name(identity) or ""
        encoder = run.supply.encoder(setting, identity, len(untagged))
        run.summary.problems += tag_items(index, encoder, tagger, untagged, run.items, run.report)


def _tidy(run: _Run) -> None:
    index = run.index
    index.remove_embeddings(index.embedded_hashes() - {item.text_hash for item in run.items})
    remove_other_exports(run.home, [index.encoder or "", index.tagging.encoder if index.tagging else ""])


def _by_language(run: _Run) -> tuple[str, str]:
    return choose_encoder(
        [f"{item.title} {item.abstract[:300]}" for item in run.items if item.has_text],
        [sentence.text for citing in run.index.manuscripts().values() for sentence in citing],
    )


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
