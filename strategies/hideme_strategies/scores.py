"""How visible I am in one run: the exposure, and the MLNI paper's A(n,C_i)."""

import numpy as np

from hideme_detectors.arrays import Flags, Ints
from hideme_detectors.cover import Cover
from hideme_detectors.graph import Graph
from hideme_detectors.jit import kernel
from hideme_detectors.primitives import filled
from hideme_strategies.problem import Problem

HIDDEN_UP_TO = 0.5
"""A run hides me when my exposure is at most this."""


def crowd_size(problem: Problem, wider_view: bool = False) -> float:
    """The number of others above which a community is too large to single out the group."""
    anywhere = max(50, 5 * len(problem.group))
    return anywhere if wider_view else min(problem.graph.n_nodes / 3, anywhere)


def exposure(problem: Problem, mine: Cover, crowd: float | None = None) -> float:
    """How much the most telling of my communities gives the group away, from 0 to 1."""
    crowd = crowd_size(problem) if crowd is None else crowd
    dice_only = problem.criterion == "similarity"
    size = len(problem.group)
    return _exposure(mine.starts, mine.members, problem.in_group, size, float(crowd), dice_only)


def in_crowd_with_group(problem: Problem, mine: Cover) -> bool:
    """Whether I share a community with most of the group that only its size makes harmless."""
    return any(
        len(mine[c]) - 1 > crowd_size(problem)
        and 2 * np.count_nonzero(problem.in_group[mine[c]]) > len(problem.group)
        for c in range(len(mine))
    )


def hiding_score(problem: Problem, edited: Graph, before: Cover, after: Cover) -> float:
    """A(n,C_i), from my communities before and after the edits. Higher is better.

    It is the share of my old communities' cohesion that is left, times the share of the group
    that no longer sits with me.
    """
    damage = _damage(edited.indptr, edited.indices, before.starts, before.members)
    still_with_me = np.count_nonzero(problem.in_group & edited.mask(after.members))
    return (1 - damage) * (1 - int(still_with_me) / (len(problem.group) + 1))


@kernel
def _exposure(
    starts: Ints, members: Ints, in_group: Flags, group_size: int, crowd: float, dice_only: bool
) -> float:
    highest = 0.0
    for community in range(len(starts) - 1):
        others, shared = starts[community + 1] - starts[community] - 1, 0
        for i in range(starts[community], starts[community + 1]):
            shared += int(in_group[members[i]])
        highest = max(highest, 2 * shared / (others + group_size))
        if others >= 2 and not dice_only:
            highest = max(highest, shared / others)
        if others <= crowd and not dice_only:
            highest = max(highest, shared / group_size)
    return highest


@kernel
def _damage(indptr: Ints, indices: Ints, starts: Ints, members: Ints) -> float:
    """The mean over communities of (components - 1) / (size - 1)."""
    unvisited_in, stack = filled(len(indptr) - 1, -1), np.empty(len(indptr), np.int32)
    total = 0.0
    for community in range(len(starts) - 1):
        nodes = members[starts[community] : starts[community + 1]]
        for node in nodes:
            unvisited_in[node] = community
        components = 0
        for node in nodes:
            if unvisited_in[node] != community:
                continue
            components += 1
            unvisited_in[node], stack[0], depth = -1, node, 1
            while depth:
                depth -= 1
                u = stack[depth]
                for slot in range(indptr[u], indptr[u + 1]):
                    if unvisited_in[indices[slot]] == community:
                        unvisited_in[indices[slot]], stack[depth] = -1, indices[slot]
                        depth += 1
        total += (components - 1) / max(len(nodes) - 1, 1)
    return total / max(len(starts) - 1, 1)
