"""Keeps slow work from one request to the next, so that a long check can go on in rounds and an edit costs little."""

import math
import threading
import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from cachetools import LRUCache

from citecue.api.replies import RoundStage

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


@dataclass
class Budget:
    """Holds a request's deadline, and the progress of its first unfinished step, or else of its last step."""

    deadline: float = math.inf
    done: int = 0
    total: int = 0
    stage: RoundStage = "reading"
    began: float | None = None  # The request came at this time. It is None once new work has started.

    def start_work(self) -> None:
        """Allows new work as much time as it took to reach it, or a long draft's rounds would do little but repeat."""
        if self.began is not None:
            self.deadline, self.began = max(self.deadline, 2 * time.monotonic() - self.began), None

    @property
    def is_spent(self) -> bool:
        return time.monotonic() > self.deadline

    @property
    def is_finished(self) -> bool:
        return self.done == self.total

    def report(self, done: int, total: int, stage: RoundStage) -> None:
        if self.is_finished:
            self.done, self.total, self.stage = done, total, stage


class BudgetedCache(Generic[Key, Value]):
    """Computes missing values in batches until the time is up, and keeps the most recently used."""

    def __init__(self, size: int, batch: int = 1, stage: RoundStage = "reading") -> None:
        self._size, self._batch, self._stage = size, batch, stage
        self._values: LRUCache[Key, Value] = LRUCache(math.inf)  # `values` trims it, as its limit varies.
        self._lock = threading.Lock()

    def values(
        self, keys: Sequence[Key], compute: Callable[[list[Key]], Sequence[Value]], budget: Budget
    ) -> dict[Key, Value]:
        """Returns the values that there was time for.

        Asking again always gets further: one batch is done however late it is, and all of one request's values are
        kept, however many they are.
        """
        wanted = dict.fromkeys(keys)
        with self._lock:
            found = {key: self._values[key] for key in wanted if key in self._values}
        missing = [key for key in wanted if key not in found]
        for start in range(0, len(missing), self._batch):
            budget.start_work()
            batch = missing[start : start + self._batch]
            found.update(zip(batch, compute(batch), strict=True))
            if budget.is_spent:
                break
        with self._lock:
            self._values.update(found)
            while len(self._values) > max(self._size, len(wanted)):
                self._values.popitem()
        budget.report(len(found), len(wanted), self._stage)
        return found
