"""The comparison strategies. Each lists edits in a fixed order, and stops once they suffice."""

from collections.abc import Callable, Iterable
from itertools import chain, zip_longest

import numpy as np

from hideme_detectors.graph import Graph
from hideme_strategies.problem import Edits, Problem
from hideme_strategies.search import Search, Strategy

Order = Callable[[Search], Edits]

_PREFIXES_COMPARED = 16


def by_prefix(order_of: Order) -> Strategy:
    """The strategy that takes the shortest passing beginning of an order."""

    def strategy(search: Search) -> Edits:
        order = order_of(search)[: search.problem.longest]
        if (plan := search.shortest_prefix(order)) is not None:
            return plan
        if search.problem.rules.budget is not None:
            return order
        lengths = np.geomspace(1, len(order) + 1, _PREFIXES_COMPARED).round().astype(int) - 1
        return search.closest(order[:n] for n in lengths)

    return strategy


def cut(search: Search) -> Edits:
    """Links into the group by falling degree, then outsiders by their links into the group."""
    problem = search.problem
    outsiders = [friend for friend in problem.removable if friend not in problem.group]
    order = _by_degree(problem, _into_group(problem))
    order += sorted(outsiders, key=lambda friend: -problem.links_to_group[friend])
    if len(order) == len(problem.friends) and order and problem.addable:
        order.insert(-1, furthest_first(problem, problem.addable)[0])
    return keeping_a_link(problem, order)


def rh(search: Search) -> Edits:
    """Random hiding: in turn, leave someone of the group and join someone of another community."""
    rng, removals, additions = search.rng("rh"), _into_group(search.problem), _elsewhere(search)
    rng.shuffle(removals)
    rng.shuffle(additions)
    return _in_turn(search.problem, removals, additions)


def dh(search: Search) -> Edits:
    """Degree hiding: as `rh`, with the person of highest degree each time."""
    problem = search.problem
    removals, additions = _into_group(problem), _elsewhere(search)
    return _in_turn(problem, _by_degree(problem, removals), _by_degree(problem, additions))


def bih(search: Search) -> Edits:
    """Hiding by importance, rebuilt from the description in Miller et al."""
    problem, graph = search.problem, search.problem.graph
    home = max(_other_communities(search), key=len, default=set())
    if not home.intersection(problem.addable):
        home = set(problem.addable)
    removals = by_importance(graph, _into_group(problem), {problem.me, *problem.group})
    additions = by_importance(graph, sorted(home.intersection(problem.addable)), home)
    return _in_turn(problem, removals, additions)


def dice(search: Search) -> Edits:
    """Disconnect internally, connect externally (Waniek et al. 2018)."""
    problem = search.problem
    removals = _by_degree(problem, _into_group(problem))
    return keeping_a_link(
        problem, removals[:1] + _by_degree(problem, problem.addable) + removals[1:]
    )


def by_importance(graph: Graph, people: list[int], community: set[int]) -> list[int]:
    """Sort by I(v, C): the links among v's friends in C, twice, times (deg v - 1) / deg v."""
    inside = np.array(sorted(community), np.int32)
    adjacency = graph.adjacency()
    friends = adjacency[people][:, inside]
    closed = (friends @ adjacency[inside][:, inside]).multiply(friends).sum(axis=1)
    degrees = graph.degrees[people]
    importance = closed * (degrees - 1) / np.maximum(degrees, 1)
    return [people[i] for i in np.argsort(-importance, kind="stable")]


def furthest_first(problem: Problem, people: list[int]) -> list[int]:
    """Sort by distance from the group, and then by fewest links into it."""
    nearness, reached = np.zeros(problem.graph.n_nodes, np.int32), problem.in_group
    while not reached[people].all():
        nearness += reached
        wider = reached | (problem.graph.links_into(reached) > 0)
        if np.array_equal(wider, reached):
            break
        reached = wider
    return [people[i] for i in np.lexsort((problem.links_to_group[people], nearness[people]))]


def keeping_a_link(problem: Problem, order: Iterable[int]) -> Edits:
    """Put off the removal of my last link until after an addition, or drop it if none follows."""
    edits, last = list(order), len(problem.friends) - 1
    if problem.isolates(tuple(edits[: last + 1])):
        edits[last : last + 2] = [edits[last + 1], edits[last]] if len(edits) > last + 1 else []
    return tuple(edits)


def _into_group(problem: Problem) -> list[int]:
    return [friend for friend in problem.removable if friend in problem.group]


def _other_communities(search: Search) -> list[set[int]]:
    return [set(view.cover[c].tolist()) for view in search.views for c in view.others]


def _elsewhere(search: Search) -> list[int]:
    """Whom I may add in my other communities, or where there is no one, anyone allowed."""
    members = set().union(*_other_communities(search))
    return sorted(members.intersection(search.problem.addable)) or list(search.problem.addable)


def _by_degree(problem: Problem, people: list[int]) -> list[int]:
    return [people[i] for i in np.argsort(-problem.graph.degrees[people], kind="stable")]


def _in_turn(problem: Problem, removals: list[int], additions: list[int]) -> Edits:
    turns = chain.from_iterable(zip_longest(removals, additions))
    return keeping_a_link(problem, (person for person in turns if person is not None))
