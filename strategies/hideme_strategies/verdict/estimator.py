"""Figures from a few runs, for someone who is trying one plan after another."""

from hideme_detectors.core.seeds import derive_seed
from hideme_strategies.analysts.analyst import Analysts, Observation
from hideme_strategies.problem.actions import Actions
from hideme_strategies.problem.problem import Problem
from hideme_strategies.verdict.findings import Estimate, measure

_WORK = 20_000
_MOST_RUNS = 10


class Estimator:
    """It keeps the control's runs and the analysts' evaluators, so only the first plan is slow."""

    def __init__(self, problem: Problem, panel: Analysts) -> None:
        self.problem, self.panel = problem, panel
        runs = _WORK / sum(analyst.cost(problem.graph) for analyst in panel.values())
        self._seeds = [
            derive_seed("estimate", n) for n in range(int(min(max(runs, 1), _MOST_RUNS)))
        ]
        self._evaluators = {name: analyst.prepare(problem) for name, analyst in panel.items()}
        self._control = self._observe(())

    def estimates(self, plan: Actions) -> list[Estimate]:
        """For the first goal."""
        problem, estimates = self.problem, []
        goal, edited = problem.goals[0], problem.edited(plan).graph
        for name, after in (self._observe(plan) if plan else self._control).items():
            before = self._control[name]
            control = measure(goal, problem.graph, before, before)
            result = measure(goal, edited, before, after)
            estimates.append(Estimate(name, len(after), control, result))
        return estimates

    def _observe(self, plan: Actions) -> dict[str, list[Observation]]:
        edited, seeds = self.problem.edited(plan), self._seeds
        return {
            name: [run[0] for run in each.runs(edited, seeds if each.analyst.varies else seeds[:1])]
            for name, each in self._evaluators.items()
        }
