import os
from contextlib import nullcontext

import pytest

from benchmarks.common.data import DATA
from citecue_indexer.pdf.extract.reader import PdfReader
from tests.support.programs import Server, citecue, copy_home

os.environ["CITECUE_JUDGE"] = "off"  # Each home would otherwise take seconds and 300 MB for an export of its own.

_SLOW_FIXTURES = {
    "sample_home",
    "serve",
    "real_data",
    "pandoc",
    "typst",
    "rendered",
    "libreoffice",
    "browser",
    "office_programs",
    "zotero_program",
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if not _SLOW_FIXTURES.isdisjoint(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def _keep_quick_tests_alone(request, monkeypatch):
    """Hides outside programs from a test that is not marked slow, and keeps its commands from downloading."""
    if request.node.get_closest_marker("slow"):
        yield
        return
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    yield
    assert _SLOW_FIXTURES.isdisjoint(request.fixturenames), "it asked for a slow fixture by name, so mark it slow"


@pytest.fixture(scope="session")
def real_data():
    """Gives the folder of the benchmark data, which may not be redistributed."""
    if not DATA.is_dir():
        pytest.skip("CITECUE_BENCHMARK_DATA does not name the folder of the real data sets")
    return DATA


@pytest.fixture(scope="session")
def sample_home(tmp_path_factory):
    """Gives the sample, indexed with the real English encoder. Tests only read it."""
    folder = tmp_path_factory.mktemp("indexed")
    citecue("index", "--library", "sample", "--encoder", "english", "--home", folder)
    return folder / "sample"


@pytest.fixture
def warm_home(sample_home, tmp_path):
    """Gives a home of the test's own, in which the real encoder is already exported."""
    return copy_home(sample_home, tmp_path / "home")


@pytest.fixture(scope="module")
def one_pdf_reader():
    """Lets a module's syncs share one PDF reader, since starting its process is most of what a small sync costs."""
    with PdfReader() as reader, pytest.MonkeyPatch.context() as patch:
        for stage in ("folder.papers", "folder.records", "full_texts"):
            patch.setattr(f"citecue_indexer.stages.{stage}.PdfReader", lambda: nullcontext(reader))
        yield


@pytest.fixture
def serve():
    """Starts real servers, and stops them afterwards."""
    servers = []

    def start(home, *arguments, **options):
        servers.append(Server(home, *arguments, **options))
        return servers[-1].wait_until_listening()

    yield start
    for server in servers:
        server.stop()
