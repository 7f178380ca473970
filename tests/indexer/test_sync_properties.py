"""After any run of edits, an index that was kept in step equals one built from nothing."""

import copy
import os
import random
import shutil
import sqlite3
from contextlib import closing
from itertools import count

import pytest
from safetensors import numpy as safetensors

from citecue_core.home import Home
from tests.support.fakes import Indexer, paper, write_library
from tests.support.zotero_fixture import ZoteroFolder

# They are few enough that records often share a text, a key or a work.
WORKS = [
    ("Alder", 2011, "Tidal mixing of nutrients in shallow estuaries"),
    ("Birch", 2014, "Kelp forests recover after the return of otters"),
    ("Cedar", 1999, "Larval drift along open coasts of the north"),
    ("Dogwood", 2020, "Coastal ecosystems under pressure from warming"),
    ("Elm", 2005, "Salt marshes store more carbon than forests do"),
]
CLAIMS = [
    "Canopies of large algae return within a decade when grazers are held in check",
    "Currents carry the larvae of many species far along the shore",
    "We found that juvenile fish abandon their nests once the water turns cloudy",
    "We measured the depth of the mud in forty bays on three continents",
]
KEYS = ["tides", "kelp", "drift", "coast"]
ROUNDS = 8

# Row numbers tell the order of arrival, so a passage is given with its document's name.
_QUERIES = {
    "meta": "SELECT name, fullkey, atom FROM meta, json_tree(meta.value) "
    "WHERE name NOT IN ('edition', 'linked_items', 'cited_works')",  # One is random, and the others only save work.
    "documents": "SELECT item, name, stamp, kind, attachment, abstract, problem, targets, refs, citing FROM documents",
    "passages": "SELECT item, name, page, sentences, terms, hash, places, moves "
    "FROM passages LEFT JOIN documents ON documents.id = document",
    "reference_lists": "SELECT item, name, version, entries, terms "
    "FROM reference_lists LEFT JOIN documents ON documents.id = document",
}
# These are kept until enough has changed to be worth training again.
_TRAINED = ("models", "filing", "proposals")


def contents(home):
    with closing(sqlite3.connect(home.index_database)) as db:
        names = [name for (name,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        tables = {
            name: sorted(db.execute(_QUERIES.get(name, f"SELECT * FROM {name}")), key=repr)
            for name in names
            if name not in (*_TRAINED, "sqlite_sequence")
        }
        query = "SELECT reference_lists.id, item || name FROM reference_lists JOIN documents ON documents.id = document"
        lists = dict(db.execute(query))
    return tables | {"cited_works": [(_with_names(arrays, lists), held) for arrays, held in tables["cited_works"]]}


def _with_names(arrays, lists):
    """Returns the cited works' arrays, with each list's document in place of its number."""
    read = {name: array.tolist() for name, array in safetensors.load(arrays).items()}
    return read | {"lists": [lists[id] for id in read["lists"]]}


class Writer:
    """Makes random texts, and the files and manuscripts that hold them."""

    def __init__(self, folder, seed):
        self.chance, self.folder, self._clock = random.Random(seed), folder, count(1)
        self.manuscripts = folder / "manuscripts"
        self.manuscripts.mkdir()
        self.save(self.manuscripts / "kept.md", "Notes.")

    def save(self, path, text):
        path.write_text(text, encoding="utf-8")
        os.utime(path, (moment := next(self._clock), moment))  # Two saves may fall within one tick of the real clock.

    def prose(self):
        return " ".join(f"{claim}." for claim in self.chance.sample(CLAIMS, self.chance.randrange(3)))

    def file(self):
        return self.folder / f"paper{self.chance.randrange(3)}.txt"

    def edit_file(self):
        cited = list(enumerate(self.chance.sample(WORKS, 3), 1))
        abstract = self.chance.choice(["", "Abstract\n" + ". ".join(self.chance.sample(CLAIMS, 4)) + ".\n\n"])
        body = "\n".join(f"{self.chance.choice(CLAIMS)} [{number}]." for number, _ in cited)
        entries = "\n".join(f"[{n}] {name}, A. ({year}). {title}. Notes, 4, 1-9." for n, (name, year, title) in cited)
        self.save(self.file(), f"A study\n\n{abstract}1 Introduction\n{body}\n\nReferences\n{entries}")

    def edit_manuscript(self):
        path = self.manuscripts / f"draft{self.chance.randrange(2)}.md"
        if self.chance.random() < 0.3:
            path.unlink(missing_ok=True)
        else:
            self.save(
                path, " ".join(f"{claim} [@{self.chance.choice(KEYS)}]." for claim in self.chance.sample(CLAIMS, 2))
            )


class FileEditor(Writer):
    def __init__(self, folder, seed):
        super().__init__(folder, seed)
        self.library, self._records = folder / "library.json", []

    def edit(self):
        chance, records = self.chance, self._records
        author, year, title = chance.choice(WORKS)
        new = paper(
            chance.choice([*KEYS, ""]), title, self.prose(), author, year, file=self.file().name, keyword=author
        )
        match chance.choice(["add", "change", "change", "empty", "remove", "reorder"]) if len(records) > 2 else "add":
            case "add":
                records.append(new)
            case "change":
                field = chance.choice(list(new))
                chance.choice(records)[field] = new[field]
            case "empty":
                chance.choice(records).pop(chance.choice(["title", "abstract", "file", "author"]), None)
            case "remove":
                records.remove(chance.choice(records))
            case "reorder":
                chance.shuffle(records)
        write_library(self.library, *records)


class ZoteroEditor(Writer):
    def __init__(self, folder, seed):
        super().__init__(folder, seed)
        self._zotero = ZoteroFolder(folder / "Zotero")
        self.library, self._items, self._trash = self._zotero.path, [], []
        self._collections = [self._zotero.add_collection(name) for name in ("Coasts", "Forests")]

    def edit(self):
        chance, zotero, items = self.chance, self._zotero, self._items
        author, year, title = chance.choice(WORKS)
        fields = {
            "title": title,
            "date": year,
            "abstractNote": self.prose(),
            "extra": f"Citation Key: {chance.choice(KEYS)}",
        }
        if len(items) < 3 or chance.random() < 0.15:
            items.append(zotero.add_item(authors=[f"{author}, A."], **fields))
            return
        item, other = chance.sample(items, 2)
        match chance.choice(
            ["change", "empty", "file", "relate", "attach", "attach", "note", "trash", "merge", "restore"]
        ):
            case "change" | "empty" as edit:
                field = chance.choice(list(fields))
                zotero.edit(item, **{field: fields[field] if edit == "change" else None})
            case "file":
                zotero.file_in(item, *chance.sample(self._collections, chance.randrange(3)))
                zotero.retag(item, author)
            case "relate":
                zotero.relate(item, other)
            case "attach":
                zotero.link_file(item, self.file(), "text/plain")
            case "note":
                zotero.add_note(item, f"<p>{self.prose()}</p>")
            case "trash" | "merge" as edit:
                zotero.trash(item) if edit == "trash" else zotero.merge(other, item)
                items.remove(item)
                self._trash.append(item)
            case "restore" if self._trash:
                items.append(self._trash.pop())
                zotero.restore(items[-1])


@pytest.mark.parametrize("editor", [FileEditor, ZoteroEditor])
@pytest.mark.parametrize("seed", [0, 1, 5, 16])
def test_an_index_kept_in_step_equals_a_clean_one(tmp_path, editor, seed):
    user = editor(tmp_path, seed)
    kept = Indexer(tmp_path, user.library)
    kept.models.body_move = "method"
    for round in range(ROUNDS):
        for edit in [
            user.edit,
            *user.chance.choices([user.edit, user.edit_file, user.edit_manuscript], [4, 2, 1], k=4),
        ]:
            edit()
        summary = kept.sync(manuscripts=str(user.manuscripts))

        clean = copy.copy(kept)
        clean.home = Home(tmp_path / f"clean{round}")
        clean.home.create()
        shutil.copy(kept.home.user_database, clean.home.user_database)  # A key that was handed out never changes.
        clean_summary = clean.sync(manuscripts=str(user.manuscripts))

        assert contents(kept.home) == contents(clean.home), round
        assert (summary.items, summary.citations) == (clean_summary.items, clean_summary.citations)
        assert sorted(map(repr, summary.problems)) == sorted(map(repr, clean_summary.problems))
    again = kept.sync()
    assert (again.added, again.changed, again.removed, kept.encoder.titles, kept.encoder.excerpts) == (0, 0, 0, [], [])
