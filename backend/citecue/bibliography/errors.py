from pathlib import Path

from citecue_indexer.errors import CiteCueError


class BibliographyError(CiteCueError):
    code = "bibliography_unusable"


class NowhereToAddError(BibliographyError):
    """The project has no bibliography that CiteCue may add to. `spare` is a file that could become one."""

    def __init__(self, message: str, spare: Path) -> None:
        super().__init__(message)
        self.spare = spare
