"""Tells which paper each PDF is by its contents, so that neither its name nor its place matters."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from citecue_core.errors import Problem, ProblemKind
from citecue_core.library.items import FOLDER_LIBRARY, Item, Snapshot, short_hash
from citecue_core.progress import Report, Stage, batches
from citecue_core.store.index import Index
from citecue_core.store.pdf_keys import KnownPdf, PdfKeys
from citecue_indexer.pdf.extract.reader import PdfReader, UnreadablePdfError
from citecue_indexer.sources.folder.library import subfolders
from citecue_indexer.sources.folder.listing import pdf_stamp

FILES_PER_COMMIT = 8

_HASHED_BYTES = 16 * 2**20  # With its size and its end, this much tells one file from another.
_END_BYTES = 4096  # Some servers add a little text after a PDF's last line.
_CUT_SHORT = "it has no end, as when a copy or a download is cut short"


def as_papers(files: Snapshot, keys: PdfKeys, index: Index, report: Report) -> Snapshot:
    """Returns an item for each paper, with a lasting key. Copies of a paper are one item, in all their collections."""
    known, faults = _identify([path_of(item) for item in files.items], keys, report)
    problems = list(files.problems)
    problems += [Problem(ProblemKind.OUT_OF_REACH, path, cause) for path, cause in faults.items()]
    problems += [Problem(ProblemKind.UNREADABLE_FILE, path, pdf.fault) for path, pdf in known.items() if pdf.fault]
    copies = [replace(item, key=pdf.key) for item in files.items if (pdf := known.get(path_of(item))) and pdf.key]
    items = _one_for_each_key([*copies, *_indexed_within([*files.out_of_reach, *faults], index)])
    return replace(files, items=items, collections=subfolders(items, problems), problems=problems)


def _one_for_each_key(items: Iterable[Item]) -> list[Item]:
    """Returns the first item with each key, in the collections of them all."""
    by_key = defaultdict(list)
    for item in items:
        by_key[item.key].append(item)
    return [
        replace(copies[0], collections=tuple(dict.fromkeys(key for copy in copies for key in copy.collections)))
        for copies in by_key.values()
    ]


def path_of(item: Item) -> str:
    return item.attachments[0].path


def stamp_of(path: str) -> str:
    """Returns the stamp under which a file is known. It is a hash, since a left-out file's name must not be stored."""
    return short_hash((path, pdf_stamp(Path(path).stat())))


def _identify(paths: Sequence[str], keys: PdfKeys, report: Report) -> tuple[dict[str, KnownPdf], dict[str, str]]:
    """Returns what each file is, and why the others cannot be opened now. Only new and changed files are opened."""
    known, stamps, faults = keys.files(), dict[str, str](), dict[str, str]()
    for path in paths:
        try:
            stamps[path] = stamp_of(path)
        except OSError as error:
            faults[path] = error.strerror or str(error)
    by_digest = {pdf.digest: pdf for pdf in known.values() if not pdf.fault}
    new = [path for path, stamp in stamps.items() if stamp not in known]
    with PdfReader() as reader:
        for batch in batches(Stage.LIBRARY, new, FILES_PER_COMMIT, report, among=len(stamps)):
            read = {}
            for path in batch:
                try:
                    read[stamps[path]] = _read(Path(path), by_digest, keys, reader)
                except OSError as error:  # This fault may pass, so it is not stored and the next sync tries again.
                    faults[path] = error.strerror or str(error)
            keys.add(read)
            known |= read
    if stamps:  # An empty folder may be a drive that is not mounted.
        keys.forget(known.keys() - stamps.values())
    return {path: known[stamp] for path, stamp in stamps.items() if stamp in known}, faults


def _read(path: Path, by_digest: Mapping[str, KnownPdf], keys: PdfKeys, reader: PdfReader) -> KnownPdf:
    """Returns what the file is. One that was only renamed, moved or copied is known by its bytes, and is not parsed."""
    with path.open("rb") as file:
        start, size = file.read(_HASHED_BYTES), file.seek(0, os.SEEK_END)
        file.seek(max(0, size - _END_BYTES))
        end = file.read(_END_BYTES)
    digest = hashlib.sha256(b"%d %b %b" % (size, start, end)).hexdigest()[:32]
    if digest in by_digest:
        return by_digest[digest]
    fault = _CUT_SHORT if start.startswith(b"%PDF") and b"%%EOF" not in end else ""
    try:
        return KnownPdf(digest, keys.key_for(reader.fingerprint(path) or digest), fault)
    except UnreadablePdfError as error:
        return KnownPdf(digest, fault=fault or str(error))


def _indexed_within(places: Sequence[str], index: Index) -> Iterator[Item]:
    """Yields the indexed items whose files are at or under these paths, since indexing them again could take hours."""
    closed = set(map(Path, places))
    for item in index.snapshot().items if closed else ():
        path = Path(path_of(item)) if item.library == FOLDER_LIBRARY else None
        if path and not closed.isdisjoint((path, *path.parents)):
            yield Item(item.library, item.key, {}, collections=item.collections, attachments=item.attachments)
