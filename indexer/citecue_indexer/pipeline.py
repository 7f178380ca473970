"""The one sync path. Stages commit as they go, cheapest first, so a run can stop anywhere and the next resumes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

from filelock import FileLock, Timeout

from citecue_indexer.citations import Citer, citing_texts, resolve
from citecue_indexer.citekeys import assign_citekeys
from citecue_indexer.embedding import Heads, embed_citing_sentences, embed_items, tag_items, unembedded
from citecue_indexer.errors import LibraryError
from citecue_indexer.filing import Filer, filing_method
from citecue_indexer.full_text import sync_files, sync_notes, with_found_abstracts
from citecue_indexer.graph_training import update_graph_model
from citecue_indexer.home import Home, Settings
from citecue_indexer.leaving_out import leave_out
from citecue_indexer.linking import link_references
from citecue_indexer.manuscripts import manuscript_stamps, reachable_manuscripts, sync_manuscripts
from citecue_indexer.models.choice import choose_encoder
from citecue_indexer.models.coresc import coresc_heads
from citecue_indexer.models.encoder import Encoder, Passage
from citecue_indexer.models.exported import remove_other_exports
from citecue_indexer.models.filing_lesson import FilingMethod
from citecue_indexer.models.hub import built_in_identity, built_in_name
from citecue_indexer.models.supply import HubSupply, Supply
from citecue_indexer.models.zones import WORDING, ZoneHead
from citecue_indexer.progress import Progress, Report, Stage, Summary
from citecue_indexer.records import Item, Problem, Snapshot
from citecue_indexer.repair import repair_after, repair_index
from citecue_indexer.sources import open_source
from citecue_indexer.store.excerpts import excerpt_hash
from citecue_indexer.store.index import Index, Tagging, open_index
from citecue_indexer.store.user import open_user_data
from citecue_indexer.unplugged import with_unplugged_files
from citecue_indexer.works import Works
from citecue_indexer.zoning import ZoneHeads, embed_passages, label_abstracts, tag_by_wording

_USUAL_ABSTRACT = 1200  # characters


@dataclass
class _Run:
    home: Home
    index: Index
    settings: Settings
    supply: Supply
    report: Report
    summary: Summary
    manuscripts: dict[str, str] | None  # None while their folder is out of reach
    coresc: dict[str, ZoneHead]  # by encoder
    filing: FilingMethod
    may_be_empty: bool
    snapshot: Snapshot = field(default_factory=lambda: Snapshot([]))

    @property
    def items(self) -> list[Item]:
        return self.snapshot.items

    @property
    def coresc_head(self) -> ZoneHead | None:
        return self.coresc.get(self.index.encoder or "") or self.coresc.get(WORDING)

    @cached_property
    def works(self) -> Works:
        """This and `citers` are for the stages after the files are read."""
        return Works(self.items)

    @cached_property
    def citers(self) -> list[Citer]:
        return resolve(self.index.citing_documents(), self.works)


def sync(
    home: Home,
    chosen: Settings,
    report: Report,
    supply: Supply | None = None,
    *,
    check: bool = False,
    allow_empty: bool = False,
    warn: Callable[[Problem], None] = lambda _: None,
) -> Summary:
    """`chosen` overrides the home's settings, and is remembered once it has proved usable.

    Damage that stops the run is repaired. With `check`, so is any other. `warn` hears of that at once.
    """
    repairs: list[Problem] = []

    def repaired(problems: list[Problem]) -> bool:
        for problem in problems:
            warn(problem)
        repairs.extend(problems)
        return bool(problems)

    def run() -> Summary:
        with open_index(home) as index:
            return _sync(home, index, chosen, report, supply or HubSupply(home, report), allow_empty)

    home.create()
    with _only_indexer(home, report):
        if check:
            repaired(repair_index(home))
        try:
            summary = run()
        except Exception as error:  # a damaged row can raise anything
            if not repaired(repair_after(error, home)):
                raise
            summary = run()
    summary.problems[:0] = repairs
    return summary


def _sync(home: Home, index: Index, chosen: Settings, report: Report, supply: Supply, allow_empty: bool) -> Summary:
    remembered = home.settings()
    settings = remembered.overridden_by(chosen)
    if settings.manuscripts and settings.manuscripts == remembered.manuscripts and not allow_empty:
        manuscripts = reachable_manuscripts(index, settings.manuscripts)
    else:
        manuscripts = manuscript_stamps(settings.manuscripts)  # a wrong folder fails before anything is written
    coresc, filing = coresc_heads(settings.coresc), filing_method(settings.filing)
    summary = Summary(settings.library or "")
    may_be_empty = allow_empty or settings.library != remembered.library
    run = _Run(home, index, settings, supply, report, summary, manuscripts, coresc, filing, may_be_empty)
    for stage in (
        _read_library,
        _read_manuscripts,
        _embed,
        _read_files,
        _tag_the_rest,
        _tag_full_texts,
        _embed_citing_sentences,
        _learn_graph,
        _propose_collections,
        _embed_passages,
        _label_abstracts,
        _tidy,
    ):
        stage(run)
    summary.problems += supply.problems
    summary.devices = supply.devices
    return summary


def _read_library(run: _Run) -> None:
    run.report(Progress(Stage.LIBRARY))
    summary = run.summary
    snapshot = open_source(summary.library).read()
    if not snapshot.items and not run.may_be_empty and (held := len(run.index.snapshot().items)):
        raise LibraryError(
            f"{summary.library} is suddenly empty, so the index is kept as it was, with {held:,} of its items. "
            "If you did empty it, run `citecue index --allow-empty`. If it has moved, give --library its new place."
        )
    snapshot = leave_out(snapshot, run.settings.leave_out or (), run.home.settings().leave_out or ())
    snapshot = with_unplugged_files(snapshot, run.index)
    with open_user_data(run.home) as user:
        keyed = assign_citekeys(snapshot.items, user.made_up_citekeys())
        user.add_citekeys(keyed.newly_made_up)
    sync_notes(run.index.documents, keyed.items, snapshot.notes)
    items = with_found_abstracts(keyed.items, run.index.documents)
    problems = [*snapshot.problems, *keyed.problems]
    problems += [
        Problem("no title or abstract", item.citekey, "it is listed, but never suggested")
        for item in items
        if not item.has_text
    ]
    if run.manuscripts is None:
        cause = 'the folder is gone or empty, so what was learnt from it is kept; --manuscripts "" forgets it'
        problems.append(Problem("manuscripts out of reach", run.settings.manuscripts or "", cause))
    run.snapshot = replace(snapshot, items=items, problems=problems)
    summary.added, summary.changed, summary.removed = run.index.replace_library(run.snapshot)
    summary.items = len(run.items)
    summary.problems += problems
    run.home.remember(replace(run.settings, encoder=None))


def _read_manuscripts(run: _Run) -> None:
    run.report(Progress(Stage.MANUSCRIPTS))
    if run.manuscripts is not None:
        run.summary.problems += sync_manuscripts(run.index, run.manuscripts)
    run.summary.manuscripts = len(run.manuscripts or run.index.manuscript_stamps())


def _embed(run: _Run) -> None:
    """If a new encoder cannot be had, the old one and its vectors stay."""
    index, summary = run.index, run.summary
    if not summary.encoder:
        summary.encoder, summary.encoder_reason = (
            (run.settings.encoder, "") if run.settings.encoder else _by_language(run)
        )
    known_as = index.encoder if summary.encoder == run.home.settings().encoder else None
    workload = len(unembedded(index, run.items))
    if known_as and not workload and run.supply.is_ready(known_as):
        return
    encoder = run.supply.encoder(summary.encoder, known_as, workload)
    identity = encoder.info.identity
    index.use_encoder(identity)
    run.home.remember(Settings(encoder=summary.encoder))

    heads = Heads(run.supply.tagger(identity), run.supply.sentence_head(identity), run.supply.matcher(identity))
    if heads.tagger:
        index.use_tagging(Tagging(identity, heads.tagger.identity))
    missing = unembedded(index, run.items)
    failures = embed_items(index, encoder, heads, missing, run.report)
    summary.embedded += len(missing) - len(failures)
    summary.problems += [failure for failure in failures if failure not in summary.problems]


def _read_files(run: _Run) -> None:
    documents, summary = run.index.documents, run.summary
    summary.problems += sync_files(documents, run.items, run.report)
    link_references(documents, run.items, run.report)
    if (items := with_found_abstracts(run.items, documents)) != run.items:
        run.snapshot = replace(run.snapshot, items=items)
        run.index.replace_library(run.snapshot)
        _embed(run)
    summary.full_texts = documents.count_full_texts()
    summary.citations = len({(c.work, row) for c in run.citers if c.work is not None for row in c.cited})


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


def _tag_full_texts(run: _Run) -> None:
    tag_by_wording(run.index.documents, run.report)


def _embed_citing_sentences(run: _Run) -> None:
    done = run.index.excerpts.hashes()
    texts = {excerpt_hash("citing", text): Passage((text,)) for text in citing_texts(run.citers)}
    if waiting := {key: text for key, text in texts.items() if key not in done}:
        encoder = _encoder_for(run, waiting.values())
        run.summary.problems += embed_citing_sentences(run.index, encoder, waiting, run.report)


def _learn_graph(run: _Run) -> None:
    update_graph_model(run.index, run.works, run.citers, run.supply.graph_model, run.report)


def _propose_collections(run: _Run) -> None:
    Filer(run.index, run.filing, run.supply.gcn_scores, run.report).update(run.snapshot)


def _embed_passages(run: _Run) -> None:
    index = run.index
    heads = ZoneHeads(run.supply.zone_head(index.encoder or ""), run.coresc_head)
    index.zones.use_head("moves", heads.moves.identity if heads.moves else None)
    index.zones.use_head("coresc", heads.coresc.identity if heads.coresc else None)
    if waiting := index.documents.waiting_passages():
        encoder = _encoder_for(run, (Passage(text.sentences) for text in waiting.values()))
        run.summary.problems += embed_passages(index, encoder, heads, waiting, run.report)


def _label_abstracts(run: _Run) -> None:
    head = run.coresc_head
    if run.coresc and not head:
        run.summary.problems.append(Problem("no CoreSC classes", run.summary.encoder, "it has no such head"))
    if head and (waiting := {key: Passage(s) for key, s in run.index.zones.abstracts_without_coresc().items()}):
        encoder = _encoder_for(run, waiting.values()) if head.reads_states else None
        run.summary.problems += label_abstracts(run.index, encoder, head, waiting, run.report)


def _tidy(run: _Run) -> None:
    index = run.index
    index.excerpts.remove_unused(citing_texts(run.citers))
    index.remove_embeddings(index.embedded_hashes() - {item.text_hash for item in run.items})
    index.zones.remove_unused()
    remove_other_exports(run.home, [index.encoder or "", index.tagging.encoder if index.tagging else ""])


def _encoder_for(run: _Run, passages: Iterable[Passage]) -> Encoder:
    workload = sum(len(passage.text) for passage in passages) // _USUAL_ABSTRACT
    return run.supply.encoder(run.summary.encoder, run.index.encoder, workload)


def _by_language(run: _Run) -> tuple[str, str]:
    return choose_encoder(
        [f"{item.title} {item.abstract[:300]}" for item in run.items if item.has_text],
        [
            sentence.text
            for document in run.index.citing_documents()
            if not document.item
            for sentence in document.sentences
        ],
    )


@contextmanager
def _only_indexer(home: Home, report: Report) -> Iterator[None]:
    lock = FileLock(home.index_lock)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        report(Progress(Stage.WAITING))
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
