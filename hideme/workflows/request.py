"""Turn a request made with names into a problem on integer nodes, or say what is wrong with it."""

from collections.abc import Iterable
from numbers import Real
from typing import Literal, get_args

from hideme.arguments import one_of, whole_number
from hideme.people.names import Name, listing
from hideme.people.network import Network
from hideme.workflows.pricing import Costs, prices_for
from hideme_detectors.errors import HidemeError
from hideme_strategies.analysts.precautions import Precautions
from hideme_strategies.analysts.scores import Criterion
from hideme_strategies.problem.actions import Actions, Only, Rules
from hideme_strategies.problem.problem import Goal, Problem, is_own_view

Names = Iterable[Name]
Reach = Literal["auto", "friends-of-friends", "anyone"]

_MOST_UNSURE = 0.5


def problem_for(
    network: Network,
    me: Name,
    group: Names,
    *,
    budget: int | None = None,
    keep: Names = (),
    avoid: Names = (),
    only: Only | None = None,
    reach: Reach = "auto",
    costs: Costs | None = None,
    add_cost: float = 1,
) -> Problem:
    one_of("reach", reach, get_args(Reach))
    if only is not None:
        one_of("only", only, get_args(Only))
    if budget is not None:
        budget = whole_number("budget", budget, 0)
    rules = Rules(
        budget,
        network.nodes(keep),
        network.nodes(avoid),
        only,
        "anyone" if reach == "auto" else reach,
    )
    node = network.node(me)
    if not (members := network.nodes(group) - {node}):
        raise HidemeError("The group is empty. Name at least one member other than yourself.")
    prices = prices_for(network, node, costs, add_cost)
    return Problem(network.as_analysts_see_it, (Goal(node, members),), rules, prices)


def precautions_for(
    problem: Problem,
    criterion: Criterion,
    unsure: float,
    whole_graph: bool,
    was_own_view: bool = False,
) -> Precautions:
    if not isinstance(unsure, Real) or not 0 <= unsure <= _MOST_UNSURE:
        raise HidemeError(
            f"unsure is {unsure!r}, but it must be a share from 0 to {_MOST_UNSURE}. For 5 %, give"
            " 0.05."
        )
    may_be_wider = (was_own_view or is_own_view(problem.graph, problem.me)) and not whole_graph
    return Precautions(may_be_wider and criterion == "exposure", float(unsure))


def actions_for(
    network: Network, problem: Problem, remove: Names, add: Names, order: Names = ()
) -> Actions:
    """Check a user's own edits against the graph. Those for the people in `order` come first."""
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
    actions = problem.priced(problem.me, "remove", removed) + problem.priced(
        problem.me, "add", added
    )
    by_person = {action.subject: action for action in actions}
    first = [node for node in map(network.node, order) if node in by_person]
    return tuple(by_person[node] for node in dict.fromkeys([*first, *by_person]))


def _in_order(network: Network, names: Names) -> list[int]:
    """The people in the order given, where they have one."""
    if isinstance(names, list | tuple):
        return list(map(network.node, names))
    return sorted(network.nodes(names), key=network.graph.tie_ranks.__getitem__)
