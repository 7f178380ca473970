"""CiteCue's home folder, and its files."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from typing import Any

from citecue_writer.errors import ExplainedError


def home_folder(setting: str) -> Path:
    """As the `citecue` command finds it, unless the setting names one."""
    if chosen := setting.strip().strip('"') or os.environ.get("CITECUE_HOME"):  # Windows copies a path in quotes
        if not (folder := Path(chosen).expanduser()).is_absolute():
            raise ExplainedError(
                f"CiteCue’s home must be a full path, not “{chosen}”. "
                "Change org.citecue.Writer in the Expert Configuration, or CITECUE_HOME."
            )
        return folder
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"], "citecue")
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "citecue"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share", "citecue")


def read_json(path: Path) -> dict[str, Any]:
    """Empty if it is missing or damaged: the backend writes each of its files anew."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
