"""Reads the items' files and notes into the index."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from citecue_core.errors import Problem, ProblemKind
from citecue_core.library.citations import CitingSentence
from citecue_core.library.items import Attachment, Item, Note, TextKind, short_hash
from citecue_core.memory import collector_paused
from citecue_core.moves.paper import BodySentence, ReferenceMark
from citecue_core.moves.passages import passages_of
from citecue_core.progress import Stage, batches
from citecue_core.store.full_texts import FullText, FullTextName, FullTexts
from citecue_core.text.files import file_stamp
from citecue_core.text.html import plain_text
from citecue_core.text.quotes import Quote
from citecue_core.text.sentences import split_sentences, written_forms
from citecue_indexer.attachments.kinds import kind_of, may_be_a_copy, precedence
from citecue_indexer.attachments.reading import VERSION, ItemReader, Reading
from citecue_indexer.pdf.extract.reader import PdfReader
from citecue_indexer.stages.run import Run

_KINDS_READ = "only PDFs, EPUBs, web pages and plain text are read"
_ITEMS_PER_COMMIT = 4


@collector_paused()
def read_notes(run: Run) -> None:
    """Stores the new notes and highlights, and deletes the text of every note and file that the library has lost."""
    store = run.index.full_texts
    notes = {FullTextName(note.item, short_hash(note)): note for note in run.snapshot.notes}
    known = store.stamps().keys()
    complete = known - store.notes_without_wording()
    added = {name: _read_note(note) for name, note in notes.items() if name not in complete}
    files = {FullTextName(item.id, file.path) for item in run.items for file in _readable(item)}
    store.update(added, gone=known - notes.keys() - files)


def read_files(run: Run) -> None:
    """Reads the attached files that are new or have changed. One whose drive is unplugged keeps the text it had."""
    store = run.index.full_texts
    tasks = unread_files(run)
    among = len({name.item for name, stamp in store.stamps().items() if stamp} | {item.id for item, _ in tasks})
    failures = []
    with PdfReader() as pdf_reader:
        for batch in batches(Stage.FILES, tasks, _ITEMS_PER_COMMIT, run.report, among=among):
            read = {}
            for item, files in batch:
                reader = ItemReader(item.title, pdf_reader)
                for file in files:
                    stamp = _stamp(file, item)
                    try:
                        reading = reader.read(file)
                    except OSError as error:  # This fault may pass, so it is not stored and the next sync tries again.
                        failures.append((file.path, error.strerror or str(error)))
                        continue
                    # A file that was saved or unplugged meanwhile may have been read in part, or taken for damaged.
                    if stamp == _stamp(file, item):
                        read[FullTextName(item.id, file.path)] = _full_text(reading, stamp, file)
            store.update(read)
    failures += store.problems()
    run.summary.problems += [Problem(ProblemKind.FILE_WITHOUT_TEXT, path, cause) for path, cause in failures]
    run.summary.problems += [
        Problem(ProblemKind.FILE_NOT_READ, file.path, _KINDS_READ)
        for item in run.items
        for file in item.attachments
        if not kind_of(file)
    ]
    run.summary.full_texts = store.count_files()


def unread_files(run: Run) -> list[tuple[Item, list[Attachment]]]:
    known = run.index.full_texts.stamps()
    return [(item, files) for item in run.items if (files := _files_to_read(item, known))]


def with_found_abstracts(items: Sequence[Item], store: FullTexts) -> list[Item]:
    """Returns the items, giving each that lacks an abstract the one in its file. A second PDF is a supplement."""
    found = store.abstracts()
    completed = []
    for item in items:
        files = [file for place, file in enumerate(_readable(item)) if place == 0 or may_be_a_copy(file)]
        abstract = next(filter(None, (found.get(FullTextName(item.id, file.path)) for file in files)), "")
        if abstract and plain_text(item.csl.get("abstract", "")):
            abstract = ""
        completed.append(item if abstract == item.found_abstract else replace(item, found_abstract=abstract))
    return completed


def _readable(item: Item) -> list[Attachment]:
    """Returns the files that are read, each path once, with those last that may only repeat another."""
    return sorted({file.path: file for file in item.attachments if kind_of(file)}.values(), key=precedence)


def _files_to_read(item: Item, known: Mapping[FullTextName, str]) -> list[Attachment]:
    """Returns the files that have changed, or all of them if one has to be compared with the others."""
    files = _readable(item)
    changed = [file for file in files if known.get(FullTextName(item.id, file.path)) != _stamp(file, item)]
    if changed and any(map(may_be_a_copy, files)) and all(map(_is_there, files)):
        return files
    return [file for file in changed if _is_there(file) and not may_be_a_copy(file)]


def _is_there(file: Attachment) -> bool:
    return bool(file_stamp(Path(file.path)))


def _stamp(file: Attachment, item: Item) -> str:
    """Returns a value that changes with the reader, the title, the file, its text cache or its Zotero key.

    The title tells where a paper starts, and links hold the key. A possible copy also depends on the other files.
    """
    files = _readable(item) if may_be_a_copy(file) else [file]
    stamps = [file_stamp(Path(path)) for one in files for path in (one.path, one.text_cache) if path]
    return " ".join([short_hash((VERSION, item.title))[:8], *stamps, file.key]).rstrip()


def _full_text(reading: Reading, stamp: str, file: Attachment) -> FullText:
    paper = reading.paper
    return FullText(
        stamp,
        TextKind.BODY,
        file.key,
        passages=passages_of(paper.sentences),
        abstract=paper.abstract,
        references=paper.references,
        citing=[_citing(sentence, mark) for sentence in paper.sentences for mark in sentence.marks],
        problem=reading.problem,
        written_abstract=paper.written_abstract,
        front_matter=paper.front_matter,
        table_numbers=paper.table_numbers,
        page_labels=paper.page_labels,
    )


def _citing(sentence: BodySentence, mark: ReferenceMark) -> CitingSentence:
    keys, wording = tuple(map(str, mark.references)), Quote(sentence.written, mark.names).packed(sentence.text)
    return CitingSentence(sentence.text, mark.offset, keys, sentence.paragraph, sentence.page or None, wording)


def _read_note(note: Note) -> FullText:
    sentences = []
    lines = zip(note.text.splitlines(), (note.written or note.text).splitlines(), strict=True)
    for number, (paragraph, as_written) in enumerate(lines):
        texts = split_sentences(paragraph)
        both = zip(texts, written_forms(as_written, paragraph, texts), strict=True)
        sentences += [BodySentence(text, note.page or 0, number, "", (), written=written) for text, written in both]
    return FullText("", note.kind, note.attachment, passages_of(sentences))
