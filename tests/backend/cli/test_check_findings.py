"""Tests how the terminal and a document's comments quote the cited paper, and how a finding is dismissed there."""

import json
from pathlib import Path

import pytest
from lxml import etree

from citecue.api.replies import FindingKind
from tests.support.doubting import AS_SHOWN, doubt_every_citation
from tests.support.fakes import paper
from tests.support.office_fixture import docx, odt, paragraph, parts_of, reference_mark, word_citation

NAPS = paper("naps", "Naps and motor learning in young adults", author="Okafor", year=2015)
SENTENCE = "Naps raise recall by 12% [@naps]."


@pytest.fixture
def run(run_on, monkeypatch):
    run = run_on(NAPS, paper("trees", "Street trees cool cities in summer", author="Abe"))
    doubt_every_citation(monkeypatch)
    Path("a.md").write_text(f"{SENTENCE}\n\nTrees cool streets [@trees].", "utf-8")
    return run


def as_json(run, *arguments, status=0):
    return json.loads(run("check", *arguments, "--json", status=status).stdout)


def ids(reply):
    return [finding["id"] for finding in reply["findings"]]


def test_the_paper_is_quoted_as_text_beside_the_sentence(run):
    first, _ = ids(as_json(run, "a.md"))
    assert run("check", "a.md").stdout.splitlines()[:3] == [
        f"a.md:1:28: wrong-number: Look again. [{first}]",
        f"    You wrote: “{SENTENCE}”",
        f"    The paper says (page 4): “{AS_SHOWN}”",
    ]


def test_no_finding_about_what_a_paper_says_fails_a_build(run, monkeypatch):
    kinds = "wrong-number reversed wrong-author wrong-year second-hand better-source two-keys".split()
    for kind in kinds:
        doubt_every_citation(monkeypatch, [FindingKind(kind)])
        assert {finding["kind"] for finding in as_json(run, "a.md", status=0)["findings"]} == {kind}


def test_a_finding_is_dismissed_listed_and_restored(run):
    first, second = ids(as_json(run, "a.md"))
    for said in (run("check", "a.md", "--dismiss", first).stdout, run("check", "a.md").stdout):
        assert first not in said
        assert ": 1 wrong-number; 1 dismissed." in said
    listed = run("check", "a.md", "--show-dismissed").stdout
    assert f"wrong-number (dismissed): Look again. [{first}]" in listed
    assert ": 1 wrong-number; 1 dismissed." in listed
    for reply in (as_json(run, "a.md", "--restore", first), as_json(run, "a.md")):
        assert (ids(reply), reply["dismissed"]) == ([first, second], 0)


def test_a_dismissed_finding_does_not_fail_the_check(run, monkeypatch):
    doubt_every_citation(monkeypatch, [FindingKind.RETRACTED])
    first, second = ids(as_json(run, "a.md", status=1))
    run("check", "a.md", "--dismiss", first, status=1)
    run("check", "a.md", "--dismiss", second, "--show-dismissed", status=0)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ("--dismiss 0123abcd", "No finding of this manuscript has the id 0123abcd"),
        ("--restore 0123abcd", "No finding of this manuscript has the id 0123abcd"),
        ("--dismiss naps", "“naps” is not a finding's id"),
        ("--restore {}", "either --dismiss or --restore"),
    ],
)
def test_a_wrong_id_is_refused_and_nothing_changes(run, wrong, message):
    first, _ = ids(as_json(run, "a.md"))
    refusal = as_json(run, "a.md", "--dismiss", first, *wrong.format(first).split(), status=2)
    assert message in refusal["error"]["message"]
    assert as_json(run, "a.md")["dismissed"] == 0


@pytest.mark.parametrize(
    ("suffix", "content", "part"),
    [
        ("docx", docx(paragraph("Naps raise recall ", word_citation(NAPS), ".")), "word/comments.xml"),
        ("odt", odt(f"<text:p>Naps raise recall {reference_mark(NAPS)}.</text:p>"), "content.xml"),
    ],
    ids=["docx", "odt"],
)
def test_a_comment_quotes_the_paper_and_gives_the_id(run, suffix, content, part):
    Path(name := f"a.{suffix}").write_bytes(content)
    (id,) = ids(as_json(run, name, "--comments"))
    lines = list(etree.fromstring(parts_of(Path(f"a.checked.{suffix}").read_bytes())[part]).itertext())
    assert f"The paper says (page 4): “{AS_SHOWN}”" in lines
    assert f"To dismiss this, run the check with --dismiss {id}" in lines
    assert ids(as_json(run, f"a.checked.{suffix}")) == [id]
    assert as_json(run, name, "--comments", "--dismiss", id, "--show-dismissed")["written"] == []
