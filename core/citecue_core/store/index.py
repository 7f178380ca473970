"""Opens `index.sqlite`, which holds the library as last read and all that was computed from it.

Only the indexer writes it, and a sync can build it again from nothing.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from operator import attrgetter
from typing import NamedTuple

from safetensors import numpy as safetensors

from citecue_core.errors import DamagedIndexError, Problem, ProblemKind
from citecue_core.home import Home
from citecue_core.library.citations import CitingDocument
from citecue_core.library.items import Collection, Item, Snapshot
from citecue_core.models.graph import GraphModel
from citecue_core.progress import Job
from citecue_core.store.citing import Manuscripts
from citecue_core.store.database import check_database, connect
from citecue_core.store.embeddings import Embeddings
from citecue_core.store.excerpts import Excerpts
from citecue_core.store.filing import Filing
from citecue_core.store.full_texts import FullTexts
from citecue_core.store.guesses import Guesses
from citecue_core.store.items import StoredItem, as_row, coded_terms, from_rows
from citecue_core.store.labels import Labels
from citecue_core.store.references import References
from citecue_core.store.schema import INDEX
from citecue_core.store.tables import IndexTables

_TABLES_OF_THE_ENCODER = ("embeddings", "details", "tags", "excerpts", "models", "zones", "filing", "proposals")


class TaggingModels(NamedTuple):
    """Holds the identities of the two models that gave the abstracts their moves."""

    encoder: str
    tagger: str


class JudgeFailure(NamedTuple):
    """Says when and why the judge last could not be prepared."""

    time: float
    cause: str


class Changes(NamedTuple):
    added: int
    changed: int
    removed: int


class Index(IndexTables):
    """Reads and writes the items and the identities of the models. Its attributes do so for the other tables."""

    def __init__(self, db: sqlite3.Connection) -> None:
        super().__init__(db)
        self.embeddings = Embeddings(db)
        self.full_texts = FullTexts(db)
        self.references = References(db)
        self.manuscripts = Manuscripts(db)
        self.excerpts = Excerpts(db)
        self.labels = Labels(db)
        self.filing = Filing(db)
        self.guesses = Guesses(db)

    @contextmanager
    def at_one_moment(self) -> Iterator[None]:
        """Lets the reads in the block see one state of the index, whatever the indexer commits meanwhile."""
        with self._db:
            self._db.execute("BEGIN")
            yield

    def check(self) -> None:
        """Reads every page, and raises if one is damaged."""
        check_database(self._db, INDEX)
        for (value,) in self._db.execute("SELECT value FROM meta"):
            json.loads(value)

    @property
    def edition(self) -> str:
        """Returns a value that changes with every write that can change an answer."""
        return str(self._get("edition", ""))

    def snapshot(self) -> Snapshot:
        """Returns the library as it was last read, without its notes."""
        return Snapshot(
            items=sorted(self._items(), key=attrgetter("id")),
            collections=[Collection(**collection) for collection in self._get("collections", [])],
            libraries=self._get("libraries", {}),
            problems=self._problems(),
        )

    def item_terms(self, ids: Sequence[str], edited: Iterable[Item] = ()) -> tuple[bytes, bytes]:
        """Returns the joined term codes of these items' titles, and those of their titles with their abstracts.

        The `edited` items count instead of the stored ones.
        """
        stored = {id: both for id, *both in self._db.execute("SELECT id, title_terms, terms FROM items")}
        stored |= {item.id: coded_terms(item) for item in edited}
        return b"".join(stored[id][0] for id in ids), b"".join(stored[id][1] for id in ids)

    def replace_library(self, snapshot: Snapshot) -> Changes:
        """Stores the snapshot in place of the last one, writing only the items that differ."""
        old = {item.id: item for item in self._items()}
        new = {item.id: item for item in snapshot.items}
        written = []
        for id, item in new.items():
            if id in old and old[id] == item:
                old[id].copy_derived_to(item)
            else:
                written.append(as_row(item))
        removed = old.keys() - new.keys()
        with self._changing():
            self._db.executemany("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?, ?)", written)
            self._db.executemany("DELETE FROM items WHERE id = ?", zip(removed))
            self._set("collections", [asdict(collection) for collection in snapshot.collections])
            self._set("libraries", snapshot.libraries)
            self._set("problems", [asdict(problem) for problem in snapshot.problems])
        added = len(new.keys() - old.keys())
        return Changes(added, len(written) - added, len(removed))

    def citing_documents(self) -> list[CitingDocument]:
        """Returns the items' files that have a reference list, and then the manuscripts."""
        return [*self.full_texts.citing(), *self.manuscripts.citing()]

    @property
    def encoder(self) -> str | None:
        """Returns the identity of the encoder that made every stored vector."""
        return self._get("encoder", None) or None

    def use_encoder(self, identity: str) -> None:
        """Records the encoder. If it has changed, all that came from the old one is deleted."""
        if identity != self.encoder:
            with self._changing():
                for table in _TABLES_OF_THE_ENCODER:
                    self._db.execute(f"DELETE FROM {table}")
                self._set("encoder", identity)
                self._set("tagging", None)

    @property
    def tagging(self) -> TaggingModels | None:
        stored = self._get("tagging", None)
        return TaggingModels(*stored) if stored else None

    def use_tagging(self, tagging: TaggingModels) -> None:
        """Records the models that tag abstracts. If they have changed, the old moves serve until new ones come."""
        if tagging != self.tagging:
            with self._changing():
                self._db.execute("INSERT OR REPLACE INTO zones SELECT text_hash, 'outdated', tags FROM tags")
                self._db.execute("DELETE FROM tags")
                self._set("tagging", tagging)

    @property
    def judge_failure(self) -> JudgeFailure | None:
        stored = self._get("judge_failure", None)
        return JudgeFailure(*stored) if stored else None

    def record_judge(self, is_ready: bool, failure: JudgeFailure | None) -> None:
        """Gives the index a new edition when the judge comes or goes, since that changes answers."""
        if is_ready != self._get("has_judge", False):
            with self._changing():
                self._set("has_judge", is_ready)
        if failure != self.judge_failure:
            with self._db:
                self._set("judge_failure", failure)

    @property
    def devices(self) -> dict[Job, str]:
        """Returns the type of device, such as "cuda", on which each job last ran."""
        stored = self._get("devices", {})
        return {job: stored[job] for job in Job if job in stored}

    def update_devices(self, devices: Mapping[Job, str]) -> None:
        with self._db:
            self._set("devices", self.devices | dict(devices))

    def graph_model(self) -> GraphModel | None:
        row = self._db.execute("SELECT arrays FROM models WHERE name = 'graph'").fetchone()
        return GraphModel(**safetensors.load(row[0])) if row else None

    def set_graph_model(self, model: GraphModel | None) -> None:
        with self._changing():
            self._db.execute("DELETE FROM models WHERE name = 'graph'")
            if model:
                self._db.execute("INSERT INTO models VALUES ('graph', ?)", (safetensors.save(vars(model)),))

    def _problems(self) -> list[Problem]:
        """Returns the stored problems. One of a kind that only another release knows is left out, and is no damage."""
        kinds = {kind.value: kind for kind in ProblemKind}
        stored = self._get("problems", [])
        return [
            Problem(kinds[one["kind"]], one["where"], one["cause"], one.get("item", ""))
            for one in stored
            if one["kind"] in kinds
        ]

    def _items(self) -> list[StoredItem]:
        return from_rows(self._db.execute("SELECT card, csl FROM items").fetchall())


@contextmanager
def open_index(home: Home) -> Iterator[Index]:
    """Opens the index. If damage is met within the block, the home is marked for the next sync to check."""
    try:
        with connect(home.index_database, INDEX) as db:
            yield Index(db)
    except DamagedIndexError:
        home.mark_suspect()
        raise
