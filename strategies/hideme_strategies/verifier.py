"""The verdict: whole fresh runs on seeds that no search saw, beside a control without edits."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean
from typing import Literal

from hideme_detectors.cover import Cover
from hideme_detectors.detector import Detector
from hideme_detectors.graph import Edited, Graph
from hideme_detectors.parallel import each_run
from hideme_detectors.seeds import derive_seed
from hideme_strategies.problem import Edits, Problem
from hideme_strategies.progress import Progress, Update, silent
from hideme_strategies.scores import HIDDEN_UP_TO, exposure, hiding_score, in_crowd_with_group

Verdict = Literal["exposed", "hidden", "blind"]
Outcome = Literal["exposed", "hidden", "not-detected"]
Detectors = Mapping[str, Detector]
"""Detectors under the names by which they were asked for."""

FULL_RUNS = 50
REQUIRED_RATE = 0.9
RETRY_RATE = 0.96
"""What a plan must reach after other runs have failed, since two draws are easier than one."""
_RUNS_BY_COST = ((400_000, FULL_RUNS), (1_000_000, 20), (3_000_000, 10))
_FEWEST_RUNS = 5


@dataclass(frozen=True)
class Measures:
    """Means over the runs of one detector on one graph."""

    hidden_rate: float
    exposure: float
    score: float
    """A(n,C_i)."""
    in_crowd: bool
    """Whether most runs put me with the group in a community too large to tell anything."""


@dataclass(frozen=True)
class Finding:
    detector: str
    runs: int
    required_rate: float
    before: Measures
    after: Measures

    @property
    def blind_before(self) -> bool:
        return self.before.hidden_rate >= _required(self.runs)

    @property
    def verdict(self) -> Verdict:
        if self.after.hidden_rate < self.required_rate:
            return "exposed"
        return "blind" if self.blind_before else "hidden"


def outcome(findings: Iterable[Finding], n_edits: int) -> Outcome:
    verdicts = {finding.verdict for finding in findings}
    if "exposed" in verdicts:
        return "exposed"
    return "not-detected" if verdicts == {"blind"} and not n_edits else "hidden"


def verdict_runs(detector: Detector, graph: Graph) -> int:
    if not detector.varies:
        return 1
    cost = detector.cost(graph)
    return next((runs for limit, runs in _RUNS_BY_COST if cost <= limit), _FEWEST_RUNS)


def _required(runs: int, rate: float = REQUIRED_RATE) -> float:
    return rate if runs >= FULL_RUNS else 1.0


@dataclass
class Verifier:
    """One draw of verdict seeds. A second opinion on the same plan needs a new `seed`."""

    problem: Problem
    seed: int
    progress: Progress = silent
    most_runs: int = FULL_RUNS
    _runs: dict[tuple[Detector, Edits], list[Cover]] = field(default_factory=dict)

    def findings(
        self, detectors: Detectors, edits: Edits, rate: float = REQUIRED_RATE
    ) -> list[Finding]:
        graph = self.problem.graph
        costs = [verdict_runs(each, graph) * each.cost(graph) for each in detectors.values()]
        findings = []
        for i, (name, detector) in enumerate(detectors.items()):
            start, half = sum(costs[:i]) / sum(costs), costs[i] / sum(costs) / 2
            before = self.my_communities(detector, (), start, half)
            after = self.my_communities(detector, edits, start + half, half)
            measures = self._measure((), before, before), self._measure(edits, before, after)
            findings.append(Finding(name, len(after), _required(len(after), rate), *measures))
        return findings

    def all_blind(self, detectors: Detectors) -> bool:
        """Whether no detector finds me in the group as things stand."""
        cheapest_first = sorted(detectors.values(), key=lambda detector: detector.varies)
        return all(self.beats(detector, ()) for detector in cheapest_first)

    def beats(self, detector: Detector, edits: Edits) -> bool:
        """The verdict alone, which needs no more runs once too many have failed."""
        count, failures = self._count(detector), 0
        for mine in self._fresh_runs(detector, edits):
            failures += exposure(self.problem, mine) > HIDDEN_UP_TO
            if (count - failures) / count < _required(count):
                return False
        return True

    def my_communities(
        self, detector: Detector, edits: Edits, start: float = 0, span: float = 0
    ) -> list[Cover]:
        """My communities in each run. The control uses the same seeds as the plan."""
        return list(self._fresh_runs(detector, edits, start, span))

    def _count(self, detector: Detector) -> int:
        return min(self.most_runs, verdict_runs(detector, self.problem.graph))

    def _fresh_runs(
        self, detector: Detector, edits: Edits, start: float = 0, span: float = 0
    ) -> Iterator[Cover]:
        done = self._runs.setdefault((detector, tuple(sorted(edits))), [])
        yield from done
        count = self._count(detector)
        seeds = [derive_seed("verdict", self.seed, run) for run in range(len(done), count)]
        for mine in self._each_run(detector, self.problem.edited(edits), seeds):
            done.append(mine)
            self.progress(Update("Checking", start + span * len(done) / count))
            yield mine

    def _each_run(self, detector: Detector, edited: Edited, seeds: list[int]) -> Iterator[Cover]:
        return each_run(partial(detector.mine, edited), seeds, detector, edited.base)

    def _measure(self, edits: Edits, before: list[Cover], after: list[Cover]) -> Measures:
        problem, edited = self.problem, self.problem.edited(edits).graph
        exposures = [exposure(problem, mine) for mine in after]
        return Measures(
            hidden_rate=fmean(value <= HIDDEN_UP_TO for value in exposures),
            exposure=fmean(exposures),
            score=fmean(map(partial(hiding_score, problem, edited), before, after)),
            in_crowd=fmean(in_crowd_with_group(problem, mine) for mine in after) > 0.5,
        )
