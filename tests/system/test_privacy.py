"""Tests what leaves the machine, and what stays on its disk. test_page.py has the page of another origin."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import programs
from tests.support.citing_library import CITING, CitingLibrary
from tests.support.editor import Editor
from tests.support.programs import citecue

SECRET = "Unpublished quokkas outrun wombats"


@pytest.fixture
def noted(tmp_path, monkeypatch):
    """Notes what Python does in the programs that a test starts, and keeps it from any host but this one."""
    notes = tmp_path / "notes"
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "observer"), prepend=os.pathsep)
    monkeypatch.setenv("OBSERVER_NOTES", str(notes))
    monkeypatch.setenv("OBSERVER_FAULT", SECRET)
    return lambda wanted: [value for kind, value in map(json.loads, notes.read_bytes().splitlines()) if kind == wanted]


@pytest.fixture
def destinations(tmp_path, monkeypatch):
    """Records the hosts and ports that those programs try, from native code too. No connection succeeds."""
    if not shutil.which("strace"):
        (pytest.fail if os.environ.get("CI") and sys.platform == "linux" else pytest.skip)("strace is not on PATH")
    trace = tmp_path / "trace"
    strace = (
        "strace -D -f --seccomp-bpf -A -e trace=connect,sendto,sendmsg,sendmmsg -e inject=connect:error=ENETUNREACH"
    )
    monkeypatch.setattr(programs, "COMMAND", [*strace.split(), "-s", "0", "-o", str(trace), *programs.COMMAND])
    return lambda: set(re.findall(r'sin6?_port=htons\((\d+)\).*?"(.*?)"', trace.read_text(encoding="utf-8")))


@pytest.mark.usefixtures("sample_home")  # The model is downloaded for that fixture.
def test_nothing_but_loopback_is_contacted_once_the_model_is_on_disk(destinations, noted, serve, tmp_path, monkeypatch):
    for name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_OFFLINE", "HF_HUB_DISABLE_TELEMETRY"):
        monkeypatch.delenv(name, raising=False)
    home, library = tmp_path / "home", CitingLibrary(tmp_path)
    server = serve(home, "--library", library.zotero.path, "--encoder", "english")
    assert server.settled()["state"] == "ready"
    assert server.best(CITING)["citekey"] == "tides"
    assert server.post("check", text=f"{CITING} [?]")["findings"]
    assert "@tides" in citecue("suggest", CITING, "--home", home).stdout  # It tries the server, and then the index.
    server.stop()
    library.zotero.add_item("Seagrass meadows store carbon")
    assert json.loads(citecue("index", "--json", "--home", home).stdout)["embedded"] == 1

    assert destinations() == {(str(server.address["port"]), "127.0.0.1")}
    assert set(noted("host")) == {"127.0.0.1"}
    # ONNX Runtime would report in its own time, perhaps after this test. The first of each pair is true in the child.
    assert set(map(tuple, noted("onnxruntime"))) == {(False, "1"), (True, "1")}


def test_a_draft_is_neither_logged_nor_written_even_after_a_fault(noted, serve, warm_home, tmp_path, capfd):
    server = serve(warm_home)
    server.settled()
    editor, path = Editor(warm_home), tmp_path / "draft.md"
    cursed = f"---\nbibliography: cursed.bib\n---\n\n{SECRET} [@he2016‸deep]."
    server.post("check", text=f"{SECRET} in the long run [@he2016deep].")  # It keeps the sentence's vectors.
    assert (warm_home / "computed.sqlite").exists()
    written_at_start = noted("written")

    try:
        book = f"{SECRET} in the long run.\n\n" * 30_000
        server.best(book)
        assert len(str(server.post("fill", text=f"{SECRET} [?].\n\n" * 20, limit=42))) > 2**20
        assert editor.completions(path, f"{SECRET} [@‸].")
        assert noted("written") == written_at_start  # A temporary file would be gone by now.

        (tmp_path / "cursed.bib").touch()  # Reading it raises an error that quotes the draft.
        assert server.request("POST", "/v1/check", {"document": str(path), "text": cursed})[0] == 500
        assert server.request("POST", "/v1/suggest", f'{{"before": "{SECRET}'.encode())[0] == 400
        assert server.request("POST", "/v1/suggest", {"before": [SECRET]})[0] == 400
        editor.notify("textDocument/didOpen", textDocument={"text": SECRET})
        editor.notify("unknown/method", text=SECRET)
        with pytest.raises(AssertionError, match="a fault of its own"):
            editor.hover(path, cursed)
    finally:
        assert editor.quit() == 0
    server.stop()

    editor_log = capfd.readouterr().err + str([editor.heard(f"window/{kind}Message") for kind in ("log", "show")])
    for log in (server.output, editor_log):
        assert "LookupError" in log
        assert "quokkas" not in log
    files = [file for file in tmp_path.rglob("*") if file.is_file() and "encoders" not in file.parts]
    assert [file for file in files if b"quokkas" in file.read_bytes()] == []
    assert set(noted("host")) == {"127.0.0.1"}
