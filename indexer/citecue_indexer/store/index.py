"""`index.sqlite`: the library as last read, and what was computed from it. Only the indexer writes it."""

import json
import sqlite3
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from safetensors import numpy as safetensors

from citecue_indexer.arrays import Floats
from citecue_indexer.home import Home
from citecue_indexer.moves import Move, Tag
from citecue_indexer.records import Attachment, Collection, Item, Problem, Snapshot
from citecue_indexer.store.database import connect
from citecue_indexer.text.abstracts import AbstractSentence

MIGRATIONS = [
    """
    CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE items (id TEXT PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE embeddings (text_hash TEXT PRIMARY KEY, sentences TEXT NOT NULL, arrays BLOB NOT NULL);
    CREATE TABLE tags (text_hash TEXT PRIMARY KEY, tags TEXT NOT NULL);
    CREATE TABLE manuscripts (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, citing TEXT NOT NULL)
    """
]


@dataclass(frozen=True)
class Embedding:
    """What the encoder made of one title and abstract."""

    sentences: tuple[AbstractSentence, ...]
    vector: Floats
    title_vector: Floats
    sentence_vectors: Floats


@dataclass(frozen=True)
class CitingSentence:
    """A sentence of an earlier manuscript, and the keys that it cites."""

    text: str
    keys: tuple[str, ...]
    paragraph: int


class Tagging(NamedTuple):
    """The identities of the models behind every stored move."""

    encoder: str
    tagger: str


class Changes(NamedTuple):
    added: int
    changed: int
    removed: int


class Index:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    @contextmanager
    def at_one_moment(self) -> Iterator[None]:
        """Reads inside see one state of the index, whatever the indexer commits meanwhile."""
        with self._db:
            self._db.execute("BEGIN")
            yield

    @property
    def edition(self) -> str:
        """Changes with every write that can change an answer."""
        return str(self._get("edition", ""))

    @property
    def encoder(self) -> str | None:
        """The identity of the encoder behind every stored vector."""
        return self._get("encoder", None) or None

    def snapshot(self) -> Snapshot:
        return Snapshot(
            items=[_item(json.loads(record)) for (record,) in self._db.execute("SELECT record FROM items ORDER BY id")],
            collections=[Collection(**collection) for collection in self._get("collections", [])],
            libraries=self._get("libraries", {}),
            problems=[Problem(**problem) for problem in self._get("problems", [])],
        )

    def replace_library(self, snapshot: Snapshot) -> Changes:
        old = dict(self._db.execute("SELECT id, record FROM items"))
        new = {item.id: json.dumps(asdict(item), sort_keys=True) for item in snapshot.items}
        written = [(id, record) for id, record in new.items() if old.get(id) != record]
        removed = old.keys() - new.keys()
        with self._changing():
            self._db.executemany("INSERT OR REPLACE INTO items VALUES (?, ?)", written)
            self._db.executemany("DELETE FROM items WHERE id = ?", zip(removed))
            self._set("collections", [asdict(collection) for collection in snapshot.collections])
            self._set("libraries", snapshot.libraries)
            self._set("problems", [asdict(problem) for problem in snapshot.problems])
        added = len(new.keys() - old.keys())
        return Changes(added, len(written) - added, len(removed))

    def use_encoder(self, identity: str) -> None:
        if identity != self.encoder:
            with self._changing():
                self._db.execute("DELETE FROM embeddings")
                self._db.execute("DELETE FROM tags")
                self._set("encoder", identity)
                self._set("tagging", None)

    @property
    def tagging(self) -> Tagging | None:
        stored = self._get("tagging", None)
        return Tagging(*stored) if stored else None

    def use_tagging(self, tagging: Tagging) -> None:
        if tagging != self.tagging:
            with self._changing():
                self._db.execute("DELETE FROM tags")
                self._set("tagging", tagging)

    def embedded_hashes(self) -> set[str]:
        return {text_hash for (text_hash,) in self._db.execute("SELECT text_hash FROM embeddings")}

    def embeddings(self) -> dict[str, Embedding]:
        return {
            text_hash: Embedding(
                _sentences(sentences),
                **{name: array.astype(np.float32) for name, array in safetensors.load(arrays).items()},
            )
            for text_hash, sentences, arrays in self._db.execute("SELECT text_hash, sentences, arrays FROM embeddings")
        }

    def add_embeddings(self, by_hash: Mapping[str, Embedding], tags: Mapping[str, tuple[Tag, ...]]) -> None:
        rows = [
            (text_hash, json.dumps([(s.text, s.heading, sorted(s.allowed)) for s in e.sentences]), _half_precision(e))
            for text_hash, e in by_hash.items()
        ]
        with self._changing():
            self._db.executemany("INSERT OR REPLACE INTO embeddings VALUES (?, ?, ?)", rows)
            self._db.executemany(
                "INSERT OR REPLACE INTO tags VALUES (?, ?)", zip(tags, map(json.dumps, tags.values()), strict=True)
            )

    def remove_embeddings(self, hashes: set[str]) -> None:
        with self._db:
            self._db.executemany("DELETE FROM embeddings WHERE text_hash = ?", zip(hashes))
            self._db.executemany("DELETE FROM tags WHERE text_hash = ?", zip(hashes))

    def untagged(self) -> dict[str, tuple[AbstractSentence, ...]]:
        """The sentences of each embedded abstract that has no moves yet."""
        query = """
            SELECT text_hash, sentences FROM embeddings
            WHERE sentences != '[]' AND text_hash NOT IN (SELECT text_hash FROM tags)
        """
        return {text_hash: _sentences(sentences) for text_hash, sentences in self._db.execute(query)}

    def tags(self) -> dict[str, tuple[Tag, ...]]:
        return {
            text_hash: tuple(Tag(Move(move), confidence) for move, confidence in json.loads(tags))
            for text_hash, tags in self._db.execute("SELECT text_hash, tags FROM tags")
        }

    def manuscript_stamps(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT path, stamp FROM manuscripts"))

    def manuscripts(self) -> dict[str, list[CitingSentence]]:
        return {
            path: [CitingSentence(text, tuple(keys), paragraph) for text, keys, paragraph in json.loads(citing)]
            for path, citing in self._db.execute("SELECT path, citing FROM manuscripts ORDER BY path")
        }

    def update_manuscripts(self, read: Mapping[str, tuple[str, list[CitingSentence]]], gone: Iterable[str]) -> None:
        rows = [
            (path, stamp, json.dumps([(s.text, s.keys, s.paragraph) for s in citing]))
            for path, (stamp, citing) in read.items()
        ]
        with self._changing():
            self._db.executemany("INSERT OR REPLACE INTO manuscripts VALUES (?, ?, ?)", rows)
            self._db.executemany("DELETE FROM manuscripts WHERE path = ?", zip(gone))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        before = self._db.total_changes
        with self._db:
            yield
            if self._db.total_changes != before:
                self._set("edition", uuid.uuid4().hex)

    def _get(self, name: str, default: Any) -> Any:
        row = self._db.execute("SELECT value FROM meta WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else default

    def _set(self, name: str, value: Any) -> None:
        if self._get(name, None) != value:
            self._db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, json.dumps(value)))


@contextmanager
def open_index(home: Home) -> Iterator[Index]:
    advice = "Delete it and run `citecue index`; nothing of yours is in it."
    with connect(home.index_database, MIGRATIONS, advice) as db:
        yield Index(db)


def _item(record: dict[str, Any]) -> Item:
    record |= {name: tuple(record[name]) for name in ("collections", "tags", "related")}
    record["attachments"] = tuple(Attachment(**attachment) for attachment in record["attachments"])
    return Item(**record)


def _sentences(stored: str) -> tuple[AbstractSentence, ...]:
    return tuple(
        AbstractSentence(text, heading, frozenset(map(Move, allowed))) for text, heading, allowed in json.loads(stored)
    )


def _half_precision(embedding: Embedding) -> bytes:
    values = {field.name: getattr(embedding, field.name) for field in fields(embedding)}
    return safetensors.save({name: v.astype(np.float16) for name, v in values.items() if isinstance(v, np.ndarray)})
