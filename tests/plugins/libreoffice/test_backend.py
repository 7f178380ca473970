"""Tests how Writer finds, checks, starts and waits for the backend."""

import json
import sys
from dataclasses import replace

import psutil

from citecue.api.client import Client
from citecue.api.discovery import remember_launch
from tests.plugins.libreoffice.documents import paragraph, write_document
from tests.plugins.libreoffice.writer import Writer
from tests.support.programs import eventually

CLAIM = paragraph("Residual connections make very deep networks trainable.")


def test_writer_starts_the_backend_which_ends_with_it(office_programs, warm_home, tmp_path):
    remember_launch(warm_home)
    with Writer(tmp_path) as writer:
        writer.use_home(warm_home)
        writer.open(write_document(tmp_path / "paper.fodt", CLAIM), "trainable")
        writer.suggest("Starting CiteCue")
        # The list may change until the start's sync is done, and Enter takes nothing from a list that has just changed.
        writer.see("He et al. 2016", 120)
        eventually(lambda: (lines := writer.dialog()) and any(line.endswith("PATH”.") for line in lines))
        writer.see("He et al. 2016")
        writer.accept()
        backend = psutil.Process(Client.find(warm_home).address.pid)
        assert not {"PYTHONHOME", "PYTHONPATH"} & set(backend.environ())
        writer.quit()
        eventually(lambda: not (warm_home / "server.json").exists(), 30)


def test_with_no_backend_it_says_how_to_install_one_and_a_fault_is_shown(bare_writer, compose, tmp_path):
    compose(CLAIM, "trainable")
    bare_writer.use_home(tmp_path)
    bare_writer.suggest("pipx install .")
    failing = [sys.executable, "-c", "raise SystemExit('The library “论文” cannot be read.')"]
    (tmp_path / "launch.json").write_text(json.dumps({"command": failing}), encoding="utf-8")
    bare_writer.press("Return")
    assert "Try Again" in bare_writer.see("CiteCue stopped.\n\nThe library “论文” cannot be read.")


def test_a_home_that_is_not_a_full_path_is_named(bare_writer, compose):
    compose(CLAIM, "trainable")
    bare_writer.use_home("my home")
    assert "my home" in "".join(bare_writer.suggest("must be a full path"))


def test_a_port_that_has_changed_hands_gets_no_text(bare_writer, stand_in, compose):
    stand_in.address = replace(stand_in.address, token="another")
    compose(CLAIM, "trainable")
    bare_writer.suggest("not installed")
    assert list(stand_in.requests) == ["/hello"]


def test_writer_can_be_used_while_the_backend_is_silent(bare_writer, stand_in, compose):
    stand_in.is_silent = True
    compose(CLAIM, "trainable.")
    bare_writer.suggest("Looking for sources")
    eventually(lambda: "suggest" in stand_in.requests)
    bare_writer.cancel()
    bare_writer.focus("LibreOffice Writer")
    bare_writer.xdotool("type", " More")
    eventually(lambda: bare_writer.contents()["text"].endswith(" More"), 30)
    assert bare_writer.contents()["marks"] == {}


def test_indexing_shows_its_progress_and_then_the_answer(bare_writer, stand_in, compose):
    ready = dict(stand_in.replies)
    progress = {"summary": "Step 2 of 7: Reading abstracts, 10 of 2,000, about 3 min left"}
    stand_in.replies["status"] = ready["status"] | {"state": "indexing", "edition": "0", "progress": progress}
    stand_in.replies["suggest"] = ready["suggest"] | {"suggestions": []}
    compose(CLAIM, "trainable")
    bare_writer.suggest(progress["summary"])
    stand_in.replies["status"] |= {"paused": True}
    bare_writer.see("Indexing is paused. Resume it")
    stand_in.replies = ready
    assert not any("Reading abstracts" in line for line in bare_writer.see("1  Lee 2020"))
