"""Gives each paper its record: the one that is guessed from its file, as the user has corrected it."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from citecue_core.errors import Problem, ProblemKind
from citecue_core.library.guesses import Guess, RecordCorrection, with_record
from citecue_core.library.identity.titles import Title
from citecue_core.library.items import FOLDER_LIBRARY, Item, Snapshot
from citecue_core.progress import Report, Stage, batches
from citecue_core.store.index import Index
from citecue_core.store.user import UserData
from citecue_indexer.pdf.extract.reader import PdfReader
from citecue_indexer.pdf.front_matter.record import VERSION, read_record
from citecue_indexer.stages.folder.papers import FILES_PER_COMMIT, path_of, stamp_of

_MAIN_VARIABLES: tuple[str, ...] = ("title", "author", "issued", "DOI")


def with_records(papers: Snapshot, user: UserData, index: Index, report: Report) -> Snapshot:
    """Returns the papers with their records."""
    guesses, faults = _guesses(papers.items, user.pdf_keys.files(), index, report)
    items = {item.id: item for item in papers.items if item.id in guesses}
    corrections = user.record_corrections()
    for old, new in list(_new_versions(items, guesses, corrections, index)):
        user.pdf_keys.continue_as(new.key, old.key)
        items[old.id], guesses[old.id] = replace(items.pop(new.id), key=old.key), guesses[new.id]
        index.guesses.add({old.id: guesses[old.id]})
    index.full_texts.follow_files({id: path_of(item) for id, item in items.items()})
    complete = [with_record(item, guesses[id], corrections.get(id)) for id, item in items.items()]
    faults += [
        Problem(ProblemKind.RECORD_FROM_NAME, path_of(item), guesses[id].fault, id)
        for id, item in items.items()
        if guesses[id].fault and not (id in corrections and corrections[id].is_confirmed)
    ]
    return replace(papers, items=complete, problems=[*papers.problems, *faults])


def with_unstored_records(left_out: Sequence[Item], user: UserData, report: Report) -> list[Item]:
    """Returns these papers with their records, which are read anew each time, since nothing of them may be stored."""
    corrections, items = user.record_corrections(), []
    with PdfReader() as reader:
        for batch in batches(Stage.RECORDS, left_out, FILES_PER_COMMIT, report):
            for item in batch:
                with suppress(OSError):
                    items.append(with_record(item, _guess(Path(path_of(item)), reader), corrections.get(item.id)))
    return items


def _guesses(
    items: Sequence[Item], known_files: Container[str], index: Index, report: Report
) -> tuple[dict[str, Guess], list[Problem]]:
    """Returns the guesses by id, and the files that cannot be opened. Only those that the index lacks are read."""
    guesses, faults = index.guesses.of(item.id for item in items), []
    unread = [item for item in items if _needs_reading(item, guesses.get(item.id))]
    with PdfReader() as reader:
        for batch in batches(Stage.RECORDS, unread, FILES_PER_COMMIT, report, among=len(items)):
            read = {}
            for item in batch:
                try:
                    guess = _guess(Path(path_of(item)), reader)
                    if stamp_of(path_of(item)) in known_files:  # Otherwise it may be another paper by now.
                        read[item.id] = guess
                except OSError as error:
                    faults.append(Problem(ProblemKind.OUT_OF_REACH, path_of(item), error.strerror or str(error)))
            index.guesses.add(read)
            guesses |= read
    return guesses, faults


def _needs_reading(item: Item, guess: Guess | None) -> bool:
    return not guess or guess.version != VERSION or guess.file_name not in ("", Path(path_of(item)).name)


def _guess(path: Path, reader: PdfReader) -> Guess:
    record = read_record(path, reader)
    doubtful = [variable for variable in _MAIN_VARIABLES if variable in record.guessed]
    return Guess(record.csl, doubtful, path.name if record.is_from_name else "", VERSION, record.fault)


def _new_versions(
    items: Mapping[str, Item], guesses: Mapping[str, Guess], corrections: Mapping[str, RecordCorrection], index: Index
) -> Iterator[tuple[Item, Item]]:
    """Yields each indexed item over whose file another version of its paper was saved, with that version's item."""
    indexed = {item.id: item for item in index.snapshot().items if item.library == FOLDER_LIBRARY}
    gone = {path_of(indexed[id]): indexed[id] for id in indexed.keys() - items.keys()}
    before = index.guesses.of(item.id for item in gone.values())
    for item in items.values():
        old = gone.get(path_of(item))
        if old and item.id not in indexed and old.id in before:
            record = with_record(old, before[old.id], corrections.get(old.id))
            if _is_one_paper(record, before[old.id], guesses[item.id]):
                yield old, item


def _is_one_paper(record: Item, old: Guess, new: Guess) -> bool:
    """Tells whether the new file's pages show the record's distinctive title and its authors, and no other DOI."""
    before, now = (Item(FOLDER_LIBRARY, "", guess.csl) for guess in (old, new))
    if old.file_name:  # It was a scan, which OCR has now given a text. Its name gave the first author at most.
        has_its_authors = record.surnames[:1] in ((), now.surnames[:1])
    else:
        has_its_authors = bool(now.surnames) and now.surnames in (before.surnames, record.surnames)
    title = Title(now.title)
    return (
        not new.file_name
        and title.is_distinctive
        and title.letters == Title(record.title).letters
        and has_its_authors
        and (now.doi in (before.doi, record.doi) or not (now.doi and record.doi))
    )
