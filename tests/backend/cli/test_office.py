"""Tests the commands on .docx and .odt files. They run in this process, on an index made with the fake encoder."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from citecue.api.client import Client
from citecue.backend import Backend
from citecue.cli.commands.fill import job
from citecue.cli.commands.fill.picking import pick_by_asking
from citecue.features.routes import answer
from citecue_core.manuscripts.office.opening import read_office
from tests.support.fakes import paper, write_library
from tests.support.office_fixture import docx, odt, paragraph, parts_of, preferences, word_citation

CORAL = paper("coral", "Heat tolerance of corals in acidified water")
NAPS = paper("naps", "Naps and motor learning in young adults", author="Okafor", year=2015)
PAPER = docx(
    paragraph("Corals bleach in acidified water [?]."),
    paragraph("Reefs suffer ", word_citation(CORAL), ". Naps help motor learning."),
    paragraph("Quasars shine [?]."),
    properties={"ZOTERO_PREF": preferences("apa", fieldType="Field")},
)


@pytest.fixture
def run(run_on):
    run = run_on(CORAL, NAPS)
    Path("paper.docx").write_bytes(PAPER)
    yield run
    assert Path("paper.docx").read_bytes() == PAPER


@pytest.mark.parametrize(("place", "best"), [("", "coral"), (":1", "coral"), (":2", "naps"), (":1:20", "coral")])
def test_suggest_at_a_mark_or_in_a_paragraph(run, place, best):
    assert json.loads(run("suggest", f"paper.docx{place}", "--json").stdout)["suggestions"][0]["citekey"] == best


def test_fill_writes_a_new_copy_each_time(run):
    said = run("fill", "paper.docx", typed="1\nokafor\n1\n").stdout
    assert "paper.docx: paragraph 3: cited naps" in said
    assert "Wrote paper.filled.docx." in said
    texts = [citation.text for citation in read_office(Path("paper.filled.docx")).citations]
    assert texts == ["(Doe, 2020)", "(Doe, 2020)", "(Okafor, 2015)"]

    reply = json.loads(run("fill", "paper.docx", "--json", typed="1 2\nq\n").stdout)
    assert [mark["chosen"] for mark in reply["marks"]] == [["coral", "naps"], []]
    assert [Path(one["file"]).name for one in reply["written"]] == ["paper.filled.2.docx"]
    assert "Refresh" in reply["notices"][-1]


def after_picking(monkeypatch, change):
    """Makes the change once the user has answered every question, and before anything is written."""
    monkeypatch.setattr(job, "pick_by_asking", lambda *arguments: (pick_by_asking(*arguments), change()))


def test_a_work_that_leaves_the_library_meanwhile_costs_no_other_pick(run, monkeypatch):
    def remove_the_naps():
        write_library(run.indexer.library, CORAL)
        run.indexer.sync()

    # A server follows the index in the same way.
    monkeypatch.setattr(Backend, "_engine", property(lambda _: run.indexer.engine()))
    after_picking(monkeypatch, remove_the_naps)
    kept, lost = json.loads(run("fill", "paper.docx", "--json", typed="1\nokafor\n1\n").stdout)["marks"]
    assert (kept["chosen"], lost["chosen"]) == (["coral"], [])
    assert "no longer in your library" in lost["reason"]
    assert len(read_office(Path("paper.filled.docx")).citations) == 2


def test_the_copy_is_of_the_text_that_the_user_picked_for(run, monkeypatch):
    Path("other.docx").write_bytes(PAPER)
    after_picking(monkeypatch, lambda: Path("other.docx").write_bytes(docx(paragraph("All new [?]."))))
    run("fill", "other.docx", typed="1\nq\n")
    assert read_office(Path("other.filled.docx")).text.startswith("Corals bleach in acidified water \ufffc.")


def test_a_file_that_is_too_large_to_send_is_copied_without_the_server(run, monkeypatch):
    asked, engine = [], run.indexer.engine()
    server = SimpleNamespace(call=lambda route, request: asked.append(route.name) or answer(route, engine, request))
    monkeypatch.setattr(Client, "find", lambda _: server)
    run("fill", "paper.docx", typed="1\nq\n")
    monkeypatch.setattr(job, "_LARGEST_SENT_BYTES", len(PAPER) - 1)
    run("fill", "paper.docx", typed="1\nq\n")
    assert [route for route in asked if route != "complete"] == ["fill", "copy", "fill"]
    assert len(read_office(Path("paper.filled.2.docx")).citations) == 2


def test_with_nothing_chosen_nothing_is_written(run):
    assert json.loads(run("fill", "paper.docx", "--auto", "--json").stdout)["written"] == []


def test_an_output_replaces_only_what_the_same_command_wrote(run):
    for typed in ("1\nq\n", "1\n1\n"):
        run("fill", "paper.docx", "-o", "out.docx", typed=typed)
    filled = Path("out.docx").read_bytes()
    assert len(read_office(Path("out.docx")).citations) == 3
    assert "--force" in run("check", "paper.docx", "-o", "out.docx", status=2).output
    assert Path("out.docx").read_bytes() == filled
    run("check", "paper.docx", "-o", "out.docx", "--force")
    assert Path("out.docx.bak").read_bytes() == filled != Path("out.docx").read_bytes()


def test_choices_survive_an_output_that_is_locked(run, monkeypatch):
    def replace(temporary, path, replace=Path.replace):
        if path.name == "open.docx":
            raise PermissionError(13, "Permission denied")
        return replace(temporary, path)

    monkeypatch.setattr(Path, "replace", replace)
    assert "Wrote paper.filled.docx." in run("fill", "paper.docx", "-o", "open.docx", typed="1\nq\n").stdout
    assert len(read_office(Path("paper.filled.docx")).citations) == 2


def test_check_writes_its_findings_into_a_copy(run):
    Path("paper.odt").write_bytes(odt("Title", "Naps help motor learning [?]."))
    assert "paper.odt: paragraph 2: needs-citation" in run("check", "paper.odt").stdout
    assert not Path("paper.checked.odt").exists()
    run("check", "paper.odt", "--comments")
    assert f"Okafor 2015: {NAPS['title']}".encode() in parts_of(Path("paper.checked.odt").read_bytes())["content.xml"]
    run("check", "paper.docx", "-o", "notes.docx")
    assert parts_of(Path("notes.docx").read_bytes())["word/comments.xml"].count(b"waiting for a citation") == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("fill paper.docx -o ./paper.docx", "never written over"),
        ("check paper.docx -o paper.docx", "never written over"),
        ("fill paper.docx -o paper.odt", "Give --output that suffix"),
        ("fill paper.docx -o nowhere/paper.docx", "no folder"),
        ("check library.json --comments", "only into a .docx or .odt"),
        ("suggest paper.docx:9", "no paragraph 9"),
        ("suggest missing.odt", "missing.odt cannot be read"),
        *((f"{command} old.doc", "old .doc format") for command in ("suggest", "check", "fill")),
    ],
)
def test_refusals(run, arguments, cause):
    Path("old.doc").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504))
    status = 2 if arguments.startswith("check") else 1
    assert cause in " ".join(run(*arguments.split(), status=status).output.split())
