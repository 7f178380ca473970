import random
import sqlite3
from contextlib import closing

import pytest

from citecue.catalogue.catalogue import Catalogue
from citecue.server.loader import Loader
from citecue_core.errors import DamagedIndexError, HomeError, ModelError
from citecue_core.models import exported
from citecue_core.store.index import Index
from citecue_core.store.repair import check_index
from tests.support.busy_library import contents


def overwrite_table(table):
    def damage(path):
        with closing(sqlite3.connect(path)) as db:
            query = "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = ?"
            page, size = db.execute(query, [table]).fetchone()
        with path.open("r+b") as file:
            file.seek((page - 1) * size)
            file.write(random.Random(0).randbytes(size))

    return damage


def execute(statement):
    def damage(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return damage


MET_BY_A_SYNC = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:50_000]),
    "page of items": overwrite_table("items"),
    "missing table": execute("DROP TABLE excerpts"),
    "citing row": execute("UPDATE manuscripts SET citing = '[[1'"),
    "not UTF-8": execute("UPDATE documents SET stamp = CAST(x'ff' AS TEXT)"),
    "named value": execute("UPDATE meta SET value = '{' WHERE name = 'linked_items'"),
    "model": execute("UPDATE models SET arrays = x'00'"),
}
MET_BY_READERS = {
    "vector": execute("UPDATE embeddings SET vector = x'000000' WHERE rowid = 5"),
    "moves": execute("UPDATE tags SET tags = '[[\"mxthod\", 1]]'"),
    "passage": execute("UPDATE passages SET sentences = '['"),
}


def kinds(problems):
    return [problem.kind for problem in problems]


@pytest.mark.parametrize("damage", MET_BY_A_SYNC.values(), ids=MET_BY_A_SYNC)
def test_a_damaged_index_is_set_aside_and_rebuilt_with_corrections_and_citekeys(library, damage):
    library.sync(library.home())
    # Were its citekey made up afresh, it would be another.
    library.zotero.edit(library.items[20], title="Renamed")
    home = library.indexed_and_corrected()
    before, warnings = contents(home), []
    damage(home.index_database)
    damaged = home.index_database.read_bytes()
    assert kinds(library.sync(home, warn=warnings.append).problems) == kinds(warnings) == ["damaged index"]
    assert home.damaged_index.read_bytes() == damaged
    after = contents(home)
    for table in ("items", "embeddings", "details", "excerpts", "passages", "holders", "move_corrections", "settings"):
        assert after[table] == before[table]
    assert not home.suspect.exists()


@pytest.mark.parametrize("damage", MET_BY_READERS.values(), ids=MET_BY_READERS)
def test_damage_that_the_doctor_finds_is_mended_by_the_next_sync(library, damage):
    home = library.indexed_and_corrected()
    before = contents(home)
    damage(home.index_database)
    with pytest.raises(DamagedIndexError, match="builds another"):
        check_index(home)
    assert kinds(library.sync(home).problems) == ["damaged index"]
    assert contents(home) == before


def test_a_server_starts_on_a_row_that_it_cannot_load(library):
    home, warnings = library.indexed_and_corrected(), []
    MET_BY_READERS["vector"](home.index_database)
    assert Loader(home, None, print, warnings.append).engine.catalogue.items == {}
    assert kinds(warnings) == ["damaged index"]


def test_only_a_suspect_index_is_checked_and_a_sound_one_is_kept(library, monkeypatch):
    checks = []
    monkeypatch.setattr(Index, "check", lambda index: checks.append(index))
    home = library.indexed_and_corrected()
    library.sync(home)
    edition = Loader(home, None, print, print).engine.catalogue.edition
    assert checks == []
    home.mark_suspect()
    assert library.sync(home).problems == []
    assert (len(checks), home.suspect.exists(), Catalogue.load(home).edition) == (1, False, edition)


def test_a_fault_in_the_code_costs_no_index(library):
    home = library.indexed_and_corrected()
    before = contents(home)
    with pytest.raises(ZeroDivisionError):
        library.sync(home, lambda _: 1 / 0)
    assert (contents(home), home.damaged_index.exists()) == (before, False)


def test_damaged_corrections_are_named_and_never_replaced(library):
    home = library.indexed_and_corrected()
    home.user_database.write_bytes(b"damaged" * 200)
    with pytest.raises(HomeError, match=r"user\.sqlite is damaged.*backup"):
        library.sync(home)
    assert (home.user_database.read_bytes(), home.damaged_index.exists()) == (b"damaged" * 200, False)


def test_an_export_that_cannot_be_loaded_is_given_up_by_the_next_sync(library):
    home, encoder = library.indexed_and_corrected(), library.encoder
    exported.export(home, encoder.info, encoder._tokenizer, lambda path: path.write_bytes(b"damaged"))
    with pytest.raises(ModelError, match="prepares it again"):
        exported.load_exported(home, encoder.info.identity)
    summary = library.sync(home)
    assert (kinds(summary.problems), summary.embedded) == (["damaged encoder"], 0)
    assert not exported.is_exported(home, encoder.info.identity)
