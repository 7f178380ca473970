"""Faults that the user can mend. Each message names the cause and the fix, and is shown without a traceback."""


class CiteCueError(Exception):
    code = "error"

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": str(self)}


class ReportedError(CiteCueError):
    """One that another process met and told us of."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


class LibraryError(CiteCueError):
    """The library cannot be read as a whole."""

    code = "library_unreadable"


class ModelError(CiteCueError):
    """The encoder, or a file of weights, cannot be fetched or loaded."""

    code = "model_unavailable"


class HomeError(CiteCueError):
    """CiteCue's own folder cannot be used."""

    code = "home_unusable"


def explained(error: CiteCueError | OSError) -> CiteCueError:
    return error if isinstance(error, CiteCueError) else HomeError(f"{error}. Check permissions and free space.")
