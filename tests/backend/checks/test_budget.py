from types import SimpleNamespace

from citecue.checks import cache
from citecue.checks.cache import Budget, BudgetedCache


def test_a_round_that_is_slow_to_reach_new_work_does_as_much_of_it(monkeypatch):
    clock = SimpleNamespace(now=10)
    monkeypatch.setattr(cache, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def compute(batch):
        clock.now += 1
        return batch

    budget = Budget(deadline=2, began=0)
    assert len(BudgetedCache(100).values(range(100), compute, budget)) == 11
    assert len(BudgetedCache(100).values(range(100), compute, budget)) == 1
