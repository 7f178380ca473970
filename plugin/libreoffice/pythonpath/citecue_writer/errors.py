class ExplainedError(Exception):
    """Its message is for the user."""


class UnreachableError(ExplainedError):
    def __init__(self) -> None:
        super().__init__("CiteCue did not answer. Run “citecue doctor” in a terminal to see why.")


def explained(error: Exception) -> str:
    if isinstance(error, ExplainedError):
        return str(error)
    return f"CiteCue’s extension failed: {type(error).__name__}: {error}"
