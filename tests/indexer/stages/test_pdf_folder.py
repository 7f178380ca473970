import os
import shutil

import pytest

from citecue.catalogue.catalogue import Catalogue
from citecue_core.errors import LibraryError, ProblemKind
from citecue_core.home import Settings
from citecue_core.progress import Stage
from citecue_indexer.stages.folder.papers import FILES_PER_COMMIT
from citecue_indexer.sync import sync
from tests.support.pdf_fixture import write_objects
from tests.support.pdf_folder import FERNS, OTTERS, TIDES, PdfFolder, highlight, write_paper, write_scan
from tests.support.routes import ask

pytestmark = pytest.mark.usefixtures("one_pdf_reader")


@pytest.fixture
def folder(tmp_path):
    folder = PdfFolder(tmp_path)
    write_paper(folder / "Sea" / "Coasts" / "otters.pdf", OTTERS)
    write_scan(folder / "scan.pdf", b"first")
    return folder


def files_read(folder):
    """Syncs, and returns how many files each stage opened."""
    totals = {}
    folder.sync(lambda now: now.total and totals.setdefault(now.stage, now.total - now.done))
    return [totals.get(stage) or 0 for stage in (Stage.LIBRARY, Stage.RECORDS, Stage.FILES)]


def test_subfolders_are_nested_collections_and_copies_are_one_work(folder):
    (folder / "Empty").mkdir()
    highlight(write_paper(folder / "Thesis" / "copy.pdf", OTTERS))
    before = {path: path.stat().st_mtime_ns for path in folder.library.rglob("*")}
    summary = folder.sync()
    assert (summary.items, summary.guessed) == (2, 2)
    assert set(folder.by_title()[OTTERS].collections) == {"Sea/Coasts", "Thesis"}
    collections = ask("collections", folder.engine())["collections"]
    assert [(one["path"], one["parent"]) for one in collections] == [("Sea", ""), ("Sea/Coasts", "Sea"), ("Thesis", "")]
    assert {path: path.stat().st_mtime_ns for path in folder.library.rglob("*")} == before


def test_keys_survive_whatever_happens_to_the_files_and_the_index(folder):
    names = folder.names()
    assert files_read(folder) == [0, 0, 0]
    moved = (folder / "Sea" / "Coasts" / "otters.pdf").rename(folder / "Sea" / "renamed.PDF")
    assert files_read(folder) == [1, 0, 0]
    assert folder.by_title()[OTTERS].collections == ("Sea",)
    for path in (moved, folder / "scan.pdf"):
        highlight(path)
    folder.library = folder.library.rename(folder.library.with_name("Elsewhere"))
    assert folder.names() == names
    folder.home.index_database.unlink()
    assert folder.names() == names


def test_a_renamed_scan_gets_its_new_name_and_keeps_its_key(folder):
    [kept] = (name for title, name in folder.names().items() if title != OTTERS)
    (folder / "scan.pdf").rename(folder / f"{FERNS}.pdf")
    assert folder.names()[FERNS] == kept


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_another_paper_under_an_old_name_gets_a_key_of_its_own(folder, is_confirmed):
    named = f"Birch 2019 - {FERNS}.pdf"
    (folder / "scan.pdf").rename(folder / named)
    old = {key for _, key in folder.names().values()}
    for key in old if is_confirmed else ():
        ask("record", folder.engine(), {"item": key, "confirm": True})
    write_scan(folder / named, b"other")
    write_paper(folder / "Sea" / "Coasts" / "otters.pdf", TIDES)
    folder.sync()
    items = folder.by_title().values()
    assert len(items) == 2
    assert all(item.guessed and old.isdisjoint((item.citekey, *item.old_citekeys)) for item in items)


def test_two_files_that_swap_names_keep_their_own_keys(folder):
    one, other = write_scan(folder / "a.pdf", b"aa"), write_scan(folder / "b.pdf", b"bb")
    os.utime(other, ns=(one.stat().st_atime_ns, one.stat().st_mtime_ns))
    before = {item.attachments[0].path: item.id for item in (folder.sync() and folder.by_title()).values()}
    aside = one.rename(folder / "aside")
    other.rename(one)
    aside.rename(other)
    after = {item.attachments[0].path: item.id for item in (folder.sync() and folder.by_title()).values()}
    assert (after[str(one)], after[str(other)]) == (before[str(other)], before[str(one)])


def test_a_new_version_saved_over_a_paper_keeps_its_key(folder):
    names = folder.names()
    path = write_paper(folder / "Sea" / "Coasts" / "otters.pdf", OTTERS, body="We have now watched for ten winters.")
    assert folder.names() == names
    highlight(path.rename(folder / "final.pdf"))
    assert folder.names() == names


@pytest.mark.parametrize(("author", "is_kept"), [("Ada Birch", True), ("Cy Pine", False)])
def test_a_corrected_scan_keeps_its_key_and_record_through_ocr(folder, author, is_kept):
    [kept] = (name for title, name in folder.names().items() if title != OTTERS)
    ask("record", folder.engine(), {"item": kept[0], "title": FERNS, "authors": ["Birch, A."], "year": 1987})
    write_paper(folder / "scan.pdf", FERNS, author)
    assert (folder.names()[FERNS] == kept) is is_kept
    assert folder.by_title()[FERNS].year == (1987 if is_kept else None)


def test_a_file_with_the_same_wrong_guess_is_no_new_version(folder):
    id, _ = folder.names()[OTTERS]
    ask("record", folder.engine(), {"item": id, "title": "Week 1: Kelp", "confirm": True})
    write_paper(folder / "Sea" / "Coasts" / "otters.pdf", OTTERS, body="This week is about sea urchins.")
    assert folder.names()[OTTERS][0] != id


def test_files_with_one_guessed_record_stay_two_works(folder):
    write_paper(folder / "lecture 2.pdf", OTTERS, body="This week is about sea urchins.")
    folder.sync()
    assert len(Catalogue.load(folder.home).works) == 3
    [pair] = ask("duplicates", folder.engine())["apart"]
    assert [item["title"] for item in pair["items"]] == [OTTERS, OTTERS]
    [gone] = (item["citekey"] for item in pair["items"] if not item["collections"])
    (folder / "lecture 2.pdf").unlink()
    folder.sync()
    assert gone not in folder.by_title()[OTTERS].old_citekeys


def test_a_work_is_shown_by_its_confirmed_record_and_not_by_a_guess(folder):
    [otters, scan] = (key for _, (_, key) in sorted(folder.names().items(), key=lambda one: one[0] != OTTERS))
    ask("record", folder.engine(), {"item": scan, "title": FERNS, "confirm": True})
    ask("join", folder.engine(), {"items": [otters, scan]})
    assert [work.best.title for work in Catalogue.load(folder.home).works] == [FERNS]


def test_broken_files_are_named_and_a_locked_one_is_still_an_item(folder):
    whole = write_paper(folder / "half.pdf", TIDES).read_bytes()
    (folder / "half.pdf").write_bytes(whole[:300])
    (folder / "empty.pdf").touch()
    (folder / "login.pdf").write_text("<html>Please sign in</html>")
    lock = f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >>".encode()
    pages = b"<< /Type /Pages /Kids [] /Count 0 >>"
    write_objects(
        folder / "locked.pdf", [b"<< /Type /Catalog /Pages 2 0 R >>", pages, lock], "/Encrypt 3 0 R /ID [<00> <00>]"
    )
    for _ in range(2):
        summary = folder.sync()
        causes = {one.where.rpartition(os.sep)[2]: (one.kind.is_unreadable, one.cause) for one in summary.problems}
        assert summary.items == 3
        assert causes["empty.pdf"] == (True, "the file is empty")
        assert causes["login.pdf"] == (True, "the file is damaged, or is not a PDF")
        assert "cut short" in causes["half.pdf"][1]
        assert "password" in causes["locked.pdf"][1]
    (folder / "half.pdf").write_bytes(whole)
    assert "-" not in folder.names()[TIDES][1]


def test_a_subfolder_that_cannot_be_opened_keeps_its_items(folder, monkeypatch):
    def scandir(path, real=os.scandir):
        if path == str(folder / "Sea"):
            raise PermissionError(13, "Permission denied")
        return real(path)

    folder.sync()
    monkeypatch.setattr(os, "scandir", scandir)
    summary = folder.sync()
    assert (summary.items, summary.changed, summary.full_texts) == (2, 0, 1)
    assert [one.where for one in summary.problems if one.kind == ProblemKind.OUT_OF_REACH] == [str(folder / "Sea")]


def test_an_unplugged_emptied_or_wrong_folder_leaves_the_index(folder, tmp_path):
    names = folder.names()
    shutil.rmtree(folder.library)
    with pytest.raises(LibraryError, match="There is no library at"):
        folder.sync()
    folder.library.mkdir()
    with pytest.raises(LibraryError, match="suddenly empty"):
        folder.sync()
    (tmp_path / "Music").mkdir()
    with pytest.raises(LibraryError, match="no PDF that can be read"):
        folder.sync(library=str(tmp_path / "Music"))
    assert folder.by_title().keys() == names.keys()
    assert sync(folder.home, Settings(), lambda _: None, folder.models, allow_empty=True).removed == 2


def test_a_first_read_that_is_stopped_resumes(folder):
    def stop(progress):
        if progress.stage == Stage.RECORDS and progress.done:
            raise KeyboardInterrupt

    for number in range(FILES_PER_COMMIT):
        write_scan(folder / f"{number}.pdf", b"scan %d" % number)
    with pytest.raises(KeyboardInterrupt):
        folder.sync(stop)
    assert files_read(folder)[:2] == [0, 2]


def test_nothing_is_stored_of_a_subfolder_that_is_left_out(folder):
    write_paper(folder / "Private" / "diagnosis.pdf", FERNS)
    folder.sync(leave_out=("Private",))
    (folder / "Private").rename(folder / "Mine")
    assert folder.sync().items == 2
    stored = b"".join(path.read_bytes() for path in folder.home.folder.glob("*.sqlite*"))
    assert b"Otters" in stored
    assert b"Recolonise" not in stored
    assert b"diagnosis" not in stored


def test_a_file_that_is_left_out_is_not_listed_as_missing(folder):
    sponges = "Sponges Filter the Water of Crowded Harbours"
    entries = [
        f"[{n}] Birch A. {title}. Shore Notes. 201{n};{n}:1-9." for n, title in enumerate((FERNS, sponges, OTTERS), 1)
    ]
    write_paper(folder / "tides.pdf", TIDES, references=entries)
    write_paper(folder / "Private" / "diagnosis.pdf", FERNS)
    folder.sync(leave_out=("Private",))
    assert [work["title"] for work in ask("missing", folder.engine())["works"]] == [sponges]
    assert not any(b"diagnosis" in path.read_bytes() for path in folder.home.folder.glob("*.sqlite*"))
    assert files_read(folder) == [0, 0, 0]
