"""The user's earlier manuscripts, as the sentences in which they cite."""

import os
from pathlib import Path

from citecue_indexer.citations import CitingSentence
from citecue_indexer.errors import LibraryError
from citecue_indexer.records import Problem
from citecue_indexer.store.index import Index
from citecue_indexer.text.draft import read_draft
from citecue_indexer.text.files import file_stamp, read_text
from citecue_indexer.text.markup import format_of


def manuscript_stamps(folder: str | None) -> dict[str, str]:
    """Each manuscript's path, with a value that changes when it is saved."""
    if not folder:
        return {}
    if not Path(folder).is_dir():
        raise LibraryError(
            f'There is no folder of manuscripts at {folder}. Give --manuscripts a folder, or "" for none.'
        )
    stamps = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        for path in (Path(parent, name) for name in names if not name.startswith(".")):
            if format_of(path.suffix) and path.is_file():
                stamps[str(path)] = file_stamp(path)
    return stamps


def sync_manuscripts(index: Index, stamps: dict[str, str]) -> list[Problem]:
    known = index.manuscript_stamps()
    read, problems = {}, []
    for path, stamp in stamps.items():
        if known.get(path) != stamp:
            try:
                read[path] = (stamp, _citing_sentences(Path(path)))
            except (OSError, ValueError) as error:
                problems.append(Problem("unreadable manuscript", path, str(error)))
    index.update_manuscripts(read, gone=known.keys() - stamps.keys())
    return problems


def _citing_sentences(path: Path) -> list[CitingSentence]:
    return [
        CitingSentence(sentence.text, citation.offset, citation.keys, number)
        for number, paragraph in enumerate(read_draft(read_text(path), format_of(path.suffix) or "plain"))
        for _, sentence in paragraph.citing
        for citation in sentence.citations
    ]
