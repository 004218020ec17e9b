"""The verdict: whole fresh runs on seeds that no search saw, beside a control without edits."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from hideme_detectors.core.graph import Graph
from hideme_detectors.core.seeds import derive_seed
from hideme_strategies.analysts.analyst import (
    HIDDEN_UP_TO,
    Analyst,
    Analysts,
    Run,
    highest_exposure,
)
from hideme_strategies.problem.actions import Actions, canonical
from hideme_strategies.problem.problem import Problem
from hideme_strategies.problem.progress import Listener, Update, silent
from hideme_strategies.verdict.findings import Finding, measure

FULL_RUNS = 50
REQUIRED_RATE = 0.9
RETRY_RATE = 0.96
"""What a plan must reach after other runs have failed, since two draws are easier than one."""
_RUNS_BY_COST = ((400_000, FULL_RUNS), (1_000_000, 20), (3_000_000, 10))
_FEWEST_RUNS = 5


def verdict_runs(analyst: Analyst, graph: Graph) -> int:
    if not analyst.varies:
        return 1
    cost = analyst.cost(graph)
    return next((runs for limit, runs in _RUNS_BY_COST if cost <= limit), _FEWEST_RUNS)


def _required(runs: int, rate: float = REQUIRED_RATE) -> float:
    return rate if runs >= FULL_RUNS else 1.0


@dataclass
class Verifier:
    """One draw of verdict seeds. A second try at the same plan needs a new `seed`."""

    problem: Problem
    seed: int
    progress: Listener = silent
    most_runs: int = FULL_RUNS
    _runs: dict[tuple[Analyst, Actions], list[Run]] = field(default_factory=dict)

    def findings(
        self, analysts: Analysts, plan: Actions, rates: Mapping[str, float] | None = None
    ) -> list[Finding]:
        """Each analyst's verdict on each goal. `rates` asks more of some than the usual rate."""
        graph, edited, findings = self.problem.graph, self.problem.edited(plan).graph, []
        costs = [verdict_runs(each, graph) * each.cost(graph) for each in analysts.values()]
        for i, (name, analyst) in enumerate(analysts.items()):
            start, half = sum(costs[:i]) / sum(costs), costs[i] / sum(costs) / 2
            control = list(self.runs(analyst, (), start, half))
            runs = list(self.runs(analyst, plan, start + half, half))
            required = _required(len(runs), (rates or {}).get(name, REQUIRED_RATE))
            for number, goal in enumerate(self.problem.goals):
                old, new = ([run[number] for run in side] for side in (control, runs))
                before, after = measure(goal, graph, old, old), measure(goal, edited, old, new)
                is_blind = before.hidden_rate >= _required(len(runs))
                findings.append(Finding(name, len(runs), required, before, after, is_blind, number))
        return findings

    def all_blind(self, analysts: Analysts) -> bool:
        """Whether no analyst finds me in the group as things stand."""
        cheapest_first = sorted(analysts.values(), key=lambda analyst: analyst.varies)
        return all(self.beats(analyst, ()) for analyst in cheapest_first)

    def beats(self, analyst: Analyst, plan: Actions) -> bool:
        """The verdict alone, which needs no more runs once too many have failed."""
        count, failures = self._count(analyst), 0
        for run in self.runs(analyst, plan):
            failures += highest_exposure(run) > HIDDEN_UP_TO
            if (count - failures) / count < _required(count):
                return False
        return True

    def runs(
        self, analyst: Analyst, plan: Actions, start: float = 0, span: float = 0
    ) -> Iterator[Run]:
        """The verdict's runs, each made once. The control uses the same seeds as the plan."""
        done = self._runs.setdefault((analyst, canonical(plan)), [])
        yield from done
        count = self._count(analyst)
        seeds = [derive_seed("verdict", self.seed, run) for run in range(len(done), count)]
        for run in analyst.runs(self.problem.edited(plan).graph, self.problem.goals, seeds):
            done.append(run)
            self.progress(Update("Checking", start + span * len(done) / count))
            yield run

    def _count(self, analyst: Analyst) -> int:
        return min(self.most_runs, verdict_runs(analyst, self.problem.graph))
