"""Turns the entries of a bibliography file into the items of a library."""

import hashlib
import json
from collections import defaultdict
from pathlib import Path

from citecue_core.bibliography.entries import BibliographyContents, Entry
from citecue_core.bibliography.readers import export_advice, read_library
from citecue_core.errors import LibraryError, ProblemKind
from citecue_core.library.items import FILE_LIBRARY, Attachment, Item, Snapshot, item_id
from citecue_core.memory import collector_paused
from citecue_core.text.files import LARGEST_BIBLIOGRAPHY, TextFile, read_text_file
from citecue_indexer.sources.file.attachments import find_attachment, is_web_address, possible_names
from citecue_indexer.sources.file.garbling import report_encoding


@collector_paused()
def read_snapshot(path: Path) -> Snapshot:
    """Returns the library that the file holds. Raises LibraryError, or OSError if it cannot be opened."""
    file = _text_file(path)
    contents = read_library(file.text, path)
    report_encoding(file, contents)
    keys = _item_keys(contents.entries)
    items = [_item(entry, key, contents) for entry, key in zip(contents.entries, keys, strict=True)]
    _report_repeated_citekeys(contents)
    return Snapshot(items, contents.collections, {FILE_LIBRARY: path.name}, contents.problems)


def _text_file(path: Path) -> TextFile:
    try:
        return read_text_file(path, LARGEST_BIBLIOGRAPHY)
    except ValueError as error:
        raise LibraryError(f"{path} cannot be read: {error}. {export_advice()}") from error


def _item_keys(entries: list[Entry]) -> list[str]:
    """Returns a unique key for each entry, which nothing that happens to other works can change.

    A citekey cannot serve alone, since it may be missing or repeated, so a hash of the entry is added to it.
    """
    keys = [entry.uri or f"{entry.citekey}#{_work_digest(entry)}" for entry in entries]
    holders = defaultdict(list)
    for index, key in enumerate(keys):
        holders[key].append(index)
    for copies in holders.values():
        if len(copies) > 1:
            # Copies of one work are numbered by their content, so that sorting the file swaps none.
            copies.sort(key=lambda index: _content(entries[index]))
            for number, index in enumerate(copies[1:], start=2):
                keys[index] += f"-{number}"
    return keys


def _work_digest(entry: Entry) -> str:
    """Returns a hash that leaves out what is often added later, such as an abstract, a DOI, pages, tags and files."""
    creators = entry.csl.get("author") or entry.csl.get("editor") or []
    item = Item(FILE_LIBRARY, "", entry.csl | {"author": creators[:1]})  # Cleaning every name would be slow.
    work = (item.title, *item.surnames, str(item.year), entry.csl.get("container-title", ""))
    return hashlib.sha256("\n".join(work).casefold().encode()).hexdigest()[:16]


def _content(entry: Entry) -> str:
    return json.dumps([entry.csl, entry.tags, entry.collections, entry.files], sort_keys=True)


def _item(entry: Entry, key: str, contents: BibliographyContents) -> Item:
    attachments, missing = _attachments(entry, key, contents)
    return Item(
        FILE_LIBRARY,
        key,
        {"id": entry.citekey or key} | entry.csl,
        citekey=entry.citekey,
        uri=entry.uri,
        collections=entry.collections,
        tags=tuple(dict.fromkeys(entry.tags)),
        attachments=attachments,
        retracted=entry.is_retracted,
        missing_files=missing,
    )


def _attachments(
    entry: Entry, key: str, contents: BibliographyContents
) -> tuple[tuple[Attachment, ...], tuple[str, ...]]:
    """Returns the files that are there, and the names of those that are not."""
    found, missing = [], set[str]()
    for written in entry.files:
        if is_web_address(written):
            continue
        if attachment := find_attachment(written, [contents.path.parent, *contents.attachment_folders]):
            found.append(attachment)
        else:
            cause = f"there is no file at {written}"
            contents.report(ProblemKind.MISSING_ATTACHMENT, entry.line, cause, item_id(FILE_LIBRARY, key))
            missing |= possible_names(written)
    return tuple(dict.fromkeys(found)), tuple(missing)


def _report_repeated_citekeys(contents: BibliographyContents) -> None:
    first_holders: dict[str, Entry] = {}
    for entry in contents.entries:
        first = first_holders.setdefault(entry.citekey, entry)
        if entry.citekey and first is not entry:
            cause = f"{entry.citekey} is also the key on line {first.line}"
            contents.report(ProblemKind.REPEATED_KEY, entry.line, cause)
