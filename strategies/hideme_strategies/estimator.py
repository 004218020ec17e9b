"""A verdict's figures from a few runs, for someone who is trying one plan after another."""

from collections.abc import Iterator
from functools import cache

from hideme_detectors.cover import Cover
from hideme_detectors.detector import Detector, Tracker
from hideme_detectors.graph import Edited
from hideme_detectors.seeds import derive_seed
from hideme_strategies.problem import Problem
from hideme_strategies.verifier import Detectors, Verifier

_WORK = 20_000
_MOST_RUNS = 10


class Estimator(Verifier):
    """It keeps the control's runs and each detector's tracker, so only the first plan is slow."""

    def __init__(self, problem: Problem, panel: Detectors) -> None:
        runs = _WORK / sum(detector.cost(problem.graph) for detector in panel.values())
        super().__init__(
            problem, derive_seed("estimate"), most_runs=int(min(max(runs, 1), _MOST_RUNS))
        )
        self.panel = panel
        self._tracker = cache(self._new_tracker)

    def _new_tracker(self, detector: Detector) -> Tracker:
        return detector.tracker(self.problem.graph, self.problem.me)

    def _each_run(self, detector: Detector, edited: Edited, seeds: list[int]) -> Iterator[Cover]:
        return (self._tracker(detector)(edited, seed) for seed in seeds)
