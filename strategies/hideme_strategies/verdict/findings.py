"""What runs say of a plan: a verdict, or a mere estimate."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle
from statistics import fmean
from typing import Literal

from hideme_detectors.core.cover import Cover
from hideme_detectors.core.graph import Graph
from hideme_strategies.analysts.analyst import HIDDEN_UP_TO, Observation
from hideme_strategies.analysts.scores import hiding_score, in_crowd_with_group
from hideme_strategies.problem.problem import Goal

Verdict = Literal["exposed", "hidden", "blind"]
Outcome = Literal["exposed", "hidden", "not-detected"]


@dataclass(frozen=True)
class Measures:
    """Means over the runs of one analyst on one graph."""

    runs: int
    hidden_rate: float
    exposure: float
    score: float
    """A(n,C_i)."""
    in_crowd: bool
    """Whether most runs put me with the group in a community too large to tell anything."""
    among: float
    """The others in my largest community."""
    accused: float | None
    """The outsiders who are put in the group as well."""
    ahead: float | None
    """The outsiders who look more like members than I do."""


@dataclass(frozen=True)
class Estimate:
    """Figures from a few runs, which may take shortcuts. It says nothing of being hidden."""

    detector: str
    runs: int
    before: Measures
    after: Measures


@dataclass(frozen=True)
class Finding:
    """One analyst's verdict on one goal, from whole fresh runs."""

    detector: str
    runs: int
    required_rate: float
    before: Measures
    after: Measures
    blind_before: bool
    passed: bool
    """Whether the runs show with confidence that the required rate is reached."""
    few_runs: bool
    """Whether a few clean runs had to stand in for that."""
    goal: int = 0

    @property
    def verdict(self) -> Verdict:
        if not self.passed:
            return "exposed"
        return "blind" if self.blind_before else "hidden"


def outcome(findings: Iterable[Finding], n_steps: int) -> Outcome:
    verdicts = {finding.verdict for finding in findings}
    if "exposed" in verdicts:
        return "exposed"
    return "not-detected" if verdicts == {"blind"} and not n_steps else "hidden"


def measure(
    goal: Goal, edited: Graph, before: Sequence[Observation], after: Sequence[Observation]
) -> Measures:
    """`after` are runs on the edited graph, and `before` on the same seeds without edits."""
    whole, none = Cover.from_sets([goal.group | {goal.person}]), Cover.from_sets([])

    def communities(seen: Observation) -> Cover:
        """An analyst who finds no communities puts me either in the group or nowhere."""
        if seen.communities is None:
            return whole if seen.exposure > HIDDEN_UP_TO else none
        return seen.communities

    old, new = list(map(communities, before)), list(map(communities, after))
    return Measures(
        runs=len(after),
        hidden_rate=fmean(each.exposure <= HIDDEN_UP_TO for each in after),
        exposure=fmean(each.exposure for each in after),
        score=fmean(hiding_score(goal.group, edited, *pair) for pair in zip(cycle(old), new)),
        in_crowd=fmean(in_crowd_with_group(each, goal.group, edited.n_nodes) for each in new) > 0.5,
        among=fmean(int(each.sizes.max(initial=1)) - 1 for each in new),
        accused=_mean([each.accused for each in after]),
        ahead=_mean([each.ahead for each in after]),
    )


def _mean(counts: list[int | None]) -> float | None:
    known = [count for count in counts if count is not None]
    return fmean(known) if known else None
