"""What plugins rely on to be installed, and to start and stop the server."""

import json
import subprocess
import zipfile

from citecue.client import Client
from programs import citecue, eventually


def test_the_plugin_is_saved_with_the_command_that_starts_a_tethered_server(tmp_path, warm_home):
    said = citecue("plugin", "zotero", "--home", warm_home, cwd=tmp_path).stdout
    assert str(tmp_path / "citecue-zotero.xpi") in said
    assert {"manifest.json", "bootstrap.js"} <= set(zipfile.ZipFile(tmp_path / "citecue-zotero.xpi").namelist())

    command = json.loads((warm_home / "launch.json").read_bytes())["command"]
    with subprocess.Popen([*command, "--tethered", "--port", "0"], stdin=subprocess.PIPE) as server:
        eventually(lambda: Client.find(warm_home))
        server.stdin.close()
        assert server.wait(30) == 0
    assert not (warm_home / "server.json").exists()


def test_a_folder_that_is_not_there_is_named(tmp_path):
    done = citecue("plugin", "zotero", "--home", tmp_path, "--output", tmp_path / "absent" / "a.xpi", status=1)
    assert "absent" in done.stderr
