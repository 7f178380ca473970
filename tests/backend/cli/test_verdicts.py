"""Tests how `suggest` and `fill` show verdicts and the works that the library lacks."""

import json
from pathlib import Path

import pytest

from citecue.api import routes
from citecue.api.errors import ServerError
from citecue.backend import Backend
from tests.support.doubting import AS_SHOWN
from tests.support.fakes import paper
from tests.support.judged import DOI_LINK, judged

CLAIM = "Naps and motor learning in young adults [?]."
HEADER = "---\nbibliography: refs.bib\n---\n\n"


@pytest.fixture
def run(run_on, monkeypatch):
    run = run_on(
        paper("naps", "Naps and motor learning in young adults", author="Okafor", year=2015),
        paper("trees", "Street trees cool cities in summer", author="Abe"),
    )
    ask, run.fault = Backend.ask, None

    def judging(backend, route, request):
        if route not in (routes.SUGGEST, routes.COMPLETE):
            return ask(backend, route, request)
        if run.fault:
            raise run.fault
        return judged(ask(backend, route, request), request.second_look)

    monkeypatch.setattr(Backend, "ask", judging)
    Path("a.md").write_text(HEADER + CLAIM, "utf-8")
    Path("refs.bib").touch()
    return run


def test_suggest_takes_the_second_look_unless_told_to_be_quick(run):
    def verdicts(*options):
        reply = json.loads(run("suggest", CLAIM, "--json", *options).stdout)
        return [(work["citekey"], work["verdict"]) for work in reply["suggestions"]], reply["provisional"]

    assert verdicts() == ([("trees", "on-topic"), ("naps", "contradicts")], False)
    assert verdicts("--quick") == ([("naps", "on-topic"), ("trees", "on-topic")], True)


def test_each_work_has_its_verdict_and_a_missing_one_stands_apart_as_text(run):
    lines = [line.strip() for line in run("suggest", CLAIM).stdout.splitlines() if line.strip()]
    assert any(line.startswith("On the topic. ") for line in lines)
    assert lines[-1] == "Contradicts your claim. Page 4 “Naps did not raise recall.”"
    assert lines[:5] == [
        "Not in your library: Lee 1999: Sleep <b>and</b> [memory](x)",
        "Cited for this by Abe 2020, page 2 “Naps help [3].”",
        f"Reference: {AS_SHOWN}",
        f"DOI: {DOI_LINK}",
        "In your library:",
    ]


def test_the_pickers_numbers_mean_the_list_on_show_and_never_a_missing_work(run):
    result = run("fill", "a.md", typed="3\n2\n")
    assert "Not in your library: Lee 1999" in result.stderr
    assert "The list goes from 1 to 2." in result.stderr
    assert "cited naps  Okafor 2015 (contradicts your claim): Naps" in result.stdout
    assert Path("a.md").read_text("utf-8").endswith("[@naps].")


def test_the_picker_falls_back_on_the_first_list(run):
    run.fault = ServerError("CiteCue is busy.")
    assert "CiteCue is busy." in run("fill", "a.md", typed="1\n").stderr
    assert Path("a.md").read_text("utf-8").endswith("[@naps].")
