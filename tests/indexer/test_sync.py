import locale
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from citecue.catalogue.catalogue import Catalogue
from citecue_core.errors import HomeError, LibraryError, ModelError
from citecue_core.home import Settings
from citecue_core.progress import Stage
from citecue_core.store.index import open_index
from citecue_indexer.stages.encoding import BATCH
from citecue_indexer.sync import sync
from tests.support.citing_library import CitingLibrary
from tests.support.fakes import FakeEncoder, Indexer, paper, write_library
from tests.support.zotero_fixture import ZoteroFolder


@pytest.fixture
def zotero(tmp_path):
    return ZoteroFolder(tmp_path / "Zotero")


@pytest.fixture
def indexer(tmp_path, zotero):
    return Indexer(tmp_path, zotero.path)


def stored(indexer):
    with open_index(indexer.home) as index:
        vectors = {key: index.embeddings.work_vectors([key]).texts[0].tolist() for key in index.embeddings.hashes()}
        tags = {key: own.read()[1] for key, own in index.embeddings.abstracts().items() if own.moves}
        return index.snapshot(), vectors, index.encoder, tags


def fill(zotero, count):
    with zotero.transaction():
        for number in range(count):
            zotero.add_item(f"Paper {number}", abstractNote="Words. " * (number % 7))


def test_one_new_item_is_all_that_is_embedded(zotero, indexer):
    fill(zotero, 200)
    assert indexer.sync().embedded == 200
    zotero.add_item("Naps")
    summary = indexer.sync()
    assert (summary.items, summary.added, indexer.encoder.titles) == (201, 1, ["Naps"])


def test_changes_show_though_no_version_moves(zotero, indexer):
    keys = {title: zotero.add_item(title) for title in ("Trashed", "Deleted", "Merged", "Retagged", "Edited")}
    indexer.sync()
    with zotero.running("WAL"):
        zotero.trash(keys["Trashed"])
        zotero.delete(keys["Deleted"])
        zotero.merge(keys["Retagged"], keys["Merged"])
        zotero.retag(keys["Retagged"], "new")
        zotero.attach(keys["Retagged"], "paper.pdf", b"%PDF")
        zotero.edit(keys["Edited"], abstractNote="Now with an abstract.")
        summary = indexer.sync()
    items = indexer.by_title()
    assert (summary.changed, summary.removed, set(items)) == (2, 3, {"Retagged", "Edited"})
    assert (items["Retagged"].tags, len(items["Retagged"].attachments)) == (("new",), 1)
    assert indexer.encoder.titles == ["Edited"]
    assert len(stored(indexer)[1]) == 2


def test_a_sync_with_no_change_leaves_the_edition(zotero, indexer):
    fill(zotero, 3)
    indexer.sync()
    edition = Catalogue.load(indexer.home).edition
    indexer.sync()
    assert Catalogue.load(indexer.home).edition == edition


def test_a_killed_run_resumes_and_ends_like_a_clean_one(tmp_path, zotero, indexer):
    def kill(progress):
        if progress.stage == Stage.EMBEDDING and progress.done:
            raise KeyboardInterrupt

    fill(zotero, 100)
    with pytest.raises(KeyboardInterrupt):
        indexer.sync(kill)
    half_way = Catalogue.load(indexer.home)
    assert (len(half_way.items), half_way.abstracts.embedded, half_way.embeddings) == (100, BATCH, None)
    assert indexer.sync().embedded == 100 - BATCH
    clean = Indexer(tmp_path / "clean", zotero.path)
    clean.sync()
    assert stored(indexer) == stored(clean)


def test_one_item_that_raises_stops_nothing(zotero, indexer, monkeypatch):
    def fussy(passages):
        if any(passage.title == "Paper 2" for passage in passages):
            raise ValueError("odd text")
        return FakeEncoder().documents(passages)

    fill(zotero, 5)
    monkeypatch.setattr(indexer.encoder, "documents", fussy)
    summary = indexer.sync()
    assert [(problem.kind, problem.where) for problem in summary.problems] == [("not embedded", "Paper 2")]
    assert summary.embedded == Catalogue.load(indexer.home).abstracts.embedded == 4


def test_a_record_with_no_text_is_counted_but_is_no_work(zotero, indexer):
    zotero.add_item("")
    summary = indexer.sync()
    assert (summary.items, [problem.kind for problem in summary.problems]) == (1, ["no title or abstract"])
    assert len(Catalogue.load(indexer.home).works) == 0


def test_vectors_of_two_encoders_are_never_mixed(zotero, indexer):
    def kill(progress):
        if progress.done:
            raise KeyboardInterrupt

    fill(zotero, 50)
    indexer.sync()
    old = stored(indexer)[1]
    with pytest.raises(KeyboardInterrupt):
        indexer.sync(kill, encoder="other")
    _, new, encoder, _ = stored(indexer)
    assert (encoder, len(new)) == ("other@1", BATCH)
    assert not any(np.allclose(new[key], old[key]) for key in new)


@pytest.mark.parametrize("content", [None, "", '[{"id": "a", "title": '])
def test_a_bad_library_leaves_index_and_settings(tmp_path, zotero, indexer, content):
    fill(zotero, 3)
    indexer.sync()
    before = stored(indexer), indexer.home.settings()
    if content is not None:
        (tmp_path / "bad.json").write_text(content, encoding="utf-8")
    with pytest.raises(LibraryError, match=r"bad\.json"):
        indexer.sync(library=str(tmp_path / "bad.json"))
    assert (stored(indexer), indexer.home.settings()) == before


def test_an_encoder_that_cannot_be_had_leaves_the_old_one(tmp_path, zotero, indexer):
    fill(zotero, 3)
    indexer.sync()
    before = stored(indexer), indexer.home.settings()
    with pytest.raises(ModelError, match="safetensors"):
        sync(indexer.home, Settings(encoder=str(tmp_path)), lambda _: None)
    assert (stored(indexer), indexer.home.settings()) == before


@pytest.mark.parametrize(
    ("title", "manuscript", "language", "expected"),
    [
        ("Naps and learning", None, "en_GB.UTF-8", "english"),
        ("Naps and learning", None, "English_United States.1252", "english"),
        ("中文文本分类研究", None, "C", "multilingual"),
        ("Naps and learning", "午睡有助于学习[@a]。", "C", "multilingual"),
        ("Naps and learning", None, "zh_CN.UTF-8", "multilingual"),
        ("Naps and learning", "Naps help us to learn [@a].", "de_DE.UTF-8", "english"),
    ],
)
def test_the_first_index_picks_the_encoder_and_keeps_it(tmp_path, monkeypatch, title, manuscript, language, expected):
    monkeypatch.setattr(locale, "setlocale", lambda _: language)
    (tmp_path / "papers").mkdir()
    if manuscript:
        (tmp_path / "papers" / "old.md").write_text(manuscript, encoding="utf-8")
    indexer = Indexer(tmp_path, write_library(tmp_path / "library.json", paper("a", title)))
    first = indexer.sync(manuscripts=str(tmp_path / "papers"), encoder=None)
    assert (first.encoder, bool(first.encoder_reason)) == (expected, True)
    write_library(indexer.library, paper("b", "Something else in English"))
    later = indexer.sync(encoder=None)
    assert (later.encoder, later.encoder_reason) == (expected, "")


def test_a_newer_index_is_named_and_a_damaged_one_rebuilt(zotero, indexer):
    indexer.sync()
    with closing(sqlite3.connect(indexer.home.index_database)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(HomeError, match="newer CiteCue"):
        indexer.sync()
    indexer.home.index_database.write_bytes(b"not a database" * 100)
    assert indexer.sync().problems[0].kind == "damaged index"


def test_a_made_up_citekey_outlives_edits_and_the_index(zotero, indexer):
    key = zotero.add_item("The Sleep of Bees", date="2019-00-00 2019")
    indexer.sync()
    citekey = indexer.by_title()["The Sleep of Bees"].citekey
    zotero.edit(key, title="Renamed")
    zotero.add_item("The Sleep of Bees", date="2019-00-00 2019")
    indexer.home.index_database.unlink()
    indexer.sync()
    assert {title: item.citekey for title, item in indexer.by_title().items()} == {
        "Renamed": citekey,
        "The Sleep of Bees": f"{citekey}-2",
    }


def test_a_resumed_sync_counts_on_from_where_the_last_one_stopped(zotero, indexer):
    def stop(progress):
        first.append(progress)
        if progress.done == 2 * BATCH:
            raise KeyboardInterrupt

    first, second = [], []
    fill(zotero, 100)
    with pytest.raises(KeyboardInterrupt):
        indexer.sync(stop)
    indexer.sync(second.append)
    resumed = next(progress for progress in second if progress.total)
    assert resumed.in_words() == first[-1].in_words() == "Step 2 of 7: Reading abstracts, 64 of 100"
    assert resumed.share == first[-1].share > 0


def test_the_steps_and_the_bar_only_go_forward_and_the_estimate_includes_unread_files(tmp_path):
    library, events = CitingLibrary(tmp_path), []
    fill(library.zotero, 2 * BATCH)
    for number in range(9):
        library.attach(library.zotero.add_item(f"Report {number}"), f"Reports of kind {number} are rarely read twice.")
    Indexer(tmp_path, library.zotero.path).sync(events.append)
    steps, shares = [event.step for event in events], [event.share for event in events]
    assert (steps, shares) == (sorted(steps), sorted(shares))
    assert {1, 2, 3, 4, 6, 7} <= set(steps)
    assert (shares[0], 0.8 < shares[-1] <= 1) == (0, True)
    assert next(event for event in events if event.stage == Stage.EMBEDDING and event.pace).seconds_left >= 4
