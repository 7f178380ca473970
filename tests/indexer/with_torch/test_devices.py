from citecue_core.errors import Problem, ProblemKind
from citecue_core.home import Settings
from citecue_core.progress import Job, Stage
from citecue_core.store.index import open_index
from citecue_indexer.sync import sync
from tests.support.fakes import Indexer, paper, write_library


def test_a_gpu_that_has_no_room_is_told_of_at_once_and_the_index_remembers_where_jobs_ran(tmp_path):
    indexer = Indexer(tmp_path, write_library(tmp_path / "library.json", *(paper(n, f"Naps {n}") for n in range(70))))
    no_room, events = Problem(ProblemKind.GPU_OUT_OF_MEMORY, Job.ENCODING, "it ran on the CPU instead"), []

    def report(progress):
        events.append(progress)
        if (progress.stage, progress.done) == (Stage.EMBEDDING, 0):
            indexer.models.problems, indexer.models.devices = [no_room], {"encoding": "cpu", "graph training": "cuda"}

    summary = sync(
        indexer.home, Settings(str(indexer.library), encoder="fake"), report, indexer.models, warn=events.append
    )
    assert (summary.problems, events.count(no_room)) == ([no_room], 1)
    assert events[events.index(no_room) + 1].done == 32
    assert no_room.as_notice() == "GPU out of memory (encoding): it ran on the CPU instead."
    indexer.models.devices = {}
    indexer.sync()
    with open_index(indexer.home) as index:
        assert index.devices == {"encoding": "cpu", "graph training": "cuda"}
