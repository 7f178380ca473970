"""Decides which library a command means, and which folder holds its index."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from citecue_core.errors import HomeError
from citecue_core.home import Home, Settings
from citecue_core.library.zotero_profile import find_data_folder

SAMPLE = "sample"
SAMPLE_LIBRARY = Path(__file__).parents[1] / "sample" / "library.json"  # Homes store this path, so it must not move.


@dataclass(frozen=True)
class IndexTarget:
    """Holds the home to index into, and the settings that the command chose."""

    home: Home
    chosen: Settings
    zotero_is_missing: bool = False

    def is_remembered(self) -> bool:
        """Tells whether the home has stored all that was chosen."""
        with suppress(HomeError):
            return (stored := self.home.settings()).overridden_by(self.chosen) == stored
        return False

    def successor(self) -> "IndexTarget | None":
        """Returns the user's own home, once a library has been indexed there while the sample only stood in."""
        own = Home(self.home.folder.parent)
        with suppress(HomeError):  # The next command or start will report it.
            if self.zotero_is_missing and own.settings().library:
                return IndexTarget(own, Settings())
        return None


def target_for_indexing(folder: Path, chosen: Settings) -> IndexTarget:
    """Returns what to index, and where. The sample has its own home, so trying it never costs an index or citekeys."""
    home = Home(folder)
    library = chosen.library or home.settings().library or find_data_folder()
    if library and library != SAMPLE:
        return IndexTarget(home, replace(chosen, library=str(library)))
    home.create()
    return IndexTarget(
        Home(folder / SAMPLE), replace(chosen, library=str(SAMPLE_LIBRARY)), zotero_is_missing=not library
    )


def indexed_home(folder: Path) -> Home | None:
    """Returns the home that has an index: the user's own, else the sample's."""
    homes = (Home(folder), Home(folder / SAMPLE))
    return next((home for home in homes if home.settings().library and home.index_database.exists()), None)
