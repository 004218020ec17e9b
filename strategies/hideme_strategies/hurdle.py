"""One detector as the search sees it: runs on search seeds, and a test that stops early.

The test is Wald's sequential one, between a plan that fails 2 % of runs and one that fails 8 %.
That margin under the verdict's 10 % is what lets a chosen plan hold on fresh seeds.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from math import ceil, log

from hideme_detectors.cover import Cover
from hideme_detectors.detector import Detector, Tracker
from hideme_detectors.graph import Edited
from hideme_detectors.parallel import each_run
from hideme_detectors.seeds import derive_seed
from hideme_strategies.problem import Edits, Problem
from hideme_strategies.progress import Meter
from hideme_strategies.scores import HIDDEN_UP_TO, exposure
from hideme_strategies.verifier import REQUIRED_RATE, verdict_runs

_FOR_SUCCESS = log(0.98 / 0.92)
_FOR_FAILURE = log(0.02 / 0.08)
_REJECT_AT = -2.5
_CLEAN_RUNS_PER_VERDICT_RUN = 1.3
_PATIENCE = 3
"""A plan that is undecided after this many times the clean runs needed is rejected."""
_BOOKKEEPING_COST = 8
SCREEN_RUNS = 6
"""The runs that compare candidates. Only these may come from an inexact tracker."""


@dataclass(slots=True)
class Tally:
    """What the runs so far say of one plan."""

    runs: int = 0
    failures: int = 0
    failed_exposure: float = 0.0
    rejected: bool = False

    @property
    def evidence(self) -> float:
        return (self.runs - self.failures) * _FOR_SUCCESS + self.failures * _FOR_FAILURE

    @property
    def beaten(self) -> bool:
        """Whether the runs so far would make a verdict of hidden."""
        return self.runs - self.failures >= REQUIRED_RATE * self.runs

    @property
    def gap(self) -> float:
        """How far the plan is from hiding me: 0 if every run did, and 1 at worst."""
        return self.failed_exposure / max(self.runs, 1)


class Hurdle:
    def __init__(
        self, name: str, detector: Detector, problem: Problem, crowd: float, seed: int, meter: Meter
    ) -> None:
        self.name, self.detector, self.problem, self._crowd = name, detector, problem, crowd
        self._whole_cost = detector.cost(problem.graph)
        self.cost = self._whole_cost * detector.tracked_cost + _BOOKKEEPING_COST
        self.tallies: dict[Edits, Tally] = {}
        self.rejections = 0
        runs = verdict_runs(detector, problem.graph)
        self.clean_runs = ceil(runs * _CLEAN_RUNS_PER_VERDICT_RUN) if detector.varies else 1
        self._seed, self._spend = seed, meter.spend
        self._seeds: list[int] = []

    @cached_property
    def _tracker(self) -> Tracker:
        return self.detector.tracker(self.problem.graph, self.problem.me)

    @property
    def promise(self) -> float:
        """Rejections per unit of work. Asking the highest first ends a trial soonest."""
        return (self.rejections + 1) / (len(self.tallies) + 2) / self.cost

    def test(self, edited: Edited, up_to: int | None = None) -> Tally:
        """Run until the plan is rejected or accepted, or has had `up_to` runs."""
        tally = self.tallies.setdefault(edited.others, Tally())
        while not tally.rejected and (missing := self._runs_to_accept(tally)) > 0:
            if up_to is not None and tally.runs >= up_to:
                break
            room = missing if up_to is None else up_to - tally.runs
            self._run(edited, tally, min(missing, room, max(2, tally.runs // 4 * 2)))
        return tally

    def sample(self, edited: Edited, runs: int) -> Tally:
        """Make sure of `runs` runs, even of a plan that is already rejected."""
        tally = self.tallies.setdefault(edited.others, Tally())
        missing = (runs if self.detector.varies else 1) - tally.runs
        if missing > 0:
            self._run(edited, tally, missing)
        return tally

    def communities(self, edited: Edited, first: int, end: int) -> Iterator[Cover]:
        """My communities in the runs from `first` up to `end`."""
        detector, graph = self.detector, edited.base
        while len(self._seeds) < end:
            self._seeds.append(derive_seed("search", self._seed, self.name, len(self._seeds)))
        split = end if detector.tracks_exactly else min(end, max(first, SCREEN_RUNS))
        tracked_cost = self.cost
        if detector.tracks_exactly and detector.tracked_cost < 1:
            tracked_cost += self._whole_cost * min(edited.extent, 1 - detector.tracked_cost)
        batches = [(self._tracker, self._seeds[first:split], tracked_cost)]
        if split < end:
            batches.append((detector.mine, self._seeds[split:end], self._whole_cost))
        for run, seeds, cost in batches:
            for mine in each_run(partial(run, edited), seeds, detector, graph, cost):
                self._spend(cost)
                yield mine

    def _runs_to_accept(self, tally: Tally) -> int:
        return ceil(self.clean_runs - tally.evidence / _FOR_SUCCESS - 1e-9)

    def _run(self, edited: Edited, tally: Tally, count: int) -> None:
        was_rejected = tally.rejected
        for mine in self.communities(edited, tally.runs, tally.runs + count):
            value = exposure(self.problem, mine, self._crowd)
            tally.runs += 1
            if value > HIDDEN_UP_TO:
                tally.failures += 1
                tally.failed_exposure += value
                too_many = self._runs_to_accept(tally) + tally.runs > _PATIENCE * self.clean_runs
                tally.rejected |= too_many or tally.evidence <= _REJECT_AT
        self.rejections += tally.rejected and not was_rejected
