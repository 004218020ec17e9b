"""What a strategy is given to work with."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from math import inf
from random import Random
from typing import Literal

from hideme_detectors.seeds import derive_seed
from hideme_strategies.judge import Judge
from hideme_strategies.landscape import View, view_of
from hideme_strategies.probabilities import Model
from hideme_strategies.problem import Edits, Problem
from hideme_strategies.verifier import Detectors

Effort = Literal["quick", "normal", "thorough"]
EFFORTS: dict[Effort, float] = {"quick": 0.2, "normal": 1.0, "thorough": 6.0}


@dataclass
class Search:
    problem: Problem
    judge: Judge
    panel: Detectors
    seed: int
    effort: Effort = "normal"
    start: Edits = ()
    """An earlier plan that turned out not to be enough."""
    exhausted: int = -1
    """Every allowed plan of up to this many edits has been tried."""

    def rng(self, purpose: str) -> Random:
        """A generator of its own for each purpose, so that one never shifts another's draws."""
        return Random(derive_seed(purpose, self.seed))

    @cached_property
    def views(self) -> list[View]:
        problem, seed, views = self.problem, derive_seed("view", self.seed), []
        for name, detector in self.panel.items():
            self.judge.spend(0)
            views.append(view_of(problem, name, detector.detect(problem.graph, seed)))
        return views

    @cached_property
    def model(self) -> Model:
        return Model(self.problem, self.views, self.rng("weights"))

    def shortest_prefix(self, order: Edits) -> Edits | None:
        """The shortest beginning of `order` that passes."""
        lengths = range(min(len(order), self.problem.longest) + 1)
        return next((order[:n] for n in lengths if self.judge.passes(order[:n])), None)

    def closest(self, plans: Iterable[Edits]) -> Edits:
        """The plan that comes nearest to passing; of equal ones, the shortest."""
        best: Edits = ()
        least = inf
        for plan in sorted(plans, key=len):
            if (
                not self.problem.isolates(plan)
                and (gap := self.judge.shortfall(plan, least)) < least
            ):
                best, least = plan, gap
        return best


Strategy = Callable[[Search], Edits]
"""Returns the shortest plan that it finds to pass, or else its best attempt."""
