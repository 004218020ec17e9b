"""The search's view of the whole panel: it tries plans and remembers how they did."""

from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from math import inf
from operator import attrgetter

from hideme_detectors.cover import Cover
from hideme_detectors.graph import Edited
from hideme_strategies.hurdle import SCREEN_RUNS, Hurdle
from hideme_strategies.precautions import NO_PRECAUTIONS, Precautions
from hideme_strategies.problem import Edits, Problem
from hideme_strategies.progress import Meter, Progress, silent
from hideme_strategies.scores import crowd_size
from hideme_strategies.verifier import REQUIRED_RATE, Detectors


def canonical(edits: Iterable[int]) -> Edits:
    return tuple(sorted(edits))


class Judge:
    def __init__(
        self,
        problem: Problem,
        panel: Detectors,
        seed: int,
        progress: Progress = silent,
        precautions: Precautions = NO_PRECAUTIONS,
    ) -> None:
        self.problem, self.precautions = problem, precautions
        self.meter = Meter(progress)
        self.hurdles: list[Hurdle] = []
        self.best: Edits | None = None
        """The shortest plan that has passed."""
        self._panel: list[Hurdle] = []
        self._seed, self._shortest_allowed, self._shown = seed, 0, True
        self._edited = lru_cache(maxsize=2)(problem.edited)
        self.join(panel, precautions)

    def join(self, detectors: Detectors, precautions: Precautions = NO_PRECAUTIONS) -> None:
        """Plan against these detectors too."""
        crowd = crowd_size(self.problem, precautions.wider_view)
        for name, detector in detectors.items():
            self.meter.spend(0)
            variants = {name: detector, **precautions.variants(name, detector, self.problem.me)}
            hurdles = [
                Hurdle(*each, self.problem, crowd, self._seed, self.meter)
                for each in variants.items()
            ]
            self._panel.append(hurdles[0])
            self.hurdles += hurdles
        self.best = None

    def demand_more_than(self, failed: Edits) -> None:
        """After a plan failed its verdict, accept only longer ones, and on more evidence."""
        self._shortest_allowed, self.best = len(failed) + 1, None
        for hurdle in self.hurdles:
            hurdle.clean_runs *= 2 if hurdle.detector.varies else 1

    def clearly_failed_below(self, length: int) -> bool:
        """Whether each shorter plan tried failed on the graph as it is, and not narrowly."""
        rates: dict[Edits, float] = {}
        for hurdle in self.hurdles:
            for plan, tally in hurdle.tallies.items():
                if len(plan) < length and tally.rejected:
                    rates[plan] = max(rates.get(plan, 0), tally.failures / tally.runs)
        unguarded = self._shortest_allowed == 0 and self.precautions == NO_PRECAUTIONS
        return unguarded and all(rate > 1 - REQUIRED_RATE for rate in rates.values())

    def aside(self) -> "Judge":
        """A judge with the same memory, for plans that break the rules and must not be shown."""
        other = copy(self)
        other.best, other._shown = None, False
        return other

    def survives(self, edits: Iterable[int], runs: int | None) -> bool:
        """Whether no detector rejects the plan within `runs` runs. It looks for failures first."""
        plan = canonical(edits)
        if len(plan) < self._shortest_allowed or self.problem.isolates(plan):
            return False
        if any(plan in each.tallies and each.tallies[plan].rejected for each in self.hurdles):
            return False
        edited, hurdles = self._edited(plan), self._by_promise()
        stages = [stage for stage in (2, SCREEN_RUNS, 4 * SCREEN_RUNS) if stage < (runs or inf)]
        return not any(
            each.test(edited, up_to).rejected for up_to in [*stages, runs] for each in hurdles
        )

    def passes(self, edits: Iterable[int]) -> bool:
        """Whether the plan beats every detector with a margin."""
        plan = canonical(edits)
        if not self.survives(plan, None):
            return False
        if self.best is None or len(plan) < len(self.best):
            self.best = plan
            self.meter.best = plan if self._shown else self.meter.best
        return True

    def shortfall(self, edits: Iterable[int], cutoff: float = inf, runs: int = 0) -> float:
        """How far the plan is from passing: the detectors that it fails, plus their gaps.

        It rests on at least `runs` runs, or by default on a quick screen. Past `cutoff` the other
        detectors are not asked, and the result is a lower bound.
        """
        edited, total = self._edited(canonical(edits)), 0.0
        for hurdle in self._by_promise():
            tally = hurdle.sample(edited, runs) if runs else hurdle.test(edited, SCREEN_RUNS)
            total += tally.gap + (0 if tally.beaten else 1)
            if total > cutoff:
                break
        return total

    def beaten(self, edits: Edits, runs: int | None) -> tuple[str, ...]:
        """The panel's detectors that the plan beats in up to `runs` runs, or in the full test."""
        tallies = ((each.name, each.test(self.edited(edits), runs)) for each in self._panel)
        return tuple(name for name, tally in tallies if tally.beaten and not tally.rejected)

    def failing(self, edits: Edits) -> set[str]:
        """The detectors that are known to reject the plan."""
        plan = canonical(edits)
        return {h.name for h in self._panel if plan in h.tallies and h.tallies[plan].rejected}

    def communities(self, edits: Edits, runs: int) -> dict[str, list[Cover]]:
        """My communities under each detector of the panel."""
        return {
            each.name: list(
                each.communities(self.edited(edits), 0, runs if each.detector.varies else 1)
            )
            for each in self._panel
        }

    @property
    def round_cost(self) -> float:
        """The cost of asking each detector once."""
        return sum(hurdle.cost for hurdle in self.hurdles)

    def edited(self, edits: Iterable[int]) -> Edited:
        return self._edited(canonical(edits))

    def _by_promise(self) -> list[Hurdle]:
        return sorted(self.hurdles, key=attrgetter("promise"), reverse=True)
