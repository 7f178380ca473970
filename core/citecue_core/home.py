"""Describes the home, which is CiteCue's own folder, and the settings that it remembers."""

import json
import os
import stat
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Self

from citecue_core.errors import HomeError

PRIVATE = 0o600
JUDGE_ON = "on"
JUDGE_OFF = "off"
_CONTENTS = (
    *(f"{name}.sqlite*" for name in ("index", "index.damaged", "user", "drafts", "reviews", "computed")),
    *(f"{name}.lock" for name in ("index", "schema", "server")),
    *("encoders", "judge", "sample", "indexer.log", "suspect"),
)


class FilingMethod(StrEnum):
    """Names the ways of proposing collections for unfiled items."""

    KERNEL = "kernel"
    GCN = "gcn"
    LOGISTIC = "logistic"
    NEIGHBOURS = "neighbours"


@dataclass(frozen=True)
class Settings:
    """Holds what the user chose. Paths are absolute, and None means that nothing was chosen."""

    library: str | None = None
    manuscripts: str | None = None
    encoder: str | None = None
    coresc: str | None = None  # It names the folder of the optional head, or is "" to turn that off.
    filing: str | None = None  # It holds the value of a FilingMethod.
    leave_out: tuple[str, ...] | None = None  # It names libraries and collections.
    judge: str | None = None  # It is JUDGE_ON, JUDGE_OFF or the folder of a copy of the model.

    @classmethod
    def from_json(cls, stored: object) -> Self:
        """Returns the settings in parsed JSON, ignoring unknown names. Raises ValueError for a wrong type."""
        if not isinstance(stored, dict):
            raise ValueError("it is not an object")
        values = {field.name: stored[field.name] for field in fields(cls) if stored.get(field.name) is not None}
        names = values.pop("leave_out", None)
        if not isinstance(names, list | None) or not all(
            isinstance(v, str) for v in [*values.values(), *(names or ())]
        ):
            raise ValueError("leave_out must be a list of strings, and each other setting a string")
        return cls(**values, leave_out=None if names is None else tuple(names))

    def overridden_by(self, other: "Settings") -> Self:
        return replace(self, **{name: value for name, value in asdict(other).items() if value is not None})


@dataclass(frozen=True)
class Home:
    folder: Path

    @property
    def index_database(self) -> Path:
        return self.folder / "index.sqlite"

    @property
    def index_lock(self) -> Path:
        """Returns the file that is locked by whoever writes or replaces the index."""
        return self.folder / "index.lock"

    @property
    def damaged_index(self) -> Path:
        return self.folder / "index.damaged.sqlite"

    @property
    def suspect(self) -> Path:
        """Returns the file whose presence makes the next sync begin with a check for damage."""
        return self.folder / "suspect"

    @property
    def user_database(self) -> Path:
        return self.folder / "user.sqlite"

    @property
    def drafts_database(self) -> Path:
        return self.folder / "drafts.sqlite"

    @property
    def reviews_database(self) -> Path:
        return self.folder / "reviews.sqlite"

    @property
    def computed_database(self) -> Path:
        return self.folder / "computed.sqlite"

    @property
    def encoders(self) -> Path:
        return self.folder / "encoders"

    @property
    def judge(self) -> Path:
        return self.folder / "judge"

    @property
    def uploads(self) -> Path:
        """Returns the folder that holds the web page's manuscript while the server is reading it."""
        return self.folder / "uploads"

    @property
    def _settings_file(self) -> Path:
        return self.folder / "settings.json"

    def create(self) -> None:
        """Makes the folder, and makes our files in it private. One that exists may be shared, and keeps its mode."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.encoders.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise HomeError(
                f"{self.folder} cannot be made: {error.strerror}. Give another folder to --home."
            ) from error
        for path in (path for pattern in _CONTENTS for path in self.folder.glob(pattern)):
            make_private(path)

    def mark_suspect(self) -> None:
        with suppress(OSError):  # The fault that led here is the one to report.
            self.suspect.touch(PRIVATE)

    def settings(self) -> Settings:
        if not self._settings_file.exists():
            return Settings()
        try:
            return Settings.from_json(json.loads(self._settings_file.read_bytes()))
        except (OSError, ValueError) as error:
            raise HomeError(f"{self._settings_file} cannot be read: {error}. Mend it or delete it.") from error

    def remember(self, chosen: Settings) -> None:
        """Stores the settings that were chosen, and keeps the others."""
        remembered = self.settings()
        if (settings := remembered.overridden_by(chosen)) != remembered:
            write_json(self._settings_file, asdict(settings))


def judge_setting(settings: Settings) -> str:
    """Returns `on`, `off` or a folder. The environment decides for a home in which nothing was chosen."""
    return settings.judge or os.environ.get("CITECUE_JUDGE") or JUDGE_ON


def make_private(path: Path) -> None:
    with suppress(OSError):  # Some file systems have no modes, and a side file of SQLite's may just have gone.
        if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
            path.chmod(mode & 0o700)


def write_json(path: Path, value: object) -> None:
    """Writes a file that only its owner can read. Readers see the old file or the new one, never a part."""
    temporary = path.with_name(f"{path.name}.tmp")  # The name is fixed, so that kills cannot pile up such files.
    try:
        temporary.unlink(missing_ok=True)
        with open(temporary, "x", encoding="utf-8", opener=partial(os.open, mode=PRIVATE)) as file:
            json.dump(value, file, indent=2)
            file.flush()
            os.fsync(file.fileno())  # Otherwise a power cut could leave the new name on an empty file.
        temporary.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        temporary.unlink(missing_ok=True)
