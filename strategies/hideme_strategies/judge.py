"""The search's view of the whole panel: it tries plans, remembers them and counts the work."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from operator import attrgetter

from hideme_detectors.graph import Edited
from hideme_strategies.hurdle import SCREEN_RUNS, Hurdle
from hideme_strategies.problem import Edits, Problem
from hideme_strategies.progress import Progress, Update, silent
from hideme_strategies.verifier import Detectors

_UNBEATEN = 1.0
"""What each detector that a plan fails adds to its shortfall, on top of the gap."""


def canonical(edits: Iterable[int]) -> Edits:
    return tuple(sorted(edits))


class Judge:
    def __init__(self, problem: Problem, panel: Detectors, seed: int, progress: Progress = silent):
        self.problem = problem
        self.hurdles: list[Hurdle] = []
        self.work = 0.0
        """Runs so far, each weighted by its detector's cost."""
        self.best: Edits | None = None
        """The shortest plan that has passed."""
        self.passed: set[Edits] = set()
        self._seed, self._progress = seed, progress
        self._shortest_allowed = 0
        self._span = 0.0, inf
        self._edited = lru_cache(maxsize=2)(problem.edited)
        self.join(panel)

    def join(self, detectors: Detectors) -> None:
        """Plan against these detectors too."""
        for name, detector in detectors.items():
            self._progress(Update("Searching", 0))
            self.hurdles.append(Hurdle(name, detector, self.problem, self._seed, self.spend))
        self.best, self.passed = None, set()

    def demand_more_than(self, failed: Edits) -> None:
        """After a plan failed its verdict, accept only longer ones, and on more evidence."""
        self._shortest_allowed = len(failed) + 1
        for hurdle in self.hurdles:
            hurdle.clean_runs *= 2 if hurdle.detector.varies else 1
        self.best, self.passed = None, set()

    def allow(self, work: float) -> None:
        """Start a stage that may spend this much."""
        self._span = self.work, work

    @property
    def spent(self) -> float:
        """The share of this stage's work that is used."""
        return (self.work - self._span[0]) / self._span[1]

    def spend(self, work: float) -> None:
        self.work += work
        self._progress(Update("Searching", min(self.spent, 1), self.best))

    def passes(self, edits: Iterable[int]) -> bool:
        """Whether the plan beats every detector with a margin. Failures are looked for first."""
        plan = canonical(edits)
        if len(plan) < self._shortest_allowed or self.problem.isolates(plan):
            return False
        edited, hurdles = self._edited(plan), self._by_promise()
        if any(plan in each.tallies and each.tallies[plan].rejected for each in hurdles):
            return False
        for up_to in (2, SCREEN_RUNS, 4 * SCREEN_RUNS, None):
            if any(hurdle.test(edited, up_to).rejected for hurdle in hurdles):
                return False
        self.passed.add(plan)
        if self.best is None or len(plan) < len(self.best):
            self.best = plan
        return True

    def shortfall(
        self, edits: Iterable[int], cutoff: float = inf, runs: int = SCREEN_RUNS
    ) -> float:
        """How far the plan is from passing: the detectors that it fails, plus their gaps.

        Past `cutoff` the remaining detectors are not asked, and the result is a lower bound.
        """
        edited, total = self._edited(canonical(edits)), 0.0
        for hurdle in self._by_promise():
            tally = hurdle.test(edited, runs)
            total += tally.gap + _UNBEATEN * tally.rejected
            if total > cutoff:
                break
        return total

    def edited(self, edits: Iterable[int]) -> Edited:
        return self._edited(canonical(edits))

    def _by_promise(self) -> list[Hurdle]:
        return sorted(self.hurdles, key=attrgetter("promise"), reverse=True)
