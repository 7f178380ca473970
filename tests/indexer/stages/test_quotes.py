import json
import sqlite3
from contextlib import closing

import pytest

from citecue_core.moves.corrections import ANY_ITEM, Correction
from citecue_core.store.user import open_user_data
from tests.support.citing_library import CITING, QUOTED, CitingLibrary
from tests.support.fakes import FakeEncoder, Indexer, paper, write_library
from tests.support.office_fixture import code, docx, odt, paragraph, reference_mark, run, word_field
from tests.support.pdf_fixture import write_pdf
from tests.support.routes import correct, search, show_item

BEES = paper("bees", "Bees dance", author="Alder", year=2001)
ANTS = paper("ants", "Ants march", author="Birch", year=2002)
BOTH = "(Alder, 2001; Birch, 2002)"


def cited_in(indexer, key):
    return [quote["marked"] for file in show_item(indexer.engine(), key)["cited_in"] for quote in file["sentences"]]


@pytest.mark.parametrize(
    ("name", "content", "before", "bees", "ants", "after"),
    [
        ("a.md", None, "Insects *talk* [see ", "@bees", "@ants", ", p. 3] at 80˚C."),
        ("a.tex", None, r"In~\cite{", "bees", "ants", r"}, $n$ insects \emph{talk}."),
        ("a.txt", None, "Insects talk (", "Alder, 2001", "Birch, 2002", ") a lot."),
        (
            "a.docx",
            docx(paragraph(run("Insects talk "), word_field(f"ADDIN {code(ANTS, BEES)}", BOTH), run(" a lot."))),
            *("Insects talk (", "Alder, 2001", "Birch, 2002", ") a lot."),
        ),
        (
            "a.odt",
            odt(f"<text:p>Insects talk {reference_mark(BEES, ANTS, shown=BOTH)} a lot.</text:p>"),
            *("Insects talk (", "Alder, 2001", "Birch, 2002", ") a lot."),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)
def test_a_manuscript_is_quoted_with_each_works_own_mark(tmp_path, name, content, before, bees, ants, after):
    between = "," if name == "a.tex" else "; "
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / name).write_bytes(content or f"{before}{bees}{between}{ants}{after}".encode())
    indexer = Indexer(tmp_path, write_library(tmp_path / "library.json", BEES, ANTS))
    indexer.sync(manuscripts=str(tmp_path / "old"))
    assert cited_in(indexer, "bees") == [[before, bees, between + ants + after]]
    assert cited_in(indexer, "ants") == [[before + bees + between, ants, after]]


def test_an_abstract_keeps_its_signs_and_the_corrections_made_to_its_cleaned_text(tmp_path):
    write_pdf(
        tmp_path / "eggs.pdf",
        "Eggs\n\nAbstract\nEggs are often boiled for breakfast.\nWe held them at 80˚C for an hour.\n\n1 Introduction",
    )
    papers = (
        paper("cells", "Cells", "We grew 10<sup>-6</sup> of them. They died."),
        paper("eggs", "Eggs", file="eggs.pdf"),
    )
    indexer = Indexer(tmp_path, write_library(tmp_path / "library.json", *papers))
    indexer.home.create()
    with open_user_data(indexer.home) as user:
        user.correct([Correction(ANY_ITEM, "We grew 10-6 of them.", "method")])
    indexer.sync()
    engine = indexer.engine()
    assert show_item(engine, "eggs")["sentences"][1]["text"] == "We held them at 80˚C for an hour."
    (found,) = search(engine, {"moves": ["method"]})["results"]
    assert [(one["text"], one["corrected"]) for one in found["sentences"]] == [("We grew 10⁻⁶ of them.", True)]
    assert not correct(engine, {"item": "cells", "sentence": "We grew 10⁻⁶ of them."})["sentences"][0]["corrected"]


@pytest.fixture
def upgraded(tmp_path):
    """Returns a library, and an indexer whose index is as version 4 stored it."""
    library = CitingLibrary(tmp_path)
    library.zotero.add_note(library.kelp, "<p>Sea urchins graze the holdfasts.</p>")
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "a.md").write_text("In [@tides], mud is stirred.", encoding="utf-8")
    indexer = Indexer(tmp_path, library.zotero.path)
    indexer.models.body_move = "background"
    indexer.sync(manuscripts=str(tmp_path / "old"))
    with closing(sqlite3.connect(indexer.home.index_database)) as db, db:
        for table in ("documents", "manuscripts"):
            for id, citing in db.execute(f"SELECT rowid, citing FROM {table}").fetchall():
                old = json.dumps([row[:5] for row in json.loads(citing)])
                db.execute(f"UPDATE {table} SET citing = ? WHERE rowid = ?", (old, id))
        db.execute("ALTER TABLE passages DROP COLUMN wording")
        db.execute("ALTER TABLE documents DROP COLUMN written_abstract")
        for table in ("guesses", "reference_lists", "cited_works", "cited_terms"):
            db.execute(f"DROP TABLE {table}")
        db.execute("DELETE FROM meta WHERE name = 'cited_works'")
        db.execute("PRAGMA user_version = 4")
    return library, indexer


def quotes(indexer):
    """Returns a quote from a PDF as it cites, one from a manuscript, one from the PDF's body and one from a note."""
    engine = indexer.engine()
    tides = show_item(engine, "tides")
    found = [tides["cited_by"][0]["sentences"][0], tides["cited_in"][0]["sentences"][0]]
    found += [search(engine, {"query": words})["results"][0]["sentences"][0] for words in ("quahog index", "urchins")]
    return [(quote["text"], quote["verbatim"], quote["source"].endswith("not word for word")) for quote in found]


def learnt(indexer):
    with closing(sqlite3.connect(indexer.home.index_database)) as db:
        passages = "SELECT passages.id, moves FROM passages WHERE places IS NOT NULL"
        tables = (f"SELECT * FROM {table}" for table in ("excerpts", "embeddings", "zones", "tags"))
        return [sorted(db.execute(query)) for query in (passages, *tables)]


def test_an_old_index_gains_the_wording_with_nothing_embedded_or_tagged_again(upgraded, monkeypatch):
    _, indexer = upgraded
    before, cut = learnt(indexer), f"{CITING[:-1]} …."
    assert quotes(indexer)[:3] == [(cut, False, True), ("In …, mud is stirred.", False, True), (cut, False, True)]

    with monkeypatch.context() as patch:
        calls = []
        for method in ("documents", "queries"):
            patch.setattr(FakeEncoder, method, lambda _, texts: calls.append(texts))
        indexer.sync()
    assert calls == []
    assert learnt(indexer) == before
    written = QUOTED, "In [@tides], mud is stirred.", QUOTED, "Sea urchins graze the holdfasts."
    assert quotes(indexer) == [(text, True, False) for text in written]


def test_a_file_that_is_unplugged_during_the_upgrade_keeps_its_text_and_is_not_called_a_quotation(upgraded):
    library, indexer = upgraded
    storage, away = library.zotero.path / "storage", library.zotero.path / "away"
    before = learnt(indexer)
    storage.rename(away)
    indexer.sync()
    assert learnt(indexer) == before
    assert quotes(indexer)[0] == (f"{CITING[:-1]} ….", False, True)
    away.rename(storage)
    indexer.sync()
    assert quotes(indexer)[0] == (QUOTED, True, False)


def test_notes_and_highlights_are_quoted_as_they_read(tmp_path):
    library = CitingLibrary(tmp_path)
    note = "<p>Count first. Urchins numbered 10<sup>6</sup>.</p><p>Count again. Wrap holdfasts in &lt;b&gt; tags.</p>"
    library.zotero.add_note(library.kelp, note)
    library.zotero.annotate(library.pdf, text="Barnacles cover 3 m<sup>2</sup> at 80˚C (Alder, 2011).")
    indexer = Indexer(tmp_path, library.zotero.path)
    indexer.sync()
    found = [search(indexer.engine(), {"query": word})["results"][0] for word in ("urchins", "holdfasts", "barnacles")]
    assert [paper["sentences"][0]["text"] for paper in found] == [
        "Urchins numbered 10⁶.",
        "Wrap holdfasts in <b> tags.",
        "Barnacles cover 3 m² at 80˚C (Alder, 2011).",
    ]
