"""Figures for exploring a plan. None of them is a verdict."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean
from weakref import WeakKeyDictionary

from hideme.assembly import progress_with_names
from hideme.names import Name, Term
from hideme.network import Network
from hideme.panel import Specs, panel_for
from hideme.readers import Source, load
from hideme.request import Names, edits_for, problem_for, rules_for, whole_number
from hideme.results import Progress
from hideme_strategies.estimator import Estimator
from hideme_strategies.judge import Judge
from hideme_strategies.planner import attempt
from hideme_strategies.registry import STRATEGIES
from hideme_strategies.search import Search
from hideme_strategies.verifier import Finding, Verifier

CURVE_STRATEGIES = ("mlni+", "mlni", "rh", "dh", "bih")
_CURVE_RUNS = 10

_estimators: WeakKeyDictionary[Network, Estimator] = WeakKeyDictionary()
"""Each network's latest, which goes when the network does."""


@dataclass(frozen=True)
class Probability:
    """MLNI's probability that I belong to one community."""

    members: tuple[Name, ...]
    is_group: bool
    before: float
    after: float


@dataclass(frozen=True)
class MlniView:
    """MLNI's model for one detector's communities."""

    detector: Term
    weights: tuple[float, ...]
    """For friends, friends of friends, and the level beyond."""
    constraints_met: float
    probabilities: tuple[Probability, ...]


def estimate(
    graph: Source,
    me: Name,
    group: Names,
    remove: Names = (),
    add: Names = (),
    detectors: Specs | None = None,
) -> list[Finding]:
    """The panel's scores from a few runs, for an answer at once. Follow it with `check`."""
    network = load(graph)
    problem, panel = problem_for(network, me, group), panel_for(network, detectors)
    last = _estimators.get(network)
    if last is None or (last.problem, last.panel) != (problem, panel):
        last = _estimators[network] = Estimator(problem, panel)
    return last.findings(panel, edits_for(network, problem, remove, add))


def mlni_probabilities(
    graph: Source,
    me: Name,
    group: Names,
    remove: Names = (),
    add: Names = (),
    detectors: Specs | None = None,
    seed: int = 0,
) -> list[MlniView]:
    """The fitted layer weights, and my probability for each community before and after."""
    network = load(graph)
    problem, panel = problem_for(network, me, group), panel_for(network, detectors)
    model = Search(problem, Judge(problem, panel, seed), panel, seed).model
    sides = model.probabilities(()), model.probabilities(edits_for(network, problem, remove, add))
    views = []
    for fit, before, after in zip(model.fits, *sides, strict=True):
        people = (sorted(set(fit.view.cover[c].tolist()) - {problem.me}) for c in fit.communities)
        rows = (
            Probability(network.names(nodes), i == 0, float(before[i]), float(after[i]))
            for i, nodes in enumerate(people)
        )
        weights = tuple(fit.weights.tolist())
        views.append(MlniView(fit.view.detector, weights, fit.constraints_met, tuple(rows)))
    return views


def score_curves(
    graph: Source, me: Name, group: Names, budgets: Iterable[int], detectors: Specs | None = None,
    keep: Names = (), avoid: Names = (), *, progress: Progress | None = None,
) -> Iterator[tuple[str, int, float]]:  # fmt: skip
    """Yield each strategy's A at each budget, as a mean over the panel, from quick searches."""
    network = load(graph)
    rules = rules_for(network, None, keep, avoid, None, "auto")
    problem, panel = problem_for(network, me, group, rules=rules), panel_for(network, detectors)
    report = progress_with_names(network, problem, progress)
    judge, verifier = Judge(problem, panel, 0, report), Verifier(problem, 0, report, _CURVE_RUNS)
    for budget in budgets:
        limited = problem.with_rules(budget=whole_number("budget", budget, 0))
        for name in CURVE_STRATEGIES:
            _, edits = attempt(Search(limited, judge.aside(), panel, 0, "quick"), STRATEGIES[name])
            yield name, budget, fmean(each.after.score for each in verifier.findings(panel, edits))
