"""The two main jobs: find a plan, and check one."""

from dataclasses import replace

from hideme.assembly import Assembly, progress_with_names
from hideme.custom import StrategyFunction, strategy_for
from hideme.inspection import inspect
from hideme.names import Name
from hideme.panel import Specs, line_up
from hideme.readers import Source, load
from hideme.request import (
    Names,
    edits_for,
    one_of,
    precautions_for,
    problem_for,
    rules_for,
    whole_number,
)
from hideme.results import Plan, Progress
from hideme_detectors.errors import TooLargeError
from hideme_detectors.foreign import name_of
from hideme_strategies.circles import dice
from hideme_strategies.obstacles import obstacles
from hideme_strategies.planner import judge_only, solve
from hideme_strategies.problem import Criterion, Only, Reach
from hideme_strategies.search import EFFORTS, Effort


def plan(
    graph: Source,
    me: Name,
    group: Names,
    detectors: Specs | None = None,
    also: Specs | None = None,
    strategy: str | StrategyFunction = "mlni+",
    budget: int | None = None,
    keep: Names = (),
    avoid: Names = (),
    only: Only | None = None,
    reach: Reach = "auto",
    criterion: Criterion = "exposure",
    effort: Effort = "normal",
    seed: int = 0,
    *,
    unsure: float = 0.0,
    whole_graph: bool = False,
    details: bool = True,
    progress: Progress | None = None,
) -> Plan:
    """Find the fewest changes to my links that hide me from `group`, and verify them.

    If no plan within the rules hides me, the result is the best attempt, with `hidden` false.
    `unsure` plans for errors in that share of other people's links. `whole_graph` says that no
    wider graph exists, even though I am linked to nearly everyone. Without `details`, the result
    has the verdicts but no ladder, stress tests, side effects or obstacles.
    """
    network = load(graph)
    method = strategy_for(network, strategy)
    one_of("effort", effort, EFFORTS)
    seed = whole_number("seed", seed)
    rules = rules_for(network, budget, keep, avoid, only, reach)
    problem = problem_for(network, me, group, criterion, rules)
    lineup = line_up(network, detectors, also)
    wanted = precautions_for(problem, unsure, whole_graph)
    report = progress_with_names(network, problem, progress)
    panel, others = lineup.panel, lineup.second_opinions
    found = solve(problem, panel, others, method, effort, seed, report, wanted)
    assembly, search = Assembly(network, lineup, found), found.search
    result = assembly.verdict(name_of(strategy))
    result = replace(
        result,
        proved_shortest=result.outcome == "hidden" and found.proved_shortest,
        strangers_tried=search.problem.rules.reach == "anyone",
        wanted=wanted,
        allowed_for=search.judge.precautions,
    )
    if not details:
        return result
    is_default = strategy == "mlni+"
    result = assembly.with_details(result, unsure, try_rivals=is_default)
    if not result.hidden:
        in_the_way = obstacles(search, rules, try_default_strategy=not is_default)
        result = replace(result, obstacles=tuple(in_the_way))
    return _with_offers(result, assembly, progress)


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
    order: Names = (),
    details: bool = True,
    progress: Progress | None = None,
) -> Plan:
    """Judge my own edits, or with none, the graph as it stands.

    The steps of the people in `order` come first, in that order.
    """
    network = load(graph)
    seed = whole_number("seed", seed)
    problem = problem_for(network, me, group, criterion)
    edits = edits_for(network, problem, remove, add, order)
    lineup = line_up(network, detectors, also)
    report = progress_with_names(network, problem, progress)
    found = judge_only(problem, lineup.panel, lineup.second_opinions, edits, seed, report)
    assembly = Assembly(network, lineup, found)
    result = assembly.verdict("manual")
    return _with_offers(assembly.with_details(result), assembly, progress) if details else result


def _with_offers(result: Plan, assembly: Assembly, progress: Progress | None) -> Plan:
    """Point to the group that the user may have meant."""
    network, group = assembly.network, assembly.problem.group
    if result.outcome == "not-detected":
        try:
            circles = inspect(network, result.me, progress=progress).circles
        except TooLargeError:  # The user's own detectors ran, but one of the defaults cannot.
            return result
        nearest = sorted(circles, key=lambda circle: -dice(network.nodes(circle.members), group))
        return replace(result, nearest_circles=tuple(nearest[:3]))
    seen = [circle.members for circle in assembly.seen_before.circles]
    likeliest = max(seen, key=lambda members: dice(members, group), default=group)
    if len(likeliest & group) <= 0.75 * len(group) or len(likeliest) > max(30, 3 * len(group)):
        return result
    return replace(result, rest_of_circle=network.names(sorted(likeliest - group)))
