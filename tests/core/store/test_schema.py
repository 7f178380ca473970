import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from citecue_core.errors import DamagedIndexError, HomeError, Problem, ProblemKind
from citecue_core.home import Home
from citecue_core.library.items import Snapshot
from citecue_core.store.database import connect
from citecue_core.store.index import open_index
from citecue_core.store.schema import DRAFTS, INDEX, REVIEWS, USER
from tests.support.fakes import Indexer, paper, write_library

STORED_HOMES = Path(__file__).parents[2] / "system" / "stored_homes"


def layout(db):
    """Returns each table's columns in their order, and the text of each index."""
    columns = "SELECT owner.name, own.* FROM sqlite_master AS owner, pragma_table_info(owner.name) AS own"
    indexes = "SELECT name, sql FROM sqlite_master WHERE type = 'index'"
    return set(db.execute(columns)), set(db.execute(indexes))


def up_to(schema, version):
    return replace(schema, migrations={n: sql for n, sql in schema.migrations.items() if n <= version})


@pytest.mark.parametrize(
    ("archive", "name", "schema"),
    [
        ("index-4-user-2.zip", "index", up_to(INDEX, 4)),
        ("index-4-user-2.zip", "user", up_to(USER, 2)),
        ("index-4-user-2.zip", "index", INDEX),
        ("index-4-user-2.zip", "user", USER),
        ("index-5-user-3-drafts-1-reviews-1.zip", "index", INDEX),
        ("index-5-user-3-drafts-1-reviews-1.zip", "user", USER),
        ("index-5-user-3-drafts-1-reviews-1.zip", "drafts", DRAFTS),
        ("index-5-user-3-drafts-1-reviews-1.zip", "reviews", REVIEWS),
    ],
)
def test_a_new_database_is_laid_out_like_one_that_a_release_wrote(tmp_path, archive, name, schema):
    with zipfile.ZipFile(STORED_HOMES / archive) as stored:
        released = Path(stored.extract(f"home/{name}.sqlite", tmp_path))
    with connect(released, schema) as old, connect(tmp_path / "new.sqlite", schema) as new:
        assert layout(new) == layout(old)


@pytest.mark.parametrize(("name", "version"), [("index", 1), ("index", 3), ("user", 1)])
def test_a_database_from_before_the_first_release_is_named_and_left_as_it_is(tmp_path, name, version):
    indexer = Indexer(tmp_path, write_library(tmp_path / "library.json", paper("a", "Naps")))
    indexer.home.create()
    path = indexer.home.folder / f"{name}.sqlite"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            f"CREATE TABLE old (kept TEXT); INSERT INTO old VALUES ('all'); PRAGMA user_version = {version}"
        )
    before = path.read_bytes()
    with pytest.raises(
        HomeError, match=rf"{name}\.sqlite is from before CiteCue's first release.*Move it away"
    ) as raised:
        indexer.sync()
    assert not isinstance(raised.value, DamagedIndexError)
    assert (path.read_bytes(), indexer.home.damaged_index.exists()) == (before, False)

    path.rename(tmp_path / "moved.sqlite")
    assert indexer.sync().embedded == 1


def test_a_problem_is_stored_with_the_fields_of_the_released_formats(tmp_path):
    problem = Problem(ProblemKind.UNREADABLE_ENTRY, "refs.bib:2", "it has no key", item="file-1")
    with open_index(Home(tmp_path)) as index:
        index.replace_library(Snapshot([], problems=[problem]))
        assert index.snapshot().problems[0].kind is ProblemKind.UNREADABLE_ENTRY
    with closing(sqlite3.connect(Home(tmp_path).index_database)) as db:
        (stored,) = db.execute("SELECT value FROM meta WHERE name = 'problems'").fetchone()
    released = {"kind": "unreadable entry", "where": "refs.bib:2", "cause": "it has no key"}
    assert json.loads(stored) == [released | {"item": "file-1"}]


def test_a_kind_of_problem_that_only_another_release_knows_costs_no_index(tmp_path):
    indexer = Indexer(tmp_path, write_library(tmp_path / "library.json", paper("a", "Naps")))
    indexer.sync()
    stored = json.dumps([{"kind": "something new", "where": "refs.bib:2", "cause": "it is new"}])
    with closing(sqlite3.connect(indexer.home.index_database)) as db, db:
        db.execute("UPDATE meta SET value = ? WHERE name = 'problems'", (stored,))
    indexer.home.mark_suspect()
    summary = indexer.sync()
    assert (summary.problems, summary.embedded) == ([], 0)
