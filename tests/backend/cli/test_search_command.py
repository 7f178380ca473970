"""Checks what `citecue search` prints and writes."""

import csv
import json
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from citecue.cli import citecue
from citecue.cli.commands.search import command
from citecue.cli.queries import as_query
from tests.support.citing_library import CLAIM, CitingLibrary
from tests.support.fakes import Indexer, paper
from tests.support.results import ABSTRACT, NOTE, PAGE, SUMMARY, TITLE, answer_with, result
from tests.support.routes import search, show_item
from tests.support.workbooks import read_workbook

CORESC = str(Path(__file__).parents[3] / "coresc")


def test_the_commands_print_pages_links_and_labels(tmp_path, monkeypatch):
    indexer = Indexer(tmp_path, CitingLibrary(tmp_path).zotero.path)
    indexer.models.body_move = "result"
    indexer.sync(coresc=CORESC)
    engine = indexer.engine()
    monkeypatch.setattr("citecue.engine.load_engine", lambda _: engine)

    def run(*arguments):
        return " ".join(CliRunner().invoke(citecue, [*arguments, "--home", str(indexer.home.folder)]).output.split())

    (quote,) = search(engine, {"query": "lumpfish", "moves": ["result"]})["results"][0]["sentences"]
    line = f"Result {CLAIM} [{quote['coresc']}] (page 2) {quote['link']}"
    assert line in run("search", "lumpfish", "--move", "result", "--label", quote["coresc"].lower())
    first = show_item(engine, "review")["sentences"][0]
    assert f"{first['text']} [{first['coresc']}]" in run("show", "review")


@pytest.fixture
def run(run_on):
    return run_on(paper("naps", "Naps"), paper("bees", "Bees", author="Roe"), paper("cod", "Cod"), paper("eel", "Eel"))


@pytest.fixture
def answer(monkeypatch):
    """Gives a function that makes up the results of the list and the table, and returns the list's requests."""

    def answer(*results):
        answer_with(monkeypatch, "citecue.features.search.table.search", *results)
        return answer_with(monkeypatch, "citecue.features.search.search.search", *results)

    return answer


RESULTS = result("naps", TITLE, ABSTRACT), result("bees", PAGE), result("cod", NOTE, close=False)


def lines(printed):
    return [" ".join(line.split()) for line in printed.stdout.splitlines() if line.strip()]


def test_matches_come_before_the_summary_and_the_others_after_it(run, answer):
    asked = answer(*RESULTS)
    assert lines(run("search", "naps")) == [
        *("Naps", "Doe 2020 @naps", "Method Adults slept."),
        *("Bees", "Roe 2020 @bees", "Result Recall rose. (page 4)", PAGE.link),
        *(SUMMARY, "The nearest others, which do not match:", "Doe 2020 @cod", "Cod"),
    ]
    assert (asked[0].limit, asked[0].others) == (None, 3)
    assert lines(run("search", "naps", "--others", "0"))[-1] == SUMMARY
    assert lines(run("search", "naps", "--limit", "1"))[-2:] == [SUMMARY, "--limit leaves out 1 more."]


def test_a_question_with_no_answer_says_so_first(run, answer):
    answer(result("cod", ABSTRACT, close=False))
    assert lines(run("search", "cake")) == [SUMMARY, "The nearest, which do not match:", "Doe 2020 @cod", "Cod"]


def test_a_title_is_quoted_if_nothing_else_matches(run, answer):
    answer(result("naps", TITLE))
    assert lines(run("search", "naps"))[2] == "Title Naps"


def test_a_corrected_move_says_so(run, answer):
    answer(result("naps", replace(ABSTRACT, corrected=True), replace(PAGE, corrected=True)))
    printed = lines(run("search", "naps"))
    assert printed[2:4] == ["Method Adults slept. (corrected)", "Result Recall rose. (corrected) (page 4)"]


def test_json_is_the_routes_reply_to_what_was_given(run):
    assert json.loads(run("search", "naps", "--json").stdout) == search(run.indexer.engine(), {"query": "naps"})
    assert (
        json.loads(run("search", "naps", "--limit", "0", "--json", status=1).stdout)["error"]["code"] == "bad_request"
    )


def test_an_export_keeps_its_summary_out_of_the_csv(run, answer):
    answer(*RESULTS)
    printed = run("search", "naps", "--export", "csv")
    assert [row[0] for row in csv.reader(printed.stdout.splitlines()[1:])] == ["naps", "bees"]
    assert printed.stderr == f"{SUMMARY}\n"


def test_a_workbook_is_written_to_a_new_file_only(run, answer):
    answer(*RESULTS)
    assert run("search", "naps", "-o", "t.XLSX").stderr == f"{SUMMARY}\nWrote 2 papers to t.XLSX.\n"
    assert "t.XLSX exists" in run("search", "naps", "-o", "t.XLSX", "--others", "1", status=1).stderr
    assert [row[0].value for row in read_workbook(Path("t.XLSX").read_bytes())] == ["Citekey", "naps", "bees"]
    assert "Add --output" in run("search", "naps", "--export", "xlsx", status=2).stderr


def test_lost_quotation_marks_are_pointed_out_only_if_they_would_matter(run, answer):
    answer(*RESULTS)
    assert "drops quotation marks" in run("search", "adults slept").stderr
    assert run("search", "adults", "slept").stderr == run("search", "sleep in adults").stderr == ""


def parsed(line):
    return command.make_context("search", shlex.split(line)).params


@pytest.mark.parametrize(
    ("line", "query"),
    [
        ("SVM -kernel", "SVM -kernel"),
        (
            "-mice -neural -ontology -human -linear -mothers sleep",
            "-mice -neural -ontology -human -linear -mothers sleep",
        ),
        ("sleep -@doe2020 -鼠 r = -0.5 - x", "sleep -@doe2020 -鼠 r = -0.5 - x"),
        ('"random forest" genes', '"random forest" genes'),
        ('"random forest" "gene expression"', '"random forest" "gene expression"'),
        ('SVM -"tree kernel"', 'SVM -"tree kernel"'),
        ("""'"random forest"'""", '"random forest"'),
        ('"effect of naps on recall"', "effect of naps on recall"),
        ('"effect of naps on recall" -mice', "effect of naps on recall -mice"),
        ('"which papers used SVM?" parsing', "which papers used SVM? parsing"),
        ('"-kernel SVM"', "-kernel SVM"),
        ('"SVM -kernel" parsing', "SVM -kernel parsing"),
        ("SVM --tag -old -n 5 -kernel --json trees", "SVM -kernel trees"),
        ("SVM -- -label --json", "SVM -label --json"),
    ],
)
def test_the_shell_does_not_change_what_is_asked(line, query):
    assert as_query(parsed(line)["query"]) == query


def test_short_options_still_take_their_values_without_a_space():
    values = parsed("-n5 -mMethod -lgoal -oout.csv --tag=-old SVM")
    expected = {"limit": 5, "moves": ("method",), "labels": ("Goal",), "output": Path("out.csv"), "tags": ("-old",)}
    assert {name: values[name] for name in [*expected, "query"]} == expected | {"query": ("SVM",)}


@pytest.mark.parametrize(
    "mistake", ["--mvoe method", "-move method", "-json", "-limit=5", "—move method", "-x", "-5", "-mmetod", "--tag"]
)
def test_a_mistyped_option_is_wrong_usage(mistake):
    with pytest.raises(click.UsageError):
        parsed(f"SVM {mistake}")
