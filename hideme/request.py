"""Turn a request made with names into a problem on integer nodes, or say what is wrong with it."""

from collections.abc import Collection, Iterable
from numbers import Integral, Real
from typing import get_args

from hideme.names import Name, listing
from hideme.network import Network
from hideme_detectors.errors import HidemeError
from hideme_strategies.precautions import Precautions
from hideme_strategies.problem import Criterion, Edits, Only, Problem, Reach, Rules

Names = Iterable[Name]

_MOST_UNSURE = 0.5


def one_of(option: str, value: object, choices: Collection[object]) -> None:
    if value not in list(choices):
        raise HidemeError(f"{option} is {value!r}. The choices are {listing(choices)}.")


def whole_number(option: str, value: object, least: int | None = None) -> int:
    if not isinstance(value, Integral) or (least is not None and int(value) < least):
        floor = "" if least is None else f", {least} or more"
        raise HidemeError(f"{option} is {value!r}, but it must be a whole number{floor}.")
    return int(value)


def rules_for(
    network: Network, budget: int | None, keep: Names, avoid: Names, only: Only | None, reach: Reach
) -> Rules:
    one_of("reach", reach, get_args(Reach))
    if only is not None:
        one_of("only", only, get_args(Only))
    if budget is not None:
        budget = whole_number("budget", budget, 0)
    return Rules(budget, network.nodes(keep), network.nodes(avoid), only, reach)


def problem_for(
    network: Network,
    me: Name,
    group: Names,
    criterion: Criterion = "exposure",
    rules: Rules | None = None,
) -> Problem:
    one_of("criterion", criterion, get_args(Criterion))
    node = network.node(me)
    members = network.nodes(group) - {node}
    if not members:
        raise HidemeError("The group is empty. Name at least one member other than yourself.")
    return Problem(network.graph, node, members, criterion, rules or Rules())


def precautions_for(problem: Problem, unsure: float, whole_graph: bool) -> Precautions:
    if not isinstance(unsure, Real) or not 0 <= unsure <= _MOST_UNSURE:
        raise HidemeError(
            f"unsure is {unsure!r}, but it must be a share from 0 to {_MOST_UNSURE}. For 5 %, give"
            " 0.05."
        )
    wider_view = problem.own_view_only and problem.criterion == "exposure" and not whole_graph
    return Precautions(wider_view, float(unsure))


def edits_for(
    network: Network, problem: Problem, remove: Names, add: Names, order: Names = ()
) -> Edits:
    """Check a user's own edits against the graph."""
    removed, added = _in_order(network, remove), _in_order(network, add)
    me = network.people[problem.me]
    if problem.me in removed + added:
        raise HidemeError(f"{me!r} is you. An edit names the person at the other end of the link.")
    if strangers := [node for node in removed if node not in problem.friends]:
        names = listing(map(repr, network.names(strangers)))
        raise HidemeError(f"{me!r} has no link to {names}, so there is none to remove.")
    if friends := [node for node in added if node in problem.friends]:
        names = listing(map(repr, network.names(friends)))
        raise HidemeError(f"{me!r} is already linked to {names}, so there is no link to add.")
    edits = removed + added
    first = [node for node in map(network.node, order) if node in edits]
    return tuple(dict.fromkeys(first + edits))


def _in_order(network: Network, names: Names) -> list[int]:
    """The people in the order given, where they have one."""
    if isinstance(names, list | tuple):
        return list(map(network.node, names))
    return sorted(network.nodes(names), key=network.graph.tie_ranks.__getitem__)
