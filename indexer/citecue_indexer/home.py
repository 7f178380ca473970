"""CiteCue's own folder, and the settings that it remembers."""

import json
import os
import tempfile
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from citecue_indexer.errors import HomeError


@dataclass(frozen=True)
class Settings:
    """Paths are absolute. None means not chosen."""

    library: str | None = None
    manuscripts: str | None = None
    encoder: str | None = None
    coresc: str | None = None  # the folder of the optional head; "" turns it off
    filing: str | None = None  # a FilingMethod

    def overridden_by(self, other: "Settings") -> Self:
        return replace(self, **{name: value for name, value in asdict(other).items() if value is not None})


@dataclass(frozen=True)
class Home:
    folder: Path

    @property
    def index_database(self) -> Path:
        return self.folder / "index.sqlite"

    @property
    def user_database(self) -> Path:
        return self.folder / "user.sqlite"

    @property
    def encoders(self) -> Path:
        return self.folder / "encoders"

    @property
    def _settings_file(self) -> Path:
        return self.folder / "settings.json"

    def create(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise HomeError(
                f"{self.folder} cannot be made: {error.strerror}. Give another folder to --home."
            ) from error

    def settings(self) -> Settings:
        stored = self._stored_settings()
        return Settings(**{field.name: stored.get(field.name) for field in fields(Settings)})

    def remember(self, chosen: Settings) -> None:
        # Settings that a later version wrote are kept.
        if (settings := self.settings().overridden_by(chosen)) != self.settings():
            write_json(self._settings_file, self._stored_settings() | asdict(settings))

    def _stored_settings(self) -> dict[str, Any]:
        if not self._settings_file.exists():
            return {}
        try:
            stored = json.loads(self._settings_file.read_bytes())
            if not isinstance(stored, dict) or any(
                not isinstance(stored.get(f.name), str | None) for f in fields(Settings)
            ):
                raise ValueError("it is not an object of strings")
        except (OSError, ValueError) as error:
            raise HomeError(f"{self._settings_file} cannot be read: {error}. Mend it or delete it.") from error
        return stored


def write_json(path: Path, value: object) -> None:
    """Readers see the old file or the new one, never a part. Only the owner can read it."""
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, suffix=".tmp")
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        json.dump(value, file, indent=2)
    Path(temporary).replace(path)
