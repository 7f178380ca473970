"""The full texts and notes in the index: their passages, and what they cite."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citecue_indexer.arrays import Floats
from citecue_indexer.citations import CitingDocument, CitingSentence
from citecue_indexer.passages import BodyPassage
from citecue_indexer.records import TextKind
from citecue_indexer.store.excerpts import excerpt_hash, unpacked
from citecue_indexer.store.tables import Tables
from citecue_indexer.text.words import term_codes, terms


class DocumentName(NamedTuple):
    item: str
    name: str  # a file's path, or a note's hash


@dataclass(frozen=True)
class Document:
    """As it was read, which does not depend on the rest of the library."""

    stamp: str
    kind: TextKind
    attachment: str = ""  # Zotero's key
    passages: Sequence[BodyPassage] = ()
    abstract: str = ""
    references: Sequence[str] = ()
    citing: Sequence[CitingSentence] = ()  # their keys are positions in `references`
    problem: str = ""


class ReferenceList(NamedTuple):
    id: int
    references: list[str]
    targets: list[str]  # for each, an item's id, an outside work's key, or ""
    linked_to: str  # the state of the library that those are for


class PassageEntry(NamedTuple):
    """What the server keeps of a passage. Its text stays on disk."""

    id: int
    item: str
    terms: NDArray[np.uint32]
    vector: Floats | None


class PassageText(NamedTuple):
    item: str
    sentences: list[str]
    page: int | None
    kind: TextKind
    attachment: str


class Documents(Tables):
    def stamps(self) -> dict[DocumentName, str]:
        rows = self._db.execute("SELECT item, name, stamp FROM documents")
        return {DocumentName(item, name): stamp for item, name, stamp in rows}

    def update(self, read: Mapping[DocumentName, Document], gone: Iterable[DocumentName] = ()) -> None:
        with self._changing():
            for name in (*read, *gone):
                query = "DELETE FROM documents WHERE item = ? AND name = ? RETURNING id"
                self._db.executemany("DELETE FROM passages WHERE document = ?", list(self._db.execute(query, name)))
            for name, document in read.items():
                self._add(name, document)

    def abstracts(self) -> dict[DocumentName, str]:
        rows = self._db.execute("SELECT item, name, abstract FROM documents WHERE abstract != ''")
        return {DocumentName(item, name): abstract for item, name, abstract in rows}

    def count_full_texts(self) -> int:
        query = "SELECT count(*) FROM documents WHERE kind = ? AND problem = ''"
        return int(self._db.execute(query, (TextKind.BODY,)).fetchone()[0])

    def problems(self) -> list[tuple[str, str]]:
        """Each file that gave no text, and why."""
        return list(self._db.execute("SELECT name, problem FROM documents WHERE problem != '' ORDER BY name"))

    @property
    def linked_items(self) -> dict[str, str]:
        """A hash of each item, as of the last time that every list was matched."""
        return dict(self._get("linked_items", {}))

    def set_linked_items(self, hashes: dict[str, str]) -> None:
        with self._db:
            self._set("linked_items", hashes)

    def unlinked(self, library: str) -> list[ReferenceList]:
        """Those that were not matched with this state of the library."""
        query = "SELECT id, refs, targets, linked_to FROM documents WHERE refs != '[]' AND linked_to != ?"
        return [
            ReferenceList(id, json.loads(references), json.loads(targets), linked_to)
            for id, references, targets, linked_to in self._db.execute(query, (library,))
        ]

    def link(self, targets: Mapping[int, list[str]], library: str) -> None:
        with self._changing():
            self._db.executemany(
                "UPDATE documents SET targets = ?, linked_to = ? WHERE id = ?",
                [(json.dumps(keys), library, id) for id, keys in targets.items()],
            )

    def citing(self) -> Iterator[CitingDocument]:
        query = "SELECT item, name, attachment, targets, citing FROM documents WHERE targets != '[]' ORDER BY id"
        for item, path, attachment, stored, citing in self._db.execute(query):
            targets = json.loads(stored)
            sentences = [
                CitingSentence(text, offset, tuple(targets[int(key)] for key in keys), paragraph, page)
                for text, offset, keys, paragraph, page in json.loads(citing)
            ]
            yield CitingDocument(path, sentences, item, targets, attachment)

    def passages(self) -> Iterator[PassageEntry]:
        query = """
            SELECT passages.id, item, terms, vector
            FROM passages JOIN documents ON documents.id = document LEFT JOIN excerpts USING (hash)
            ORDER BY passages.id
        """
        for id, item, codes, vector in self._db.execute(query):
            yield PassageEntry(id, item, np.frombuffer(codes, "<u4"), unpacked(vector) if vector else None)

    def passage_texts(self, ids: Iterable[int]) -> dict[int, PassageText]:
        """An id is never used twice, so one from an older edition gives its own text or none."""
        query = """
            SELECT passages.id, item, sentences, page, kind, attachment
            FROM passages JOIN documents ON documents.id = document
            WHERE passages.id IN (SELECT value FROM json_each(?))
        """
        return {
            id: PassageText(item, json.loads(sentences), page, TextKind(kind), attachment)
            for id, item, sentences, page, kind, attachment in self._db.execute(query, (json.dumps(list(ids)),))
        }

    def unembedded_passages(self) -> dict[str, tuple[str, ...]]:
        query = (
            "SELECT hash, sentences FROM passages WHERE hash IS NOT NULL AND hash NOT IN (SELECT hash FROM excerpts)"
        )
        return {hash: tuple(json.loads(sentences)) for hash, sentences in self._db.execute(query)}

    def _add(self, name: DocumentName, document: Document) -> None:
        id = self._db.execute(
            """INSERT INTO documents (item, name, stamp, kind, attachment, abstract, problem, refs, citing)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (
                *name,
                document.stamp,
                document.kind,
                document.attachment,
                document.abstract,
                document.problem,
                json.dumps(document.references),
                json.dumps([astuple(sentence) for sentence in document.citing]),
            ),
        ).lastrowid
        rows = [
            (
                id,
                passage.page,
                json.dumps(passage.sentences),
                term_codes(terms(passage.text)).astype("<u4").tobytes(),
                excerpt_hash("passage", passage.text) if passage.is_embedded else None,
            )
            for passage in document.passages
        ]
        self._db.executemany("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?)", rows)
