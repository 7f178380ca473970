"""Which library a command means, and which folder holds its index."""

from dataclasses import dataclass, replace
from pathlib import Path

from citecue_indexer.home import Home, Settings
from citecue_indexer.sources.zotero.profile import find_data_folder

SAMPLE = "sample"
SAMPLE_LIBRARY = Path(__file__).parent / "sample" / "library.json"


@dataclass(frozen=True)
class Target:
    home: Home
    chosen: Settings
    zotero_is_missing: bool = False


def target_for_indexing(folder: Path, chosen: Settings) -> Target:
    """The sample has a home of its own, so that trying it never costs anyone their index or citekeys."""
    home = Home(folder)
    library = chosen.library or home.settings().library or find_data_folder()
    if library and library != SAMPLE:
        return Target(home, replace(chosen, library=str(library)))
    home.create()
    return Target(Home(folder / SAMPLE), replace(chosen, library=str(SAMPLE_LIBRARY)), zotero_is_missing=not library)


def indexed_home(folder: Path) -> Home | None:
    homes = (Home(folder), Home(folder / SAMPLE))
    return next((home for home in homes if home.settings().library and home.index_database.exists()), None)
