"""The server is absent, starting, indexing, hung or broken. The editor gets an answer each time, and the reason."""

import json
import time

import psutil
import pytest
from filelock import FileLock

from citecue.api.client import Client
from citecue_core.home import Home, Settings
from tests.support.editor import Editor
from tests.support.programs import eventually
from tests.support.routes import ask_server

pytestmark = pytest.mark.slow  # Each test has a real server.

DRAFT = "Smoking causes carcinoma of the lung [@‸]."


def promptly(ask):
    started = time.monotonic()
    answer = ask()
    assert time.monotonic() - started < 10
    return answer


def test_it_starts_a_server_starts_another_if_that_dies_and_takes_it_along(warm_home, tmp_path):
    editor, paper = Editor(warm_home, check=False), tmp_path / "a.md"
    assert promptly(lambda: editor.keys(paper, DRAFT)) == ["CiteCue is starting. Try again in a few seconds."]

    def server():
        eventually(lambda: editor.keys(paper, DRAFT)[0] == "doll1950smoking")
        return psutil.Process(json.loads((warm_home / "server.json").read_bytes())["pid"])

    first = server()
    assert editor.heard("$/progress")[0]["value"]["kind"] == "begin"
    first.kill()
    second = server()
    assert second.pid != first.pid
    assert editor.quit() == 0
    eventually(lambda: not (warm_home / "server.json").exists(), 30)


def test_while_nothing_is_indexed_yet_it_says_what_is_under_way(tmp_path):
    home = Home(tmp_path / "home")
    home.create()
    (tmp_path / "library.bib").write_text("@misc{a, title={A}}")
    home.remember(Settings(library=str(tmp_path / "library.bib")))
    with FileLock(home.folder / "index.lock"):
        editor = Editor(home.folder, status=True)
        eventually(lambda: "Step 1 of 7: Waiting for another" in editor.keys(tmp_path / "a.md", DRAFT)[0])
        eventually(lambda: editor.heard("citecue/status")[-1]["state"] == "indexing")
        ask_server(Client.find(home.folder), "pause", {"paused": True})
        assert editor.keys(tmp_path / "a.md", DRAFT)[0].startswith("Indexing is paused. Resume it")
        assert editor.quit() == 0
        eventually(lambda: not (home.folder / "server.json").exists(), 30)


def test_a_server_that_cannot_start_gives_its_reason_and_the_bibliography_still_answers(tmp_path):
    (tmp_path / "settings.json").write_text("{")
    (tmp_path / "refs.bib").write_text("@misc{mine, title={My Own Entry}}")
    editor, paper = Editor(tmp_path), tmp_path / "a.tex"
    (told,) = eventually(lambda: editor.keys(paper, r"\cite{‸}") and editor.heard("window/showMessage"))
    assert "settings.json cannot be read" in told["message"]
    assert editor.keys(paper, r"\cite{own‸} \bibliography{refs}") == ["mine", told["message"]]
    assert editor.hover(paper, r"\cite{mi‸ne} \bibliography{refs}").startswith("**My Own Entry**")
    assert editor.quit() == 0


def test_a_hung_server_holds_up_nothing(served, tmp_path):
    editor, process = Editor(served.home, check=False), psutil.Process(served.process.pid)
    process.suspend()
    try:
        assert promptly(lambda: editor.keys(tmp_path / "a.md", DRAFT))[0].startswith("CiteCue")
        assert promptly(editor.quit) == 0
    finally:
        process.resume()
