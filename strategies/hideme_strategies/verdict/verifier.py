"""The verdict: whole fresh runs on seeds that no search saw, beside a control without edits."""

from dataclasses import dataclass, field

from hideme_detectors.core.seeds import derive_seed
from hideme_strategies.analysts.analyst import HIDDEN_UP_TO, Analyst, Analysts, Observation, Run
from hideme_strategies.problem.actions import Actions, canonical
from hideme_strategies.problem.problem import Problem
from hideme_strategies.problem.progress import Listener, Update, silent
from hideme_strategies.verdict.findings import Finding, measure
from hideme_strategies.verdict.stopping import CLEAN_RUNS, MOST_RUNS, REQUIRED_RATE, StoppingRule

_Span = tuple[float, float]
"""The part of the progress bar that some runs fill: its start and its length."""


@dataclass
class Verifier:
    """One draw of verdict seeds. A second try at the same plan needs a new `seed`."""

    problem: Problem
    seed: int
    progress: Listener = silent
    most_runs: int = MOST_RUNS
    _runs: dict[tuple[Analyst, Actions], list[Run]] = field(default_factory=dict)

    def findings(self, analysts: Analysts, plan: Actions) -> list[Finding]:
        """Each analyst's verdict on each goal."""
        graph, edited, findings = self.problem.graph, self.problem.edited(plan).graph, []
        costs = [
            each.cost(graph) * (CLEAN_RUNS if each.varies else 1) for each in analysts.values()
        ]
        for i, (name, analyst) in enumerate(analysts.items()):
            start, share = sum(costs[:i]) / sum(costs), costs[i] / sum(costs)
            rule = self.rule(analyst)
            for number, goal in enumerate(self.problem.goals):
                old, is_blind = self._test(analyst, (), number, (start, 0))
                new, passed = self._test(analyst, plan, number, (start, share))
                finding = Finding(
                    detector=name,
                    runs=len(new),
                    required_rate=REQUIRED_RATE if rule.is_sequential else 1.0,
                    before=measure(goal, graph, old, old),
                    after=measure(goal, edited, old, new),
                    blind_before=is_blind,
                    passed=passed,
                    few_runs=analyst.varies and not rule.is_sequential,
                    goal=number,
                )
                findings.append(finding)
        return findings

    def beats(self, analyst: Analyst, plan: Actions) -> bool:
        """The verdict alone, for all goals."""
        return all(self._test(analyst, plan, goal)[1] for goal in range(len(self.problem.goals)))

    def beats_all(self, analysts: Analysts, plan: Actions) -> bool:
        graph = self.problem.graph
        cheapest_first = sorted(analysts.values(), key=lambda each: (each.varies, each.cost(graph)))
        return all(self.beats(analyst, plan) for analyst in cheapest_first)

    def runs(self, analyst: Analyst, plan: Actions, count: int, span: _Span = (0, 0)) -> list[Run]:
        """The first runs, each made once. The control uses the same seeds as the plan."""
        done = self._runs.setdefault((analyst, canonical(plan)), [])
        numbers = range(len(done), min(count, self.rule(analyst).most_runs))
        if seeds := [derive_seed("verdict", self.seed, number) for number in numbers]:
            for run in analyst.runs(self.problem.edited(plan).graph, self.problem.goals, seeds):
                done.append(run)
                self.progress(
                    Update("Checking", span[0] + span[1] * min(len(done) / CLEAN_RUNS, 1))
                )
        return done[:count]

    def rule(self, analyst: Analyst) -> StoppingRule:
        return StoppingRule.of(analyst, self.problem.graph, self.most_runs)

    def _test(
        self, analyst: Analyst, plan: Actions, goal: int, span: _Span = (0, 0)
    ) -> tuple[list[Observation], bool]:
        """What the runs showed until the answer was clear, and whether that is a pass."""
        rule, failures = self.rule(analyst), 0
        seen: list[Observation] = []
        while more := rule.next_batch(len(seen), failures):
            seen = [run[goal] for run in self.runs(analyst, plan, len(seen) + more, span)]
            failures = sum(each.exposure > HIDDEN_UP_TO for each in seen)
        return seen, rule.passes(len(seen), failures)
