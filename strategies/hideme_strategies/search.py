"""What a strategy is given to work with."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from heapq import nsmallest
from itertools import islice
from math import inf
from random import Random
from typing import Literal

from hideme_detectors.seeds import derive_seed
from hideme_strategies.guide import Guide
from hideme_strategies.judge import Judge
from hideme_strategies.landscape import View, view_of
from hideme_strategies.probabilities import Model
from hideme_strategies.problem import Edits, Problem
from hideme_strategies.verifier import Detectors

Effort = Literal["quick", "normal", "thorough"]
EFFORTS: dict[Effort, float] = {"quick": 0.2, "normal": 1.0, "thorough": 6.0}
_ROUNDS = 150
_MOST_FOR_ROUNDS = 600_000_000
"""Costly detectors get that many rounds of the panel, but no more than about ten minutes' worth."""
_RACE = ((10, 24), (3, 100))
_STILL_IN_THE_RACE = 0.3


@dataclass
class Search:
    problem: Problem
    judge: Judge
    panel: Detectors
    seed: int
    effort: Effort = "normal"
    share: float = 1.0
    """The part of the usual work that this search gets."""
    start: Edits = ()
    """An earlier plan that turned out not to be enough."""
    exhausted: int = -1
    """Every allowed plan of up to this many edits has been tried."""

    def rng(self, purpose: str) -> Random:
        """A generator of its own for each purpose, so that one never shifts another's draws."""
        return Random(derive_seed(purpose, self.seed))

    @property
    def allowance(self) -> float:
        """The work that a search may spend. It grows more slowly than the cost of a run."""
        by_size = 700_000 * (max(self.problem.graph.n_links, 300) / 600) ** 0.8
        # With no chance in the detectors, a little more work often finds the very shortest plan.
        least = 0 if any(each.varies for each in self.panel.values()) else 1_500_000
        usual = max(by_size, least, min(_ROUNDS * self.judge.round_cost, _MOST_FOR_ROUNDS))
        return EFFORTS[self.effort] * self.share * usual

    @property
    def limit(self) -> int:
        """The most edits that a plan may have and still be an improvement."""
        return self.problem.longest if self.judge.best is None else len(self.judge.best) - 1

    @cached_property
    def views(self) -> list[View]:
        problem, seed, views = self.problem, derive_seed("view", self.seed), []
        for name, detector in self.panel.items():
            self.judge.meter.spend(0)
            views.append(view_of(problem, name, detector.detect(problem.graph, seed)))
        return views

    @cached_property
    def model(self) -> Model:
        return Model(self.problem, self.views, self.rng("weights"))

    @cached_property
    def guide(self) -> Guide:
        return Guide.from_model(self.model, self.rng("guide"), self.judge.meter.spend)

    def shortest_prefix(self, order: Edits) -> Edits | None:
        """The shortest beginning of `order` that passes.

        Once the work would no longer pay for each length, a hub's order is tried in steps of 5 %.
        """
        length, longest = 0, min(len(order), self.problem.longest)
        affordable = self.allowance / self.judge.round_cost
        while not self.judge.passes(order[:length]):
            if length == longest:
                return None
            length = min(longest, length + 1 + (length // 20 if length > affordable else 0))
        return order[:length]

    def near_misses(self, count: int = 10) -> list[Edits]:
        """The allowed plans that lasted through the most runs before they were rejected."""
        runs: Counter[Edits] = Counter()
        for hurdle in self.judge.hurdles:
            runs.update({plan: tally.runs for plan, tally in hurdle.tallies.items()})
        allowed = {*self.problem.removable, *self.problem.addable}
        lasting = (plan for plan, _ in runs.most_common())
        fitting = (p for p in lasting if len(p) <= self.problem.longest and allowed.issuperset(p))
        return list(islice(fitting, count))

    def closest(self, plans: Iterable[Edits]) -> Edits:
        """The plan that comes nearest to passing; of equal ones, the shortest.

        The leaders get more runs, so that luck does not decide among them.
        """
        shortfall = self.judge.shortfall
        gaps: dict[Edits, float] = {}
        for plan in sorted(dict.fromkeys(plans), key=len):
            if not self.problem.isolates(plan):
                gaps[plan] = shortfall(plan, min(gaps.values(), default=inf) + _STILL_IN_THE_RACE)
        for leaders, runs in _RACE:
            lead = min(gaps.values()) + _STILL_IN_THE_RACE
            kept = nsmallest(leaders, (p for p in gaps if gaps[p] <= lead), gaps.__getitem__)
            if len(kept) > 1 and leaders * runs * self.judge.round_cost < self.allowance / 2:
                gaps = {plan: shortfall(plan, runs=runs) for plan in kept}
        return min(gaps, key=lambda plan: (gaps[plan], len(plan)))


Strategy = Callable[[Search], Edits]
"""Returns the shortest plan that it finds to pass, or else its best attempt."""
