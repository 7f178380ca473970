"""Builds a small library that gives every stage of a sync some work, and compares its indexes."""

import multiprocessing
import sqlite3
from contextlib import closing

import pytest

from citecue_core.home import Home, Settings
from citecue_core.moves.corrections import Correction
from citecue_core.moves.labels import Move
from citecue_core.store.index import open_index
from citecue_core.store.user import open_user_data
from citecue_indexer.sync import sync
from tests.support.citing_library import FIRST_PAGE, SECOND_PAGE, CitingLibrary
from tests.support.fakes import FakeModels

TOPICS = ("glacier melt", "bird song", "soil fungi")
CORRECTED = "We measured glacier melt at site 0."

needs_fork = pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")


class BusyLibrary(CitingLibrary):
    def __init__(self, folder):
        super().__init__(folder)
        self.folder, zotero = folder, self.zotero
        self.models = FakeModels()
        self.models.body_move = "result"
        self.encoder = self.models.encoder("fake")
        self.shelves = [zotero.add_collection(topic) for topic in TOPICS]
        with zotero.transaction():
            self.items = [self.add(number) for number in range(36)]
            for item in self.items[1:]:
                zotero.relate(self.items[0], item)
            for number, item in enumerate(self.items[:5]):
                text = f"{FIRST_PAGE}\n{SECOND_PAGE}".replace("nine", str(number))
                zotero.attach(item, "paper.txt", text.encode(), "text/plain")
            zotero.add_note(self.kelp, "<p>Otters eat the urchins that graze on kelp.</p>")
            zotero.annotate(self.pdf, "The adults stayed in place.", "Compare with the cod.")
        self.manuscripts = folder / "manuscripts"
        self.manuscripts.mkdir()
        self.write("old.md", "Estuaries mix twice a day [@tides]. Forests of algae come back [@kelp; @review].")

    def add(self, number):
        topic = TOPICS[number % 3]
        return self.zotero.add_item(
            f"On {topic}, part {number}",
            authors=[f"Author{number}, A."],
            abstractNote=f"We measured {topic} at site {number}. It grew.",
            collections=[self.shelves[number % 3]] if number < 30 else [],
        )

    def write(self, name, text):
        (self.manuscripts / name).write_text(text, encoding="utf-8")

    def change(self):
        """Changes the library in each way that a sync must follow."""
        zotero = self.zotero
        with zotero.transaction():
            zotero.delete(self.items[1])
            zotero.edit(self.items[2], abstractNote="Nothing was as we had thought.")
            zotero.edit(self.tides, title="Another title altogether")
            for item in self.items[6:12]:
                zotero.file_in(item, self.shelves[0])
                zotero.relate(item, self.kelp)
            zotero.attach(self.add(40), "paper.txt", FIRST_PAGE.encode(), "text/plain")
            zotero.add_note(self.review, "<p>Read the second half again.</p>")
        self.write("new.md", "Coasts are changing fast [@review].")

    def home(self, name="home"):
        return Home(self.folder / name)

    def sync(self, home, report=lambda _: None, leave_out=None, **options):
        chosen = Settings(str(self.zotero.path), str(self.manuscripts), "fake", leave_out=leave_out)
        return sync(home, chosen, report, self.models, **options)

    def indexed_and_corrected(self):
        self.sync(home := self.home())
        with open_index(home) as index, open_user_data(home) as user:
            owner = next(item for item in index.snapshot().items if CORRECTED in item.abstract)
            user.correct([Correction(owner.id, CORRECTED, Move.OTHER)])
        return home


def contents(home):
    """Returns every row of both databases, and the settings. Only the edition, which is random, is left out."""
    tables = {"settings": home.settings()}
    for path in (home.index_database, home.user_database):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            for (name,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
                tables[name] = {row for row in db.execute(f"SELECT * FROM {name}") if row[0] != "edition"}
    return tables


def in_a_child(work):
    """Runs the work in a fork, and returns its exit status. A new Python would spend a second on imports."""
    child = multiprocessing.get_context("fork").Process(target=work)
    child.start()
    child.join()
    return child.exitcode
