"""Ways to make a passing plan shorter that need no evolution."""

from itertools import combinations
from math import comb

from hideme_strategies.hurdle import SCREEN_RUNS
from hideme_strategies.problem import Edits
from hideme_strategies.search import Search

TRIAL_COST = 25
"""What trying a plan costs beside its runs."""


def without(plan: Edits, dropped: list[int]) -> Edits:
    return tuple(edit for edit in plan if edit not in dropped)


def prune(search: Search, until: float) -> None:
    """Drop the edits that the best plan does not need, until that share of the work is spent.

    Dropping is screened on a few runs. Only the end of a chain of drops gets the full test.
    """
    judge = search.judge
    while (start := judge.best) and judge.meter.spent < until:
        chain, block = [start], max(1, len(start) // 8)
        while block:
            order = search.guide.least_useful_first(chain[-1])
            for i in range(0, len(order), block):
                shorter = without(chain[-1], order[i : i + block])
                if judge.meter.spent < until and judge.survives(shorter, 2 * SCREEN_RUNS):
                    chain.append(shorter)
            block //= 3 if block != 2 else 2
        if len(chain) == 1:
            return
        low, probe, high = 0, len(chain) - 1, len(chain)
        while low < probe:
            low, high = (probe, high) if judge.passes(chain[probe]) else (low, probe)
            probe = (low + high) // 2


def exhaust(search: Search, until: float) -> None:
    """Try every plan of the next size, for as long as that is likely to fit in the work left."""
    problem, judge = search.problem, search.judge
    edits = problem.removable + problem.addable
    each = TRIAL_COST + 1.5 / max(hurdle.promise for hurdle in judge.hurdles)
    while (size := search.exhausted + 1) <= search.limit:
        count, before = comb(len(edits), size), judge.meter.work
        if size and count > (until - judge.meter.spent) * search.allowance / each:
            return
        for plan in combinations(edits, size):
            judge.meter.spend(TRIAL_COST)
            if judge.passes(plan) or judge.meter.spent > 2 * until:
                return
        search.exhausted = size
        each = (judge.meter.work - before) / count if size else each
