"""Reads the library, gives each item its citekey, and stores the items."""

from collections.abc import Sequence
from dataclasses import replace

from citecue_core.errors import LibraryError, Problem, ProblemKind
from citecue_core.library.citekeys.assignment import KeyedItems, adopt_index, assign_citekeys, register_claims
from citecue_core.library.citekeys.ledger import Ledger
from citecue_core.library.citekeys.recognition import recognise
from citecue_core.library.exclusions import NarrowedSnapshot, leave_out
from citecue_core.library.items import FOLDER_LIBRARY, Item, Snapshot
from citecue_core.memory import collector_paused
from citecue_core.progress import Progress, Stage
from citecue_core.store.user import open_user_data
from citecue_indexer.sources import open_source
from citecue_indexer.sources.folder.library import wrong_folder
from citecue_indexer.stages.folder.papers import as_papers
from citecue_indexer.stages.folder.records import with_records
from citecue_indexer.stages.full_texts import with_found_abstracts
from citecue_indexer.stages.offline_files import with_offline_files
from citecue_indexer.stages.run import Run


@collector_paused()
def read_library(run: Run) -> None:
    """Reads the items that belong in the index, and gives them their citekeys.

    The ledger of keys is stored here, before the index, so that no key is ever offered that the ledger lacks.
    """
    run.report(Progress(Stage.LIBRARY))
    library, remembered = run.settings.library or "", run.home.settings()
    snapshot = open_source(library).read()
    is_folder = FOLDER_LIBRARY in snapshot.libraries
    with open_user_data(run.home) as user:
        if is_folder:
            snapshot = as_papers(snapshot, user.pdf_keys, run.index, run.report)
        if not snapshot.items:
            _refuse_if_wrongly_empty(run, snapshot)
        names = run.settings.leave_out or ()
        narrowed = leave_out(snapshot, library, names, remembered.leave_out or (), user.left_out(), run.index.snapshot)
        if is_folder:  # This comes after leaving out, so that nothing is stored of a file that is left out.
            narrowed = replace(narrowed, snapshot=with_records(narrowed.snapshot, user, run.index, run.report))
        with user.changing_ledger() as ledger:
            if not ledger.records:
                adopt_index(run.index.snapshot().items, ledger, remembered.library or "")
            keyed = _with_citekeys(narrowed, ledger, library)
        user.set_left_out(narrowed.meanings)
    run.decisions, run.left_out = ledger.current_decisions(), narrowed.dropped
    snapshot = replace(narrowed.snapshot, items=keyed.items, problems=[*narrowed.snapshot.problems, *keyed.problems])
    run.snapshot = with_offline_files(snapshot, run.index)


@collector_paused()
def store_library(run: Run) -> None:
    """Stores the items and the problems that the status counts. The settings have now worked, and are remembered."""
    if run.manuscript_stamps is None:
        cause = 'the folder is gone or empty, so what was learnt from it is kept; --manuscripts "" forgets it'
        problem = Problem(ProblemKind.MANUSCRIPTS_OUT_OF_REACH, run.settings.manuscripts or "", cause)
        run.snapshot = replace(run.snapshot, problems=[*run.snapshot.problems, problem])
    run.snapshot = _with_items(run.snapshot, with_found_abstracts(run.items, run.index.full_texts))
    summary = run.summary
    summary.added, summary.changed, summary.removed = run.index.replace_library(run.snapshot)
    summary.items = len(run.items)
    if FOLDER_LIBRARY in run.snapshot.libraries:
        summary.guessed = sum(item.guessed for item in run.items)
        run.index.guesses.keep_only(item.id for item in run.items)
    summary.problems += run.snapshot.problems
    run.home.remember(replace(run.settings, encoder=None))


def store_found_abstracts(run: Run) -> None:
    """Stores the items again if the files that were just read gave any an abstract, or took one away."""
    if (items := with_found_abstracts(run.items, run.index.full_texts)) != run.items:
        run.snapshot = _with_items(run.snapshot, items)
        run.summary.problems = _with_textless_items(run.summary.problems, items)
        run.index.replace_library(run.snapshot)


def _refuse_if_wrongly_empty(run: Run, empty: Snapshot) -> None:
    """Raises LibraryError if a library with no items is likelier to be a wrong folder or a drive that is unplugged."""
    library = run.settings.library
    if FOLDER_LIBRARY in empty.libraries and library != run.home.settings().library:
        raise wrong_folder(library or "", empty)
    if not run.may_be_empty and (held := len(run.index.snapshot().items)):
        raise LibraryError(
            f"{library} is suddenly empty, so the index is kept as it was, with {held:,} of its items. "
            "If you did empty it, run `citecue index --allow-empty`. If it has moved, give --library its new place."
        )


def _with_citekeys(narrowed: NarrowedSnapshot, ledger: Ledger, library: str) -> KeyedItems:
    items, works = recognise(narrowed.snapshot.items, narrowed.dropped, ledger)
    register_claims(items, ledger, library)
    keyed = assign_citekeys(items, works, ledger)
    return replace(keyed, items=ledger.with_key_history(keyed.items))


def _with_items(snapshot: Snapshot, items: list[Item]) -> Snapshot:
    return replace(snapshot, items=items, problems=_with_textless_items(snapshot.problems, items))


def _with_textless_items(problems: Sequence[Problem], items: Sequence[Item]) -> list[Problem]:
    """Returns the problems with those of items that have no text made anew, since a file can be an item's only text."""
    kind, cause = ProblemKind.NO_TITLE_OR_ABSTRACT, "it is listed, but never suggested"
    textless = [Problem(kind, item.citekey, cause, item.id) for item in items if not item.has_text]
    return [problem for problem in problems if problem.kind != kind] + textless
