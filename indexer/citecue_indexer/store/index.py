"""`index.sqlite`: the library as last read, and what was computed from it. Only the indexer writes it."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, astuple, dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from safetensors import numpy as safetensors

from citecue_indexer.arrays import Floats
from citecue_indexer.citations import CitingDocument, CitingSentence
from citecue_indexer.home import Home
from citecue_indexer.models.graph_model import GraphModel
from citecue_indexer.moves import Move, Tag
from citecue_indexer.records import Attachment, Collection, Item, Problem, Snapshot
from citecue_indexer.store.database import connect
from citecue_indexer.store.documents import Documents
from citecue_indexer.store.excerpts import Excerpts
from citecue_indexer.store.filing import Filing
from citecue_indexer.store.tables import Tables
from citecue_indexer.store.zones import Zones, stored_moves
from citecue_indexer.text.abstracts import AbstractSentence

MIGRATIONS = [
    """
    CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE items (id TEXT PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE embeddings (text_hash TEXT PRIMARY KEY, sentences TEXT NOT NULL, arrays BLOB NOT NULL);
    CREATE TABLE tags (text_hash TEXT PRIMARY KEY, tags TEXT NOT NULL);
    CREATE TABLE manuscripts (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, citing TEXT NOT NULL)
    """,
    # The matcher needs each abstract read again, and citing sentences need their citations' places.
    """
    DELETE FROM embeddings;
    DELETE FROM manuscripts;
    CREATE TABLE documents (
        id INTEGER PRIMARY KEY, item TEXT NOT NULL, name TEXT NOT NULL, stamp TEXT NOT NULL, kind TEXT NOT NULL,
        attachment TEXT NOT NULL, abstract TEXT NOT NULL, problem TEXT NOT NULL, linked_to TEXT NOT NULL DEFAULT '',
        targets TEXT NOT NULL DEFAULT '[]', refs TEXT NOT NULL, citing TEXT NOT NULL, UNIQUE (item, name)
    );
    CREATE TABLE passages (
        id INTEGER PRIMARY KEY AUTOINCREMENT, document INTEGER NOT NULL, page INTEGER, sentences TEXT NOT NULL,
        terms BLOB NOT NULL, hash TEXT
    );
    CREATE INDEX passages_of_document ON passages (document);
    CREATE TABLE excerpts (hash TEXT PRIMARY KEY, vector BLOB NOT NULL);
    CREATE TABLE models (name TEXT PRIMARY KEY, arrays BLOB NOT NULL)
    """,
    # Files are read again, for their sentences' places. Their old passages serve until then.
    """
    UPDATE documents SET stamp = '';
    ALTER TABLE passages ADD COLUMN places TEXT;
    ALTER TABLE passages ADD COLUMN moves TEXT;
    CREATE INDEX untagged_passages ON passages (id) WHERE places IS NOT NULL AND moves IS NULL;
    CREATE TABLE zones (hash TEXT, scheme TEXT, tags TEXT NOT NULL, PRIMARY KEY (scheme, hash));
    CREATE TABLE filing (library TEXT PRIMARY KEY, basis TEXT NOT NULL, arrays BLOB NOT NULL);
    CREATE TABLE proposals (item TEXT PRIMARY KEY, text_hash TEXT NOT NULL, proposals TEXT NOT NULL)
    """,
]


@dataclass(frozen=True)
class Embedding:
    """What the encoder made of one title and abstract."""

    sentences: tuple[AbstractSentence, ...]
    vector: Floats
    title_vector: Floats
    sentence_vectors: Floats
    matcher_vector: Floats  # empty for an encoder that has no matcher


def work_vectors(embeddings: Sequence[Embedding | None]) -> Floats:
    """A work that is not embedded yet stands at the centre: neither near nor far."""
    centre = np.mean([embedding.vector for embedding in embeddings if embedding], axis=0)
    return np.array([embedding.vector if embedding else centre for embedding in embeddings])


class Tagging(NamedTuple):
    """The identities of the models behind every stored move."""

    encoder: str
    tagger: str


class Changes(NamedTuple):
    added: int
    changed: int
    removed: int


class Index(Tables):
    def __init__(self, db: sqlite3.Connection) -> None:
        super().__init__(db)
        self.documents = Documents(db)
        self.excerpts = Excerpts(db)
        self.filing = Filing(db)
        self.zones = Zones(db)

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
                for table in ("embeddings", "tags", "excerpts", "models", "zones", "filing", "proposals"):
                    self._db.execute(f"DELETE FROM {table}")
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

    def item_vectors(self, hashes: Sequence[str]) -> Floats:
        """Of embedded texts, without reading the rest."""
        query = "SELECT text_hash, arrays FROM embeddings WHERE text_hash IN (SELECT value FROM json_each(?))"
        rows = self._db.execute(query, (json.dumps(hashes),))
        vectors = {text_hash: safetensors.load(arrays)["vector"] for text_hash, arrays in rows}
        return np.array([vectors[text_hash] for text_hash in hashes], np.float32)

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
        return {hash: stored_moves(tags) for hash, tags in self._db.execute("SELECT text_hash, tags FROM tags")}

    def manuscript_stamps(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT path, stamp FROM manuscripts"))

    def citing_documents(self) -> list[CitingDocument]:
        """The items' files, then the manuscripts."""
        manuscripts = [
            CitingDocument(
                path, [CitingSentence(text, at, tuple(keys), *place) for text, at, keys, *place in json.loads(citing)]
            )
            for path, citing in self._db.execute("SELECT path, citing FROM manuscripts ORDER BY path")
        ]
        return [*self.documents.citing(), *manuscripts]

    def update_manuscripts(self, read: Mapping[str, tuple[str, list[CitingSentence]]], gone: Iterable[str]) -> None:
        rows = [(path, stamp, json.dumps(list(map(astuple, citing)))) for path, (stamp, citing) in read.items()]
        with self._changing():
            self._db.executemany("INSERT OR REPLACE INTO manuscripts VALUES (?, ?, ?)", rows)
            self._db.executemany("DELETE FROM manuscripts WHERE path = ?", zip(gone))

    def graph_model(self) -> GraphModel | None:
        row = self._db.execute("SELECT arrays FROM models WHERE name = 'graph'").fetchone()
        return GraphModel(**safetensors.load(row[0])) if row else None

    def set_graph_model(self, model: GraphModel | None) -> None:
        with self._changing():
            self._db.execute("DELETE FROM models WHERE name = 'graph'")
            if model:
                self._db.execute("INSERT INTO models VALUES ('graph', ?)", (safetensors.save(vars(model)),))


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
