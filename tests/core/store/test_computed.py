import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from citecue_core.home import Home
from citecue_core.store import computed
from citecue_core.store.computed import remembered


class Model:
    """Gives each text's length many times over, and records what it was asked."""

    def __init__(self, home):
        self.home, self.asked = home, []

    def __call__(self, *texts, name="model"):
        return [output[0] for output in remembered(self.home, name, texts, self._compute)]

    def _compute(self, texts):
        self.asked += texts
        return [np.full(500, len(text), np.float32) for text in texts]


@pytest.fixture
def model(tmp_path):
    return Model(Home(tmp_path))


def test_only_new_inputs_are_computed_and_no_text_is_stored(model):
    assert model("secret", "ab", "secret") == [6, 2, 6]
    assert model("ab", "xyz") + model("ab", name="other") == [2, 3, 2]
    assert model.asked == ["secret", "ab", "xyz", "ab"]
    assert b"secret" not in model.home.computed_database.read_bytes()


def test_a_damaged_file_or_value_is_replaced(model):
    model.home.computed_database.write_bytes(b"rubbish" * 1000)
    assert model("ab") + model("ab") == [2, 2]
    with closing(sqlite3.connect(model.home.computed_database)) as db, db:
        db.execute("UPDATE outputs SET value = zeroblob(1004)")
    assert model("ab") + model("ab") == [2, 2]
    assert model.asked == ["ab", "ab"]


def test_the_oldest_outputs_make_room(model, monkeypatch):
    monkeypatch.setattr(computed, "LARGEST_BYTES", 100_000)
    for batch in range(40):
        model(*(f"{batch} {number}" for number in range(10)))
    assert model.home.computed_database.stat().st_size < 130_000
    model.asked.clear()
    model("0 0", "39 0")
    assert model.asked == ["0 0"]


def test_several_writers_share_the_file(model):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model, ("x" * (n % 9) for n in range(40)))) == [[n % 9] for n in range(40)]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_only_its_owner_can_read_the_file(model):
    model("ab")
    assert {path.stat().st_mode & 0o077 for path in model.home.folder.iterdir()} == {0}


def test_a_folder_that_cannot_be_written_costs_only_time(model, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "touch", refuse)
    assert model("ab") + model("ab") == [2, 2]
    assert model.asked == ["ab", "ab"]
