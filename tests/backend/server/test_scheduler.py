from queue import SimpleQueue

import pytest

from citecue.server import scheduler as module
from citecue.server.scheduler import SyncScheduler, SyncState
from citecue_core.progress import Progress, Stage
from tests.support.programs import eventually

SECONDS = 60


class ScriptedIndexer:
    """Reports what the test gives it, and ends on None."""

    def __init__(self):
        self.script, self.was_stopped = SimpleQueue(), False

    def events(self):
        return iter(self.script.get, None)

    def stop(self):
        self.was_stopped = True
        self.script.put(None)


class Syncs:
    def __init__(self):
        self.started, self.heard = SimpleQueue(), SimpleQueue()
        self.scheduler = SyncScheduler(self._sync)

    def _sync(self):
        for event in self.scheduler.supervise(self._start):
            self.heard.put(event)

    def _start(self):
        self.started.put(indexer := ScriptedIndexer())
        return indexer

    def next_indexer(self):
        return self.started.get(timeout=SECONDS)

    def report(self, indexer, progress):
        indexer.script.put(progress)
        assert self.heard.get(timeout=SECONDS) == progress


@pytest.fixture
def syncs():
    syncs = Syncs()
    syncs.scheduler.start()
    yield syncs
    syncs.scheduler.stop()


def test_all_requests_during_a_sync_are_served_by_one_more(syncs):
    first = syncs.next_indexer()
    for _ in range(3):
        syncs.scheduler.request()
    first.script.put(None)
    syncs.next_indexer().script.put(None)
    eventually(lambda: syncs.scheduler.state() == SyncState(is_paused=False, progress=None))
    assert (syncs.started.empty(), first.was_stopped) == (True, False)


def test_a_pause_ends_the_indexer_and_shows_its_count_until_another_resumes(syncs):
    first = syncs.next_indexer()
    syncs.report(first, Progress(Stage.EMBEDDING, 32, 100, 9))
    syncs.scheduler.pause(True)
    assert (first.was_stopped, syncs.scheduler.state()) == (True, SyncState(True, Progress(Stage.PAUSED, 32, 100)))
    syncs.scheduler.pause(False)
    assert syncs.next_indexer() is not first


def test_the_count_and_the_bar_go_on_from_where_they_were_paused(syncs):
    before = Progress(Stage.EMBEDDING, 64, 398, step=2, share=0.1)
    syncs.report(syncs.next_indexer(), before)
    syncs.scheduler.pause(True)
    syncs.scheduler.pause(False)
    second = syncs.next_indexer()
    syncs.report(second, Progress(Stage.LIBRARY))
    assert syncs.scheduler.state().progress == before
    syncs.report(second, Progress(Stage.EMBEDDING, 64, 500, step=2, share=0.08))
    assert syncs.scheduler.state().progress == Progress(Stage.EMBEDDING, 64, 500, step=2, share=0.1)
    syncs.report(second, later := Progress(Stage.GRAPH, step=4, share=0.7))
    assert syncs.scheduler.state().progress == later


def test_a_change_restarts_only_a_run_that_has_long_to_go(syncs, monkeypatch):
    monkeypatch.setattr(module, "_LONG_RUN_SECONDS", -1)
    first = syncs.next_indexer()
    syncs.report(first, Progress(Stage.EMBEDDING, 32, 9000, 600))
    assert not first.was_stopped
    syncs.scheduler.request()
    monkeypatch.setattr(module, "_LONG_RUN_SECONDS", 0)
    syncs.report(first, Progress(Stage.EMBEDDING, 8999, 9000, 0))
    assert not first.was_stopped
    monkeypatch.setattr(module, "_LONG_RUN_SECONDS", -1)
    syncs.report(first, Progress(Stage.PASSAGES, 32, 9000, 600))
    assert first.was_stopped
    assert syncs.next_indexer() is not first
