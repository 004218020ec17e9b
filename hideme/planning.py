"""The two main jobs: find a plan, and check one."""

from collections.abc import Callable, Collection, Iterable

from hideme.names import Name
from hideme.network import Network
from hideme.panel import Lineup, Specs, line_up
from hideme.readers import Source, load
from hideme.request import Names, edits_for, one_of, problem_for, rules_for, whole_number
from hideme.results import Plan, Step, Visibility
from hideme_strategies import progress as inner
from hideme_strategies.planner import solve
from hideme_strategies.problem import Criterion, Edits, Only, Problem, Reach
from hideme_strategies.registry import STRATEGIES
from hideme_strategies.search import EFFORTS, Effort
from hideme_strategies.verifier import Finding, Verifier

Progress = Callable[[str, float, tuple[Step, ...] | None], object]
"""Gets the stage, how far it has come from 0 to 1, and the best unverified plan so far.

It can cancel the work by raising an exception, which the caller then receives.
"""


def plan(
    graph: Source,
    me: Name,
    group: Names,
    detectors: Specs | None = None,
    also: Specs | None = None,
    strategy: str = "mlni+",
    budget: int | None = None,
    keep: Names = (),
    avoid: Names = (),
    only: Only | None = None,
    reach: Reach = "auto",
    criterion: Criterion = "exposure",
    effort: Effort = "normal",
    seed: int = 0,
    *,
    progress: Progress | None = None,
) -> Plan:
    """Find the fewest changes to my links that hide me from `group`, and verify them.

    If no plan within the rules hides me, the result is the best attempt, with `hidden` false.
    """
    network = load(graph)
    one_of("strategy", strategy, STRATEGIES)
    one_of("effort", effort, EFFORTS)
    seed = whole_number("seed", seed)
    rules = rules_for(network, budget, keep, avoid, only, reach)
    problem = problem_for(network, me, group, criterion, rules)
    lineup = line_up(network, detectors, also)
    report = _by_name(network, problem, progress)
    found = solve(
        problem, lineup.panel, lineup.second_opinions, STRATEGIES[strategy], effort, seed, report
    )
    return _result(
        network, problem, lineup, strategy, seed, found.edits, found.findings, found.search.panel
    )


def check(
    graph: Source,
    me: Name,
    group: Names,
    remove: Names = (),
    add: Names = (),
    detectors: Specs | None = None,
    also: Specs | None = None,
    criterion: Criterion = "exposure",
    seed: int = 0,
    *,
    progress: Progress | None = None,
) -> Plan:
    """Judge my own edits, or with none, the graph as it stands."""
    network = load(graph)
    seed = whole_number("seed", seed)
    problem = problem_for(network, me, group, criterion)
    edits = edits_for(network, problem, remove, add)
    lineup = line_up(network, detectors, also)
    verifier = Verifier(problem, seed, _by_name(network, problem, progress))
    findings = verifier.findings(lineup.panel | lineup.second_opinions, edits)
    return _result(network, problem, lineup, "manual", seed, edits, findings, lineup.panel)


def _steps(network: Network, problem: Problem, edits: Edits) -> tuple[Step, ...]:
    return tuple(
        Step("remove", network.people[node])
        if node in problem.friends
        else Step("add", network.people[node], stranger=not problem.mutual_friends[node])
        for node in edits
    )


def _by_name(network: Network, problem: Problem, progress: Progress | None) -> inner.Progress:
    def report(update: inner.Update) -> None:
        assert progress
        best = None if update.best is None else _steps(network, problem, update.best)
        progress(update.stage, update.done, best)

    return report if progress else inner.silent


def _result(
    network: Network,
    problem: Problem,
    lineup: Lineup,
    strategy: str,
    seed: int,
    edits: Edits,
    findings: Iterable[Finding],
    panel: Collection[str],
) -> Plan:
    links = problem.edited(edits).graph.links_into(problem.in_group)
    outsiders = links[~problem.in_group]
    mine = int(links[problem.me])
    return Plan(
        me=network.people[problem.me],
        group=network.names(sorted(problem.group)),
        strategy=strategy,
        criterion=problem.criterion,
        seed=seed,
        steps=_steps(network, problem, edits),
        findings=tuple(findings),
        panel=tuple(panel),
        left_out=lineup.left_out,
        visibility=Visibility(mine, len(outsiders), int((outsiders > mine).sum())),
        own_view_only=problem.own_view_only,
    )
