"""A limit on the size of files stands in for a full disk, which a test cannot mount."""

from contextlib import contextmanager

import pytest

from citecue.catalogue.catalogue import Catalogue
from citecue_core.errors import CiteCueError, explained
from citecue_core.home import Home, Settings
from citecue_core.models.exported import export
from citecue_core.progress import Stage
from citecue_core.store.computed import remembered
from tests.support.busy_library import contents

resource = pytest.importorskip("resource")


@contextmanager
def disk():
    """Gives a function that fills it. There is room again afterwards."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        yield lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("stage", [Stage.EMBEDDING, Stage.FILES, Stage.PASSAGES])
def test_a_full_disk_is_named_and_the_sync_resumes(library, stage):
    library.sync(clean := library.home("clean"))
    home = library.home()
    with pytest.raises((CiteCueError, OSError)) as raised, disk() as fill:
        library.sync(home, lambda progress: progress.stage == stage and fill())
    assert str(explained(raised.value)).startswith(f"There is no room for {home.folder}")
    assert len(Catalogue.load(home).items) == 39
    assert library.sync(home).problems == []
    assert contents(home) == contents(clean)


def test_an_export_that_finds_no_room_is_named_and_takes_none(library):
    home, encoder = library.home(), library.encoder
    with disk() as fill:
        fill()
        with pytest.raises(OSError, match="encoders"):
            export(home, encoder.info, encoder._tokenizer, lambda path: path.write_bytes(b"weights"))
    assert list(home.encoders.iterdir()) == []


def test_a_full_disk_still_answers_and_keeps_its_files(library):
    home = library.indexed_and_corrected()
    before = contents(home)
    with disk() as fill:
        fill()
        assert Catalogue.load(home).abstracts.embedded == 39
        with pytest.raises(OSError, match=r"settings\.json"):
            home.remember(Settings(encoder="other"))
        with pytest.raises(CiteCueError, match="room"):
            library.sync(home)
    assert contents(home) == before


@pytest.mark.parametrize("earlier", [[], ["old"]], ids=["no file yet", "a file"])
def test_a_full_disk_does_not_keep_a_check_from_the_models_outputs(tmp_path, earlier):
    def lengths(texts):
        return [output[0] for output in remembered(Home(tmp_path), "model", texts, lambda new: [[len(t)] for t in new])]

    if earlier:
        lengths(earlier)
    with disk() as fill:
        fill()
        assert lengths(["old", "newer"]) == [3, 5]
    assert lengths(["old", "newer"]) == [3, 5]
