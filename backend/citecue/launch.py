"""`launch.json`: how a program on the desktop, which does not see the shell's PATH, starts the server."""

import sys
from pathlib import Path

from citecue_indexer.home import write_json


def serve_command(folder: Path) -> list[str]:
    # -P keeps the folder that the starting program happens to be in off the import path.
    return [sys.executable, "-P", "-m", "citecue", "serve", "--home", str(folder)]


def remember_launch(folder: Path) -> None:
    write_json(folder / "launch.json", {"command": serve_command(folder)})
