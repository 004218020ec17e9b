"""The best plan that a search has found so far."""

from collections.abc import Iterable
from itertools import accumulate, takewhile
from math import inf

from hideme_strategies.problem.actions import Action, Actions, canonical, cost_of
from hideme_strategies.search.search import Search


class Incumbent:
    def __init__(self, search: Search, is_shown: bool = True) -> None:
        self.search, self._is_shown = search, is_shown
        self.plan: Actions | None = None
        self.cost = inf
        self.limit = search.problem.longest
        """The most actions that a plan may have and still be cheaper."""
        self._costs = sorted(action.cost for action in search.problem.actions)[: self.limit]

    def offer(self, actions: Iterable[Action]) -> bool:
        """Keep the plan if it is cheaper and passes. Returns whether it was kept."""
        plan = canonical(actions)
        if not (self.is_beaten_by(plan) and self.search.trials.passes(plan)):
            return False
        self.plan, self.cost = plan, cost_of(plan)
        self.limit = self.affordable(self._costs) if self.cost else -1
        if self._is_shown:
            self.search.meter.shown = plan
        return True

    def is_beaten_by(self, plan: Actions) -> bool:
        """Whether this plan would be better, if it passed."""
        return len(plan) <= self.search.problem.longest and cost_of(plan) < self.cost

    def offer_prefixes(self, order: Actions) -> None:
        cheaper = order[: self.affordable(action.cost for action in order)]
        if (plan := self.search.shortest_prefix(cheaper)) is not None:
            self.offer(plan)

    def affordable(self, costs: Iterable[float]) -> int:
        """How many of these costs, from the first, add up to less than the plan's."""
        return sum(1 for _ in takewhile(lambda sum_: round(sum_, 9) < self.cost, accumulate(costs)))
