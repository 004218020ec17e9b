"""How visible I am in one run: the exposure, and the MLNI paper's A(n,C_i)."""

from functools import lru_cache
from math import inf
from typing import Literal

import numpy as np

from hideme_detectors.core.arrays import Flags, Ints
from hideme_detectors.core.cover import Cover
from hideme_detectors.core.graph import Graph
from hideme_detectors.core.primitives import filled
from hideme_detectors.runtime.jit import kernel

Criterion = Literal["exposure", "similarity"]
People = frozenset[int]


def crowd_size(group: People, n_people: int | None) -> float:
    """The number of others above which a community is too large to single out the group."""
    return min(inf if n_people is None else n_people / 3, max(50, 5 * len(group)))


def exposure(mine: Cover, group: People, criterion: Criterion, crowd: float) -> float:
    """How much the most telling of my communities gives the group away, from 0 to 1."""
    shared, dice_only = members_in_each(mine, group), criterion == "similarity"
    return _exposure(mine.starts, shared, len(group), float(crowd), dice_only)


def members_in_each(cover: Cover, group: People) -> Ints:
    return _count_flagged(cover.starts, cover.members, _flags(group))


def in_crowd_with_group(mine: Cover, group: People, n_people: int) -> bool:
    """Whether I share a community with most of the group that only its size makes harmless."""
    is_crowd = mine.sizes - 1 > crowd_size(group, n_people)
    return bool((is_crowd & (2 * members_in_each(mine, group) > len(group))).any())


def hiding_score(group: People, edited: Graph, before: Cover, after: Cover) -> float:
    """A(n,C_i), from my communities before and after the edits. Higher is better.

    It is the share of my old communities' cohesion that is left, times the share of the group
    that no longer sits with me.
    """
    damage = _damage(edited.indptr, edited.indices, before.starts, before.members)
    still_with_me = np.count_nonzero(edited.mask(after.members)[list(group)])
    return (1 - damage) * (1 - int(still_with_me) / (len(group) + 1))


@lru_cache(maxsize=16)
def _flags(group: People) -> Flags:
    flags = np.zeros(max(group, default=0) + 1, np.bool_)
    flags[list(group)] = True
    return flags


@kernel
def _count_flagged(starts: Ints, members: Ints, flags: Flags) -> Ints:
    counts = filled(len(starts) - 1, 0)
    for community in range(len(counts)):
        for i in range(starts[community], starts[community + 1]):
            if members[i] < len(flags) and flags[members[i]]:
                counts[community] += 1
    return counts


@kernel
def _exposure(starts: Ints, counts: Ints, group_size: int, crowd: float, dice_only: bool) -> float:
    highest = 0.0
    for community in range(len(starts) - 1):
        others, shared = starts[community + 1] - starts[community] - 1, counts[community]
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
