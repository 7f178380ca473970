"""The page's check gives the command's findings, however the files reach it."""

import io
import json
import shutil
import zipfile
from base64 import b64decode, b64encode
from pathlib import Path

import pytest
from click.testing import CliRunner

from citecue.checks.cache import Budget
from citecue.cli import citecue
from citecue.server.homes import IndexTarget
from citecue.server.service import Service
from citecue_core.home import Settings
from tests.support.fakes import engine_of, paper
from tests.support.office_fixture import docx, paragraph

PROJECT = {
    "main.tex": "\\documentclass{article}\\begin{document}\nKelp recovers \\cite{kepl}.\n\\input{parts/one}\n"
    "\\input{../beside}\\bibliography{refs}\\end{document}",
    "parts/one.tex": "Tides mix nutrients [?]. Otters return \\cite{kelp}.\n\nSilt settles [?]. Kelp grows [?].",
    "refs.bib": "@article{own, title={Owls}, author={Poe, E.}, year=1999}",
    "letter.md": "See [@tides].",
}


@pytest.fixture
def engine(tmp_path):
    return engine_of(tmp_path, paper("kelp", "Kelp recovers with otters"), paper("tides", "Tides mix nutrients"))


@pytest.fixture
def check(engine, client_of):
    class Faked(Service):
        pass

    Faked.engine = engine
    client = client_of(Faked(IndexTarget(engine.home, Settings()), None, print))

    def check(files=None, **fields):
        contents = {name: one.encode() if isinstance(one, str) else one for name, one in (files or {}).items()}
        uploads = [{"name": name, "content": b64encode(one).decode()} for name, one in contents.items()]
        reply = client.post("/v1/check-files", json=fields | ({"files": uploads} if files else {})).json
        assert not engine.home.uploads.exists()
        assert "uploads" not in json.dumps(reply)
        return reply

    return check


def test_files_a_zip_and_a_path_give_the_findings_of_the_command(check, engine, tmp_path, monkeypatch):
    for name, text in PROJECT.items():
        (path := tmp_path / "thesis" / name).parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    archive = Path(shutil.make_archive(tmp_path / "thesis", "zip", tmp_path / "thesis"))
    monkeypatch.setattr("citecue.engine.load_engine", lambda _: engine)
    arguments = ["check", str(tmp_path / "thesis"), "--json", "--home", str(engine.home.folder)]
    printed = json.loads(CliRunner().invoke(citecue, arguments).stdout)["findings"]
    assert {one["kind"] for one in printed} == {"unknown-key", "missing-file", "needs-citation", "missing-entry"}
    expected = [
        (
            one["kind"],
            f"{Path(one['file']).relative_to(tmp_path / 'thesis')}, line {one['line']}, column {one['column']}",
        )
        for one in printed
    ]
    paths = [check(path=str(path)) for path in (archive, tmp_path / "thesis")]
    for reply in (check(PROJECT), check({"thesis.zip": archive.read_bytes()}), *paths):
        assert [(one["kind"], one["place"]) for one in reply["findings"]] == expected
        assert reply["documents"] == ["main.tex", "letter.md"]
        assert "1 other document left out" in reply["summary"][1]


def test_a_check_goes_on_from_one_round_to_the_next(check, monkeypatch):
    monkeypatch.setattr(Budget, "is_spent", True)
    rounds = [check(PROJECT) for _ in range(12)]
    assert (rounds[0]["complete"], rounds[0]["findings"], rounds[-1]["complete"]) == (False, [], True)


def test_a_file_that_was_not_given_is_named(check):
    reply = check({"main.tex": PROJECT["main.tex"]})
    missing = " ".join(one["message"] for one in reply["findings"] if one["kind"] == "missing-file")
    assert [name in missing for name in ("one.tex", "beside.tex", "bibliography refs.bib")] == [True] * 3


def test_another_document_can_be_chosen(check):
    assert check(PROJECT, main="letter.md")["summary"][0].startswith("1 citation in 1 file")
    assert check({"a.docx": docx(paragraph("A.")), "b.docx": docx(paragraph("B."))})["documents"] == [
        "a.docx",
        "b.docx",
    ]
    assert check({"notes.txt": "Tides mix [?]."})["findings"][0]["place"] == "notes.txt, line 1, column 11"


def test_a_word_file_comes_back_with_comments(check):
    reply = check({"paper.docx": docx(paragraph("Tides mix nutrients [?]."))}, comments=True)
    assert reply["findings"][0]["place"] == "paper.docx, paragraph 1"
    with zipfile.ZipFile(io.BytesIO(b64decode(reply["commented"]))) as copy:
        assert b"waiting for a citation" in copy.read("word/comments.xml")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"paper.pdf": "%PDF"}, "paper.pdf is in a format that CiteCue does not read"),
        ({"a.bib": "", "b.bib": ""}, "None of these is a manuscript"),
        ({"paper.docx": "not a zip"}, "paper.docx cannot be read"),
        ({"paper.zip": "not a zip"}, "paper.zip cannot be read"),
        ({"../paper.md": "Tides."}, "outside the project"),
        ({"a": "", "a/b.md": "Tides."}, "would both be"),
    ],
)
def test_what_cannot_be_read_is_refused_by_its_name(check, files, cause):
    error = check(files)["error"]
    assert (error["code"], cause in error["message"]) == ("bad_request", True), error
