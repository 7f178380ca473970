"""Changes the settings of a running service, whose syncs run in this process with the fake encoder."""

import json
import os

import pytest

from citecue.cli.commands.serve import _SyncReporter
from citecue.server.homes import IndexTarget, target_for_indexing
from citecue.server.service import Service
from citecue.server.web.problems import list_problems
from citecue_core.errors import LibraryError, ModelError, Problem, ProblemKind
from citecue_core.home import Home, Settings
from citecue_indexer.sync import sync
from tests.support.fakes import FakeModels, engine_of, paper, write_library
from tests.support.pdf_folder import OTTERS, TIDES, write_paper, write_scan
from tests.support.programs import eventually
from tests.support.zotero_fixture import ZoteroFolder

pytestmark = pytest.mark.usefixtures("one_pdf_reader")


class Models(FakeModels):
    def encoder(self, setting, known_as=None, workload=0):
        if setting == "nobody/nothing":
            raise ModelError("nobody/nothing could not be downloaded.")
        return super().encoder(setting)


class InProcess:
    was_stopped = False

    def __init__(self, home, chosen):
        self.home, self.chosen = home, chosen

    def events(self):
        yield sync(self.home, self.chosen, lambda _: None, Models())

    def stop(self):
        pass


class Served:
    def __init__(self, service, client):
        self.service, self.client = service, client

    def get(self, route):
        eventually(lambda: self.service.status().state != "indexing")
        return self.client.get(f"/v1/{route}").json

    def change(self, **fields):
        self.get("status")
        return self.client.post("/v1/change-setting", json=fields).json

    def titles(self):
        return {item["title"] for item in self.get("items")["items"]}


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


@pytest.fixture
def start(home, client_of, monkeypatch):
    monkeypatch.setattr("citecue.server.service.IndexerProcess", InProcess)
    monkeypatch.setattr("citecue.server.homes.find_data_folder", lambda: None)
    services = []

    def start(library=None):
        target = target_for_indexing(home.folder, Settings(library and str(library), encoder="fake"))
        target.home.create()
        services.append(service := Service(target, None, lambda _: None))
        service.start()
        return Served(service, client_of(service, home))

    yield start
    for service in services:
        service.stop()


@pytest.fixture
def corals(tmp_path):
    return write_library(tmp_path / "corals.json", paper("coral", "Corals"))


@pytest.fixture
def owls(tmp_path):
    return write_library(tmp_path / "owls.json", paper("owl", "Owls"), paper("bat", "Bats"))


def test_another_library_is_warned_of_and_then_stored_and_served(start, home, corals, owls):
    served = start(corals)
    assert "has 2 items" in served.change(library=str(owls))["warning"]
    assert (served.titles(), home.settings().library) == ({"Corals"}, str(corals))
    assert served.change(library=f' "{owls}" ', confirmed=True) == {"warning": None}
    assert (served.titles(), home.settings().library) == ({"Owls", "Bats"}, str(owls))


def test_a_bad_value_is_refused_with_its_cause_and_changes_nothing(start, home, corals, tmp_path):
    served = start(corals)
    before = served.get("settings"), home.settings()
    (empty := tmp_path / "empty").mkdir()
    (broken := tmp_path / "broken.json").write_text("[{", encoding="utf-8")
    for fields, cause in [
        ({"library": str(tmp_path / "gone.bib")}, "gone.bib cannot be opened"),
        ({"library": "papers.bib"}, "not a whole path"),
        ({"library": "~nobody-at-all/a\0"}, "not a whole path"),
        ({"library": str(tmp_path / ("a" * 4000))}, "cannot be opened"),
        ({"library": ""}, "cannot be empty"),
        ({"library": str(broken)}, "broken.json"),
        ({"library": str(empty)}, "no PDF"),
        ({"manuscripts": str(corals)}, "no folder of manuscripts"),
        ({"leave_out": ["Diary"]}, "no library or collection “Diary”"),
        ({"encoder": str(empty)}, "no .safetensors"),
        ({"judge": str(empty)}, "lacks model.safetensors"),
        ({"coresc": str(empty)}, "no CoreSC head"),
        ({"filing": "dice"}, "one of kernel"),
        ({"filing": "gcn", "judge": "off"}, "exactly one"),
    ]:
        error = served.change(**fields, confirmed=True)["error"]
        assert (error["code"], cause in error["message"], " --" in error["message"]) == ("bad_request", True, False)
    assert (served.get("settings"), home.settings()) == before


def test_a_value_that_fails_only_in_the_sync_is_given_up(start, home, corals):
    served = start(corals)
    assert "indexed again" in served.change(encoder="nobody/nothing")["warning"]
    served.change(encoder="nobody/nothing", confirmed=True)
    settings = served.get("settings")
    assert (settings["encoder"], settings["is_saving"], home.settings().encoder) == ("fake", False, "fake")
    assert "could not be downloaded" in settings["refusal"]
    served.change(filing="neighbours")
    assert (served.get("settings")["refusal"], home.settings().filing) == (None, "neighbours")


def test_a_change_ends_a_pause(start, home, corals, tmp_path):
    served = start(corals)
    served.get("status")
    served.service.pause(True)
    served.change(manuscripts=str(tmp_path))
    assert (served.get("status")["paused"], home.settings().manuscripts) == (False, str(tmp_path))
    served.change(manuscripts="")
    assert served.get("settings")["manuscripts"] == home.settings().manuscripts == ""


def test_a_library_that_has_moved_is_mended(start, corals, tmp_path):
    served = start(corals)
    served.get("status")
    moved = corals.rename(tmp_path / "moved.json")
    served.service.request_sync()
    assert served.get("status")["error"]["code"] == "library_unreadable"
    assert "no library at" in served.change(filing="logistic")["error"]["message"]
    served.change(library=str(moved), confirmed=True)
    assert served.get("status")["library"] == str(moved)
    assert served.get("status")["error"]["code"] == "model_unavailable"  # The fake encoder has no export.


@pytest.mark.parametrize("was_given", [True, False])
def test_a_zotero_that_was_found_and_cannot_be_read_does_not_end_the_server(home, monkeypatch, was_given):
    monkeypatch.setattr("citecue.cli.commands.serve.interrupt_main", lambda _: None)
    chosen = Settings(library=str(home.folder / "Zotero"))
    reporter = _SyncReporter(IndexTarget(home, chosen), chosen if was_given else Settings())
    reporter.report(LibraryError("It is damaged."))
    assert bool(reporter.fatal) == was_given


def test_the_sample_gives_way_only_to_a_library_that_works(start, home, owls, tmp_path):
    served = start()
    (folder := tmp_path / "Papers").mkdir()
    (folder / "broken.pdf").write_bytes(b"no PDF")
    served.change(library=str(folder), confirmed=True)
    settings = served.get("settings")
    assert (settings["library"], "no PDF that can be read" in settings["refusal"]) == ("sample", True)
    served.change(library=str(owls), confirmed=True)
    assert served.titles() == {"Owls", "Bats"}
    assert "yours is kept" in served.change(library="sample")["warning"]
    served.change(library="sample", confirmed=True)
    assert (served.get("status")["items"], home.settings().library) == (42, str(owls))


def test_a_collection_is_left_out_and_comes_back(start, tmp_path):
    zotero = ZoteroFolder(tmp_path / "Zotero")
    zotero.add_item("Corals")
    zotero.add_item("My dreams", collections=[zotero.add_collection("Diary", zotero.add_collection("Home"))])
    served = start(zotero.path)
    assert served.get("settings")["can_leave_out"] == ["Home", "Home/Diary"]
    assert "leaves 1 item" in served.change(leave_out=["Home/Diary"])["warning"]
    served.change(leave_out=["Home/Diary"], confirmed=True)
    assert served.titles() == {"Corals"}
    served.change(leave_out=[], confirmed=True)
    assert served.titles() == {"Corals", "My dreams"}


def test_the_key_to_zotero_is_never_sent(start, corals, monkeypatch):
    monkeypatch.setenv("ZOTERO_API_KEY", "s3cret key")  # It is malformed, so it is refused before any connection.
    served = start(corals)
    replies = [served.get("settings"), served.change(library="zotero:web")]
    assert (replies[0]["has_zotero_key"], "letters and digits" in replies[1]["error"]["message"]) == (True, True)
    assert "s3cret" not in json.dumps(replies)


def test_each_file_that_was_not_read_is_listed_with_its_paper_and_counted(start, tmp_path):
    zotero = ZoteroFolder(tmp_path / "Zotero")
    write_scan(scan := tmp_path / "scan.pdf", b"\x80" * 16)
    write_paper(whole := tmp_path / "whole.pdf", OTTERS)
    zotero.link_file(zotero.add_item(OTTERS), whole)
    zotero.link_file(zotero.add_item(TIDES), scan)
    zotero.link_file(zotero.add_item("Moved"), tmp_path / "gone.pdf")
    zotero.attach(zotero.add_item("Slides"), "talk.pptx", b"", "application/vnd.ms-powerpoint")
    zotero.add_item("")
    served = start(zotero.path)
    groups = {group["kind"]: group for group in served.get("problems")["groups"]}
    assert {kind: [one["title"] for one in group["problems"]] for kind, group in groups.items()} == {
        "file without text": [TIDES],
        "missing attachment": ["Moved"],
        "file of a kind that is not read": ["Slides"],
        "no title or abstract": [""],
    }
    [listed] = groups["file without text"]["problems"]
    assert (listed["where"], "OCR" in listed["cause"]) == (str(scan), True)
    assert served.get(f"items/{listed['item']}")["title"] == TIDES
    assert served.get("status")["problems"] == dict.fromkeys(groups, 1)


def test_every_kind_of_problem_has_advice(tmp_path):
    catalogue = engine_of(tmp_path, paper("coral", "Corals")).catalogue
    groups = list_problems(catalogue, [Problem(kind, "here", "why") for kind in ProblemKind]).groups
    assert {group.kind for group in groups if group.advice} == set(ProblemKind)


def test_a_folder_is_listed_with_its_folders_first(client_of, tmp_path):
    client = client_of(Service(IndexTarget(Home(tmp_path), Settings()), None, print))
    (folder := tmp_path / "mine" / "zoo").mkdir(parents=True)
    for name in ("a.bib", ".hidden"):
        (folder.parent / name).touch()
    listing = client.post("/v1/folder", json={"path": f"{folder.parent}{os.sep}gone{os.sep}x.bib"}).json
    assert (listing["path"], listing["parent"]) == (str(folder.parent), str(tmp_path))
    assert [(entry["name"], entry["is_folder"]) for entry in listing["entries"]] == [("zoo", True), ("a.bib", False)]
