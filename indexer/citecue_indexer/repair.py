"""Setting aside what is damaged in a home, so that the sync makes it anew. Corrections and citekeys are elsewhere."""

from citecue_indexer.errors import CiteCueError, DamagedIndexError
from citecue_indexer.home import Home
from citecue_indexer.records import Problem
from citecue_indexer.store.database import remove_side_files
from citecue_indexer.store.index import open_index


def repair_index(home: Home) -> list[Problem]:
    """The caller holds the index's lock."""
    try:
        with open_index(home) as index:
            index.check()
    except DamagedIndexError as error:
        home.index_database.replace(home.damaged_index)
        remove_side_files(home.index_database)
        return [Problem("damaged index", str(home.damaged_index), f"it was set aside there: {error.__cause__}")]
    return []


def repair_after(error: Exception, home: Home) -> list[Problem]:
    """Nothing, if damage cannot be the cause of this error."""
    is_explained = isinstance(error, CiteCueError | OSError) and not isinstance(error, DamagedIndexError)
    return [] if is_explained else repair_index(home)
