import json
import re
import shlex
import sys
from pathlib import Path

import psutil
import pytest

from citecue.api.client import Client
from tests.support.citing_library import TIDES
from tests.support.fakes import paper, write_library
from tests.support.programs import citecue, eventually
from tests.support.routes import ask_server

LEFT_BEHIND = "[class*=citecue], [id*=citecue], [href*=citecue], [data-pane*=citecue], [data-l10n-id*=citecue]"
REGISTERED = """const probe = document.documentElement.appendChild(document.createElement("div"));
probe.className = "citecue-panel";
const isStyled = window.getComputedStyle(probe).display === "flex";
probe.remove();
const { ItemTreeManager, Reader, PreferencePanes } = Zotero;
return [ItemTreeManager.getCustomColumns(), Reader._registeredListeners, PreferencePanes.pluginPanes, isStyled];"""
LIBRARY_STATE = (
    "return Zotero.DB.columnQueryAsync('SELECT key || clientDateModified FROM items UNION SELECT key FROM collections')"
)


def test_the_first_run_counts_its_steps_on_one_bar_and_never_says_that_nothing_matches(desk):
    indexing = [(status, summary, bar) for status, summary, bar in desk.first_run if bar is not None]
    steps = [int(re.match(r"Step (\d) of 7: ", status)[1]) for status, _, _ in indexing]
    bars = [bar for _, _, bar in indexing]
    assert (steps, bars) == (sorted(steps), sorted(bars))
    assert len(set(steps)) > 1
    assert any("has not finished reading" in summary for _, summary, _ in indexing)
    assert not any("No match" in summary for _, summary, _ in desk.first_run)


def test_a_stopped_backend_is_reported_and_one_click_starts_it(desk):
    desk.select("Deep Residual")
    desk.see(".citecue-sentence")
    psutil.Process(desk.backend().address.pid).terminate()
    desk.see(
        ".citecue-section .citecue-status", "CiteCue is not running." if sys.platform != "win32" else "CiteCue stopped"
    )
    desk.see_no(".citecue-sentence")
    desk.bounds("return document.querySelector('.citecue-section')")
    desk.screenshot(desk.folder / "stopped.png")
    desk.click_on(".citecue-status button", "Start CiteCue")
    desk.see(".citecue-sentence")


def test_a_pause_is_shown_with_no_bar_and_one_click_ends_it(desk):
    desk.select("Deep Residual")
    desk.ask("pause", paused=True)
    desk.see(".citecue-section .citecue-status", "Indexing is paused.")
    assert desk.ask("sync")["progress"]["id"] == "paused"
    desk.see(".citecue-sentence")
    desk.see_no(".citecue-status progress")
    desk.click_on(".citecue-status button", "Resume")
    desk.see_no(".citecue-status", "paused")
    assert not desk.ask("status")["paused"]


def test_with_no_backend_the_install_command_is_shown_and_a_broken_one_says_why(desk, tmp_path):
    desk.click_on("#citecue-button")
    desk.set("home", str(tmp_path))
    try:
        assert desk.see(".citecue-command code") == "pipx install ."
        assert "Python 3.11" in desk.texts(".citecue-install li")[0]
        desk.screenshot(desk.folder / "missing.png")
        broken = [sys.executable, "-c", "raise SystemExit('No module named citecue')"]
        (tmp_path / "launch.json").write_text(json.dumps({"command": broken}), encoding="utf-8")
        assert desk.see(".citecue-status samp") == "No module named citecue"
    finally:
        desk.set("home", "")
    desk.see(".citecue-filter .citecue-remark", "Type a question")


@pytest.mark.skipif(sys.platform == "win32", reason="HOME does not move the user's folder there")
def test_a_backend_that_has_never_run_is_found_where_pipx_puts_it(desk, tmp_path):
    program = desk.folder / "user/.local/bin/citecue"
    program.parent.mkdir(parents=True)
    program.symlink_to(Path(sys.executable).with_name("citecue"))
    desk.set("home", str(tmp_path))
    try:
        assert ask_server(eventually(lambda: Client.find(tmp_path)), "status")["library"] == str(desk.data)
    finally:
        program.unlink()
        desk.set("home", "")


def test_the_command_shown_for_another_library_switches_to_this_one(desk, tmp_path):
    citecue("index", "--library", write_library(tmp_path / "other.json", paper("a", "Bees")), "--home", desk.home)
    desk.click_on("#citecue-button")
    assert "other.json" in desk.see(".citecue-status", "not this Zotero’s library")
    program, *arguments = shlex.split(desk.see(".citecue-command code"))
    assert program == "citecue"
    citecue(*arguments)
    desk.see_no(".citecue-command")
    desk.select("Deep Residual")
    desk.see(".citecue-sentence")


def test_disabling_leaves_nothing_behind_and_looking_changes_nothing(desk):
    note = desk.new_note("<p>Residual connections help very deep networks.</p>")
    before = desk.run(LIBRARY_STATE)
    desk.select("Deep Residual")
    desk.see(".citecue-sentence")
    desk.click_on("#citecue-button")
    desk.type("networks")
    desk.see(".citecue-filter li")
    desk.run("await ZoteroPane.selectItem(args[0])", note)
    desk.see(".citecue-note .citecue-remark, .citecue-note li")
    server = psutil.Process(desk.backend().address.pid)
    assert all(desk.run(REGISTERED))

    desk.enable_plugin(False)
    try:
        server.wait(30)
        assert not (desk.home / "server.json").exists()
        desk.select("Deep Residual")
        eventually(
            lambda: not desk.run("return [...document.querySelectorAll(args[0])].map(e => e.outerHTML)", LEFT_BEHIND),
            10,
        )
        assert desk.run(REGISTERED) == [[], [], [], False]
        assert desk.run(LIBRARY_STATE) == before
    finally:
        desk.enable_plugin(True)
    desk.select("Attention Is All")
    desk.see(".citecue-sentence")


def test_after_a_restart_in_chinese_the_backend_is_started_again(desk):
    server = psutil.Process(desk.backend().address.pid)
    desk.run("Services.locale.requestedLocales = ['zh-CN']")
    desk.toggle_columns()
    desk.restart()
    try:
        assert not server.is_running()
        assert eventually(lambda: Client.find(desk.home)).address.pid != server.pid
        desk.select(TIDES)
        desk.see(".citecue-cited-by .citecue-source", "Elm 2020 的引用")
        desk.select("Deep Residual")
        desk.see("button.citecue-move", "方法")
        desk.click_on("#citecue-button")
        desk.type("neural network")
        desk.see(".citecue-filter .citecue-remark", "篇匹配")
        desk.bounds("return document.querySelector('.citecue-section')")
        desk.see(".row .cell[class*=method]", "They ")
        desk.ask("pause", paused=True)
        desk.see(".citecue-status", "索引已暂停。继续")
        desk.screenshot(desk.folder / "chinese.png")
    finally:
        desk.toggle_columns()
        desk.run("Services.locale.requestedLocales = ['en-US']")
        desk.restart()
