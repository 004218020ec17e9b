"""Ways to make a passing plan cheaper that need no evolution."""

from itertools import combinations
from math import comb

from hideme_strategies.problem.actions import without
from hideme_strategies.search.incumbent import Incumbent
from hideme_strategies.search.sequential import SCREEN_RUNS

TRIAL_COST = 25
"""What trying a plan costs beside its runs."""


def prune(best: Incumbent, until: float) -> None:
    """Drop the actions that the best plan does not need, until that share of the work is spent.

    Dropping is screened on a few runs. Only the end of a chain of drops gets the full test.
    """
    search, meter = best.search, best.search.meter
    while (start := best.plan) and meter.spent < until:
        chain, block = [start], max(1, len(start) // 8)
        while block:
            order = search.guide.least_useful_first(chain[-1])
            for i in range(0, len(order), block):
                shorter = without(chain[-1], order[i : i + block])
                if meter.spent < until and search.trials.passes(shorter, 2 * SCREEN_RUNS):
                    chain.append(shorter)
            block //= 3 if block != 2 else 2
        if len(chain) == 1:
            return
        low, probe, high = 0, len(chain) - 1, len(chain)
        while low < probe:
            low, high = (probe, high) if best.offer(chain[probe]) else (low, probe)
            probe = (low + high) // 2


def exhaust(best: Incumbent, until: float) -> int:
    """Try all plans of 0, 1, 2… actions while they fit in the work. Returns the last size done."""
    search, meter, actions = best.search, best.search.meter, best.search.problem.actions
    each = TRIAL_COST + 1.5 / max(test.rejections_per_cost for test in search.trials.tests)
    size = 0
    while size <= best.limit:
        count, before = comb(len(actions), size), meter.work
        if size and count > (until - meter.spent) * search.allowance / each:
            break
        for plan in combinations(actions, size):
            meter.spend(TRIAL_COST)
            if best.offer(plan) or meter.spent > 2 * until:
                return size - 1
        each = (meter.work - before) / count if size else each
        size += 1
    return size - 1
