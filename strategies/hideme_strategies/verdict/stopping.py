"""When runs have shown enough: Wald's sequential test, between hiding in 90 % and in 98 % of runs.

A plan that hides me in 90 % or fewer passes at most 5 times in 100. That takes 36 clean runs, and
19 more for each failure.
"""

from dataclasses import dataclass
from math import ceil, log

from hideme_detectors.core.graph import Graph
from hideme_strategies.analysts.analyst import Analyst

REQUIRED_RATE = 0.9
MOST_RUNS = 250
"""What is still undecided then is not hidden."""
_GOOD_RATE = 0.98
_RISK = 0.05
_FOR_SUCCESS = log(_GOOD_RATE / REQUIRED_RATE)
_FOR_FAILURE = log((1 - _GOOD_RATE) / (1 - REQUIRED_RATE))
_ACCEPT_AT, _REJECT_AT = -log(_RISK), -3.6
CLEAN_RUNS = ceil(_ACCEPT_AT / _FOR_SUCCESS)
_FIRST_BATCH = 6
"""Fewer could settle a verdict, but would give poor means."""
_SLOW_RUN, _RUNS_IF_SLOW = 2_000_000, 10


@dataclass(frozen=True)
class StoppingRule:
    most_runs: int = MOST_RUNS

    @classmethod
    def of(cls, analyst: Analyst, graph: Graph, most_runs: int = MOST_RUNS) -> "StoppingRule":
        if not analyst.varies:
            return cls(1)
        return cls(min(most_runs, _RUNS_IF_SLOW) if analyst.cost(graph) > _SLOW_RUN else most_runs)

    @property
    def is_sequential(self) -> bool:
        """With too few runs for the test, all of them must hide me."""
        return self.most_runs >= CLEAN_RUNS

    def passes(self, runs: int, failures: int) -> bool:
        return self._missing(runs, failures) <= 0

    def next_batch(self, runs: int, failures: int) -> int:
        """How many more runs to make, or 0 once the answer is clear."""
        missing, room = self._missing(runs, failures), self.most_runs - runs
        if missing > room or _evidence(runs, failures) <= _REJECT_AT:
            return 0
        return max(0, min(missing, max(_FIRST_BATCH, runs // 2)))

    def _missing(self, runs: int, failures: int) -> int:
        """The clean runs that are still needed."""
        if self.is_sequential:
            return ceil((_ACCEPT_AT - _evidence(runs, failures)) / _FOR_SUCCESS)
        return self.most_runs - runs + failures


def rate_shown(clean_runs: int) -> float:
    """The rate of hiding that so many clean runs show, with the test's confidence."""
    return _RISK ** (1 / clean_runs)


def _evidence(runs: int, failures: int) -> float:
    return (runs - failures) * _FOR_SUCCESS + failures * _FOR_FAILURE
