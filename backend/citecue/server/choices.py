"""Makes settings of what the user typed, and holds them until a sync has proved them usable."""

from dataclasses import asdict, replace
from pathlib import Path

from citecue.server.homes import SAMPLE, IndexTarget
from citecue_core.home import JUDGE_OFF, JUDGE_ON, Settings
from citecue_core.models.hub import BUILT_IN
from citecue_indexer.sources import is_path


def chosen_settings(
    library: str | None = None,
    manuscripts: str | None = None,
    encoder: str | None = None,
    coresc: str | None = None,
    judge: str | None = None,
    filing: str | None = None,
    leave_out: tuple[str, ...] = (),
) -> Settings:
    """Returns the settings with absolute paths, since the home remembers them for commands run in other folders."""
    is_folder = encoder and encoder not in BUILT_IN and (Path(encoder).expanduser().is_dir() or encoder[0] in ".~")
    return Settings(
        library=_absolute(library) if library and library != SAMPLE and is_path(library) else library,
        manuscripts=_absolute(manuscripts),
        encoder=_absolute(encoder) if is_folder else encoder or None,
        coresc=_absolute(coresc),
        judge=JUDGE_OFF if judge == "" else judge if judge in (JUDGE_ON, JUDGE_OFF) else _absolute(judge),
        filing=filing,
        leave_out=tuple(filter(None, leave_out)) if leave_out else None,
    )


def _absolute(path: str | None) -> str | None:
    return path and str(Path(path).expanduser().resolve())


class Choices:
    """Holds the settings that were given to this server, until the home has taken them or has been given others.

    From then on the home decides, so that a `citecue index` which runs beside the server is not undone.
    """

    def __init__(self, target: IndexTarget) -> None:
        self.pending = target.chosen
        self._home, self._at_start = target.home, asdict(target.home.settings())

    def drop_settled(self) -> None:
        now = asdict(self._home.settings())
        settled = [
            name
            for name, value in asdict(self.pending).items()
            if now[name] == value or now[name] != self._at_start[name]
        ]
        self.pending = replace(self.pending, **dict.fromkeys(settled))

    def with_change(self, change: Settings) -> "Choices":
        return Choices(IndexTarget(self._home, self.pending.overridden_by(change)))
