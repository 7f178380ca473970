"""Stores the items' files and notes: their passages, their reference lists and their citing sentences."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from citecue_core.library.citations import OUTSIDE, CitingDocument, CitingSentence
from citecue_core.library.items import TextKind
from citecue_core.models.heads import Scheme
from citecue_core.moves.labels import Tag
from citecue_core.moves.passages import BodyPassage, PassageText
from citecue_core.moves.position import SentencePosition
from citecue_core.store.citing import citing_json, stored_citing
from citecue_core.store.excerpts import excerpt_hash
from citecue_core.store.labels import stored_coresc, stored_moves, tags_json
from citecue_core.store.page_labels import PAGE_LABELS, stored_page_labels
from citecue_core.store.tables import IndexTables
from citecue_core.text.quotes import Quote
from citecue_core.text.term_codes import term_codes
from citecue_core.text.words import terms

# This selects a passage's moves and its CoreSC classes. Moves from the encoder's states win over the lexical ones.
_TAGS = """
    coalesce((SELECT tags FROM zones WHERE scheme = 'moves' AND zones.hash = passages.hash), moves),
    (SELECT tags FROM zones WHERE scheme = 'coresc' AND zones.hash = passages.hash)
"""


class FullTextName(NamedTuple):
    item: str
    name: str  # A file goes by its path, and a note by its hash.


@dataclass(frozen=True)
class FullText:
    """Holds a file or a note as it was read, which does not depend on the rest of the library."""

    stamp: str  # It changes when the file must be read again, and is empty for a note.
    kind: TextKind
    attachment: str = ""  # Zotero knows the file by this key.
    passages: Sequence[BodyPassage] = ()
    abstract: str = ""
    references: Sequence[str] = ()
    citing: Sequence[CitingSentence] = ()  # Their keys are positions in `references`.
    problem: str = ""  # It says why the file gave no text.
    written_abstract: Mapping[str, str] = field(default_factory=dict)  # It has the sentences that cleaning changed.
    front_matter: Mapping[int, str] = field(default_factory=dict)  # Each page's part is under its number.
    table_numbers: Sequence[str] = ()
    page_labels: Sequence[str] = ()


class StoredReferences(NamedTuple):
    id: int
    references: list[str]
    targets: list[str]  # For each reference it has an item's id, an outside work's key, or "".
    linked_to: str  # The targets were found in the library with this hash.


class PassageRun(NamedTuple):
    """Stands for one full text's passages, whose ids follow one another."""

    item: str
    first: int
    last: int
    source: str  # It tells runs apart, since an index that is built anew gives the same ids to other texts.


class PassageToTag(NamedTuple):
    sentences: tuple[str, ...]
    positions: tuple[SentencePosition, ...]  # A note has none, and is never tagged.


class FullTexts(IndexTables):
    def stamps(self) -> dict[FullTextName, str]:
        rows = self._db.execute("SELECT item, name, stamp FROM documents")
        return {FullTextName(item, name): stamp for item, name, stamp in rows}

    def notes_without_wording(self) -> set[FullTextName]:
        """Returns the notes that version 4 stored, with their cleaned text alone."""
        query = """
            SELECT item, name FROM documents
            WHERE stamp = '' AND EXISTS (SELECT 1 FROM passages WHERE document = documents.id AND wording IS NULL)
        """
        return {FullTextName(*row) for row in self._db.execute(query)}

    def update(self, read: Mapping[FullTextName, FullText], gone: Iterable[FullTextName] = ()) -> None:
        with self._changing():
            read = {name: text for name, text in read.items() if not self._update_in_place(name, text)}
            for name in (*read, *gone):
                query = "DELETE FROM documents WHERE item = ? AND name = ? RETURNING id"
                ids = list(self._db.execute(query, name))
                self._db.executemany("DELETE FROM passages WHERE document = ?", ids)
                self._db.executemany("DELETE FROM reference_lists WHERE document = ?", ids)
            for name, text in read.items():
                self._add(name, text)

    def follow_files(self, paths: Mapping[str, str]) -> None:
        """Gives each item's one file the path that it has now, so that a rename costs no reading."""
        with self._changing():
            query = "UPDATE OR IGNORE documents SET name = ?2 WHERE item = ?1 AND name != ?2"
            self._db.executemany(query, paths.items())

    def abstracts(self) -> dict[FullTextName, str]:
        rows = self._db.execute("SELECT item, name, abstract FROM documents WHERE abstract != ''")
        return {FullTextName(item, name): abstract for item, name, abstract in rows}

    def written_abstracts(self) -> dict[str, dict[str, str]]:
        """Returns, for each abstract found in a file, the exact wording of the sentences that cleaning changed."""
        query = "SELECT abstract, json_extract(written_abstract, '$.sentences') AS own FROM documents WHERE own != '{}'"
        return {abstract: json.loads(written) for abstract, written in self._db.execute(query)}

    def front_matter(self, item: str) -> list[list[PassageText]]:
        """Returns the title and the abstract as each of an item's files prints them, in one part for each page."""
        query = f"""
            SELECT name, attachment, json_extract(written_abstract, '$.pages') AS pages, {PAGE_LABELS} FROM documents
            WHERE item = ? AND pages != '[]' ORDER BY id
        """
        return [
            [
                PassageText(item, [text], page or None, TextKind.BODY, attachment, path=path, page_labels=labels)
                for page, text in json.loads(pages)
            ]
            for path, attachment, pages, stored in self._db.execute(query, (item,))
            for labels in [stored_page_labels(stored)]
        ]

    def table_numbers(self, item: str) -> list[str]:
        """Returns the numbers that an item's files print outside their sentences."""
        query = "SELECT coalesce(json_extract(written_abstract, '$.numbers'), '') FROM documents WHERE item = ?"
        return [number for (numbers,) in self._db.execute(query, (item,)) for number in numbers.split()]

    def count_files(self) -> int:
        """Returns how many files gave a text."""
        query = "SELECT count(*) FROM documents WHERE kind = ? AND problem = ''"
        return int(self._db.execute(query, (TextKind.BODY,)).fetchone()[0])

    def count_picked_passages(self) -> int:
        """Returns how many different passages are embedded or wait to be."""
        return int(self._db.execute("SELECT count(DISTINCT hash) FROM passages").fetchone()[0])

    def body_lengths(self) -> dict[str, int]:
        """Returns how many passages each item has from its files."""
        query = (
            "SELECT item, count(*) FROM documents JOIN passages ON document = documents.id WHERE kind = ? GROUP BY 1"
        )
        return dict(self._db.execute(query, (TextKind.BODY,)))

    def problems(self) -> list[tuple[str, str]]:
        """Returns the path of each file that gave no text, with the reason."""
        return list(self._db.execute("SELECT name, problem FROM documents WHERE problem != '' ORDER BY name"))

    @property
    def linked_items(self) -> dict[str, str]:
        """Returns a hash of each item, as it was when every reference list was last matched."""
        return dict(self._get("linked_items", {}))

    def set_linked_items(self, hashes: dict[str, str]) -> None:
        with self._db:
            self._set("linked_items", hashes)

    def has_references(self) -> bool:
        return bool(self._db.execute("SELECT 1 FROM documents WHERE refs != '[]'").fetchone())

    def unlinked(self, library: str) -> list[StoredReferences]:
        """Returns the reference lists that were not matched with the library that has this hash."""
        query = "SELECT id, refs, targets, linked_to FROM documents WHERE refs != '[]' AND linked_to != ?"
        return [
            StoredReferences(id, json.loads(references), json.loads(targets), linked_to)
            for id, references, targets, linked_to in self._db.execute(query, (library,))
        ]

    def link(self, targets: Mapping[int, list[str]], library: str) -> None:
        with self._changing():
            self._db.executemany(
                "UPDATE documents SET targets = ?, linked_to = ? WHERE id = ?",
                [(json.dumps(keys), library, id) for id, keys in targets.items()],
            )

    def citing(self) -> Iterator[CitingDocument]:
        query = f"""
            SELECT item, name, attachment, targets, citing, {PAGE_LABELS} FROM documents
            WHERE targets != '[]' ORDER BY id
        """
        for item, path, attachment, stored, citing, labels in self._db.execute(query):
            targets = json.loads(stored)
            # Most of what a paper cites is not in the library, and those sentences would only fill the memory.
            within = {str(n) for n, target in enumerate(targets) if target and not target.startswith(OUTSIDE)}
            sentences = [
                replace(sentence, keys=tuple(targets[int(key)] for key in sentence.keys))
                for sentence in (stored_citing(citing, within) if within else ())
            ]
            yield CitingDocument(path, sentences, item, targets, attachment, stored_page_labels(labels))

    def passage_runs(self) -> list[PassageRun]:
        query = """
            SELECT item, min(passages.id), max(passages.id), name || stamp
            FROM documents JOIN passages ON document = documents.id GROUP BY documents.id ORDER BY 2
        """
        return [PassageRun(*row) for row in self._db.execute(query)]

    def passage_terms(self, runs: Iterable[PassageRun]) -> list[tuple[bytes, str | None]]:
        """Returns each passage's term codes and, if it is to be embedded, its hash among the excerpts."""
        query = "SELECT terms, hash FROM passages WHERE id BETWEEN ? AND ? ORDER BY id"
        return [row for run in runs for row in self._db.execute(query, (run.first, run.last))]

    def passage_states(self, ids: Sequence[int]) -> list[tuple[str, ...]]:
        """Returns, for each text among these passages, its kind and then values that change with it or its labels."""
        query = """
            SELECT kind, item, name, stamp, attachment, min(passages.id), count(*), total(length(wording)),
                total(length(moves)), total(length(zones.tags))
            FROM passages JOIN documents ON document = documents.id
            LEFT JOIN zones ON scheme = ? AND zones.hash = passages.hash
            WHERE passages.id IN (SELECT value FROM json_each(?)) GROUP BY documents.id ORDER BY 6
        """
        return [tuple(map(str, row)) for row in self._db.execute(query, (Scheme.MOVES, json.dumps(ids)))]

    def passage_texts(self, ids: Iterable[int]) -> dict[int, PassageText]:
        """Returns these passages. An id is never used twice, so one from an older edition gives its text or none."""
        query = f"""
            SELECT passages.id, document, item, sentences, page, kind, name, attachment, wording, places, {_TAGS}
            FROM passages JOIN documents ON documents.id = document
            WHERE passages.id IN (SELECT value FROM json_each(?))
        """
        rows, found = self._db.execute(query, (json.dumps(list(ids)),)).fetchall(), {}
        known_cuts, page_labels = cache(self._known_cuts), cache(self._page_labels)
        for id, document, item, stored, page, kind, name, attachment, wording, places, moves, coresc in rows:
            texts, tags = json.loads(stored), (stored_moves(moves), stored_coresc(coresc))
            packed = json.loads(wording) if wording else [known_cuts(document).get(text, "") for text in texts]
            path = name if kind == TextKind.BODY else ""
            found[id] = PassageText(
                item, texts, page, TextKind(kind), attachment, *tags, packed, _positions(places), path
            )._replace(page_labels=page_labels(document))
        return found

    def passages_with_brackets(self) -> Iterator[tuple[str, str]]:
        """Yields the item and the text of each passage that has two capitals and a bracket, as a definition does."""
        query = """
            SELECT item, sentences FROM passages JOIN documents ON documents.id = document
            WHERE instr(sentences, '(') AND sentences GLOB '*[A-Z][A-Z]*'
        """
        for item, sentences in self._db.execute(query):
            yield item, " ".join(json.loads(sentences))

    def _page_labels(self, document: int) -> list[str]:
        query = f"SELECT {PAGE_LABELS} FROM documents WHERE id = ?"
        (stored,) = self._db.execute(query, (document,)).fetchone() or (None,)
        return stored_page_labels(stored)

    def _known_cuts(self, document: int) -> dict[str, str]:
        """Returns the citing sentences of a file whose wording is not stored yet, with a cut at each citation."""
        rows = self._db.execute("SELECT citing FROM documents WHERE id = ?", (document,))
        return {sentence.text: sentence.wording for (citing,) in rows for sentence in stored_citing(citing)}

    def passage_labels(self) -> Iterator[tuple[int, frozenset[str]]]:
        """Yields each passage's id with the moves and CoreSC classes that its sentences have."""
        for id, moves, coresc in self._db.execute(f"SELECT id, {_TAGS} FROM passages ORDER BY id"):
            made = (move for tag in stored_moves(moves) for move in (tag.move, tag.also) if move)
            yield id, frozenset((*made, *(tag.label for tag in stored_coresc(coresc))))

    def waiting_passages(self, schemes: Sequence[Scheme] = ()) -> dict[str, PassageToTag]:
        """Returns, by hash, the passages to be embedded that lack their vector or the labels of one of the schemes."""
        lacks_labels = " OR places IS NOT NULL AND hash NOT IN (SELECT hash FROM zones WHERE scheme = ?)"
        query = f"""
            SELECT hash, sentences, places FROM passages
            WHERE hash IS NOT NULL AND (hash NOT IN (SELECT hash FROM excerpts){lacks_labels * len(schemes)})
        """
        return {hash: _to_tag(*columns) for hash, *columns in self._db.execute(query, schemes)}

    def use_lexical_head(self, identity: str) -> None:
        """Records the head that gives moves from words alone. If it is a new one, the old moves are deleted."""
        if identity != self._get("wording_head", None):
            with self._changing():
                self._db.execute("UPDATE passages SET moves = NULL WHERE moves IS NOT NULL")
                self._set("wording_head", identity)

    def untagged_passages(self) -> list[int]:
        """Returns the ids of the passages that have no moves from the lexical head yet."""
        return [id for (id,) in self._db.execute("SELECT id FROM passages WHERE places IS NOT NULL AND moves IS NULL")]

    def passages_to_tag(self, ids: Sequence[int]) -> dict[int, PassageToTag]:
        query = "SELECT id, sentences, places FROM passages WHERE id IN (SELECT value FROM json_each(?))"
        return {id: _to_tag(*columns) for id, *columns in self._db.execute(query, (json.dumps(ids),))}

    def set_lexical_moves(self, moves: Mapping[int, Sequence[Tag]]) -> None:
        rows = [(tags_json(tags), id) for id, tags in moves.items()]
        with self._changing():
            self._db.executemany("UPDATE passages SET moves = ? WHERE id = ?", rows)

    def _update_in_place(self, name: FullTextName, text: FullText) -> bool:
        """Returns whether the cleaned text is as stored. If so, it updates the wording, and keeps tags and links."""
        query = """
            SELECT id FROM documents
            WHERE item = ? AND name = ? AND kind = ? AND attachment = ? AND abstract = ? AND problem = ? AND refs = ?
        """
        if not (found := self._db.execute(query, (*name, *_content_columns(text))).fetchone()):
            return False
        query = "SELECT id, page, sentences, hash, places FROM passages WHERE document = ? ORDER BY id"
        stored = self._db.execute(query, found).fetchall()
        if [row[1:] for row in stored] != [_passage_columns(passage, text.kind) for passage in text.passages]:
            return False
        query = "UPDATE documents SET stamp = ?, citing = ?, written_abstract = ? WHERE id = ?"
        self._db.execute(query, (*_wording_columns(text), *found))
        self._db.execute("DELETE FROM reference_lists WHERE document = ?", found)  # Its citations may have changed.
        rows = [(_wording(passage), row[0]) for passage, row in zip(text.passages, stored, strict=True)]
        self._db.executemany("UPDATE passages SET wording = ? WHERE id = ?", rows)
        return True

    def _add(self, name: FullTextName, text: FullText) -> None:
        id = self._db.execute(
            """INSERT INTO documents
               (item, name, kind, attachment, abstract, problem, refs, stamp, citing, written_abstract)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (*name, *_content_columns(text), *_wording_columns(text)),
        ).lastrowid
        self._db.executemany(
            """INSERT INTO passages (document, page, sentences, hash, places, terms, wording)
               VALUES (?, ?, ?, ?, ?, ?, ?)""",
            [
                (
                    id,
                    *_passage_columns(passage, text.kind),
                    term_codes(terms(passage.text)).tobytes(),
                    _wording(passage),
                )
                for passage in text.passages
            ],
        )


def _content_columns(text: FullText) -> tuple[str, ...]:
    return text.kind, text.attachment, text.abstract, text.problem, json.dumps(text.references)


def _wording_columns(text: FullText) -> tuple[str, ...]:
    # The column `written_abstract` has all that the file prints outside its passages.
    pages, numbers = list(text.front_matter.items()), " ".join(text.table_numbers)
    printed = {"sentences": text.written_abstract, "pages": pages, "numbers": numbers, "labels": text.page_labels}
    return text.stamp, citing_json(text.citing), json.dumps(printed)


def _passage_columns(passage: BodyPassage, kind: TextKind) -> tuple[int | None, str, str | None, str | None]:
    """Returns the passage's page, sentences, hash and sentence positions."""
    positions = json.dumps(passage.positions) if kind == TextKind.BODY else None
    # The positions are in the hash because the moves, which are stored under it, depend on them.
    hash = excerpt_hash("passage", passage.text + (positions or "")) if passage.is_embedded else None
    return passage.page, json.dumps(passage.sentences), hash, positions


def _wording(passage: BodyPassage) -> str:
    both = zip(passage.written or passage.sentences, passage.sentences, strict=True)
    return json.dumps([Quote(written).packed(cleaned) for written, cleaned in both])


def _to_tag(sentences: str, positions: str | None) -> PassageToTag:
    return PassageToTag(tuple(json.loads(sentences)), _positions(positions))


def _positions(stored: str | None) -> tuple[SentencePosition, ...]:
    return tuple(SentencePosition(*own) for own in json.loads(stored or "[]"))
