"""Python's cycle collector, which would take a third of the time that reading a library takes, and find nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # this pair makes the new objects old, or the next allocation would have them all examined
        gc.unfreeze()
        if was_running:
            gc.enable()
