import json

import pytest

from tests.support.fakes import paper
from tests.support.reviewed import FINDING, NAPS, OWLS, SIZE
from tests.support.workbooks import read_workbook


@pytest.fixture
def review(run_on, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    run = run_on(
        paper("owls", "How long do [red]owls\x1b[2J sleep", f"{OWLS} {FINDING}", author="Alder"),
        paper("naps", "Naps cure colds", NAPS, author="Birch"),
    )
    return lambda *arguments, **options: run("review", *arguments, **options)


def keys(result):
    return [row["citekey"] for row in json.loads(result.stdout)["rows"]]


def words(result):
    return " ".join(result.output.split())


def test_a_table_is_made_of_the_library_a_search_or_chosen_papers(review):
    printed = words(review("new", "Sleep", "-q", SIZE))
    assert all(part in printed for part in ("Saved as “Sleep”", "2 papers", "[red]owls", f"{OWLS} (abstract)", NAPS))
    assert "\x1b" not in printed
    assert keys(review("new", "--search", "colds", "--json")) == ["naps"]
    assert keys(review("new", "--paper", "owls", "--json")) == ["owls"]
    assert [one["name"] for one in json.loads(review("list", "--json").stdout)["reviews"]][1:] == ["colds", "Sleep"]


def test_words_that_are_replaced_are_printed_a_last_time(review):
    review("new", "Sleep", "-q", SIZE)
    assert review("cell", "Sleep", "naps", SIZE, "--words", "Kept").stderr == ""
    assert review("cell", "Sleep", "owls", SIZE, "--words", "[b]Twelve").stderr == ""
    assert review("cell", "Sleep", "owls", SIZE, "--not-found").stderr == "This replaces your words: [b]Twelve\n"


def test_columns_papers_and_cells_are_changed(review):
    review("new", "Sleep", "-q", SIZE)
    review("change", "sleep", "-q", "aim", "--exclude", "naps", "--name", "Rest")
    assert f"1. goal 2. {SIZE}" in words(review("column", "Rest", "aim", "--rename", "goal", "--position", "1"))
    assert f"1. {FINDING}" in words(review("cell", "Rest", "owls", SIZE, "--find", "winter"))
    review("cell", "Rest", "owls", SIZE, "--find", "winter", "--pick", "1")
    review("cell", "Rest", "owls", "goal", "--words", "To time sleep")
    shown = words(review("show", "Rest"))
    assert all(part in shown for part in (f"{FINDING} (abstract) [your pick]", "sleep [your words]", "Excluded: naps"))
    assert OWLS in words(review("cell", "Rest", "owls", SIZE, "--automatic"))
    assert "no number 9" in words(review("cell", "Rest", "owls", SIZE, "--find", "winter", "--pick", "9", status=1))
    review("cell", "Rest", "owls", SIZE, "--words", "x", "--automatic", status=2)


def test_an_export_replaces_no_file_unasked_and_then_keeps_a_copy(review, tmp_path):
    review("new", "Sleep", "-q", SIZE)
    assert review("export", "Sleep").stdout.startswith(f"| Paper | {SIZE} |")
    (tmp_path / "t.xlsx").write_bytes(b"my notes")
    assert "may hold your notes" in words(review("export", "Sleep", "-o", "t.xlsx", status=1))
    assert (tmp_path / "t.xlsx").read_bytes() == b"my notes"
    review("export", "Sleep", "-o", "t.xlsx", "--force")
    assert [path.read_bytes() for path in tmp_path.glob("t.*.bak")] == [b"my notes"]
    assert [row[0].value for row in read_workbook((tmp_path / "t.xlsx").read_bytes())] == ["Citekey", "owls", "naps"]
    assert "is unclear" in words(review("export", "Sleep", "-o", "t.doc", status=1))


def test_deleting_asks_first(review):
    review("new", "Sleep")
    review("delete", "Sleep", status=1)
    review("delete", "Sleep", typed="y\n")
    assert "no review tables" in words(review("list"))
