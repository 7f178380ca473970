"""Kills syncs with SIGKILL, at points picked among their SQL statements and the things that they do to files."""

import json
import os
import random
import shutil
import signal
import sqlite3
import sys
import tempfile
from collections import defaultdict
from functools import partial
from itertools import count, cycle, islice

import pytest

from citecue.catalogue.catalogue import Catalogue
from tests.support.busy_library import contents, in_a_child, needs_fork

pytestmark = [needs_fork, pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")]


def watched_sync(library, home, on_step):
    """Syncs, and gives `on_step` each step's number and stage. Its hooks stay, so only a child may call it."""
    steps, stages, connect = count(), ["start"], sqlite3.connect

    def step(*_):
        on_step(next(steps), stages[-1])

    def traced(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(step)
        return db

    def audit(event, arguments):
        if event in ("open", "os.rename", "os.remove") and str(arguments[0]).startswith(str(home.folder)):
            step()

    sqlite3.connect, tempfile.tempdir = traced, str(library.folder)
    sys.addaudithook(audit)
    library.sync(home, lambda progress: stages.append(progress.stage))


def steps_by_stage(library, home):
    def record():
        steps = defaultdict(list)
        watched_sync(library, home, lambda number, stage: steps[stage].append(number))
        file.write_text(json.dumps(steps), encoding="utf-8")

    file = library.folder / "steps.json"
    assert in_a_child(record) == 0
    return json.loads(file.read_bytes())


def die_at(point, number, _):
    if number == point:
        os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.parametrize(("is_update", "kills"), [(False, 50), (True, 12)], ids=["first index", "update"])
def test_each_resumed_index_equals_a_clean_one(library, is_update, kills):
    def fresh_home(name):
        if is_update:
            shutil.copytree(earlier.folder, library.home(name).folder)
        return library.home(name)

    library.sync(earlier := library.home("earlier"))
    if is_update:
        library.change()
    stages = steps_by_stage(library, clean := fresh_home("clean"))
    expected = contents(clean)
    of_pdf_folders = {"guesses", "pdf_files", "pdf_versions", "record_corrections"}
    empty = {table for table, rows in expected.items() if not rows}
    assert empty == {"move_corrections", "decisions", "dismissals", "left_out", *of_pdf_folders}

    chance = random.Random(9)
    for trial, (stage, steps) in enumerate(islice(cycle(stages.items()), kills)):  # Short stages get their share.
        home, point = fresh_home(f"killed-{trial}"), chance.choice(steps)
        assert in_a_child(partial(watched_sync, library, home, partial(die_at, point))) == -signal.SIGKILL
        if home.index_database.exists():  # A server can answer from what is there.
            shutil.copytree(home.folder, (served := library.home(f"served-{trial}")).folder)
            assert len(Catalogue.load(served).items) in (0, len(expected["items"]))
        assert library.sync(home).problems == [], (stage, point)
        assert contents(home) == expected, (stage, point)
