"""DEMON (Coscia, Rossetti, Giannotti and Pedreschi 2012), as cdlib runs it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hideme_detectors.core.arrays import Flags, Ints
from hideme_detectors.core.cover import Cover
from hideme_detectors.core.detector import SEED_BITS, Detector, Tracker, require
from hideme_detectors.core.graph import Edited, Graph
from hideme_detectors.core.primitives import counting, filled, grown, scramble, shuffle
from hideme_detectors.runtime.jit import kernel

_SWEEPS = 11
_TRACKED_LINKS = 20_000_000
"""A tracker keeps the ego groups of as many seeds as fit this many links in all."""


@dataclass(frozen=True, kw_only=True)
class Demon(Detector):
    epsilon: float = 0.25
    min_size: int = 4

    summary = "each person's circles of friends, merged where they overlap"
    draws = True
    tracked_cost = 0.25

    def __post_init__(self) -> None:
        require(0 <= self.epsilon <= 1, "epsilon", self.epsilon, "from 0 to 1")
        require(3 <= self.min_size <= 10**9, "min_size", self.min_size, "3 or more")

    def cost(self, graph: Graph) -> float:
        return 10 + graph.n_links * 0.25 + graph.n_link_pairs * 0.01

    def find(self, graph: Graph, seed: int) -> Cover:
        groups = self._groups(graph, np.ones(graph.n_nodes, np.bool_), seed)
        return Cover(*_merge(*groups, *groups, np.ones(graph.n_nodes, np.bool_), self.epsilon))

    def tracker(self, graph: Graph, me: int) -> Tracker:
        """Each ego has its own random stream, so only the egos that see an edit are redone."""

        @lru_cache(maxsize=max(1, _TRACKED_LINKS // max(graph.n_links, 1)))
        def prepared(seed: int) -> tuple[Ints, tuple[Ints, Ints]]:
            order = self.order(graph, seed)
            order = counting(graph.n_nodes) if order is None else order
            everyone = np.ones(graph.n_nodes, np.bool_)
            return order, self._groups(graph.renumbered(order), everyone, seed & SEED_BITS)

        def mine(edited: Edited, seed: int) -> Cover:
            order, stored = prepared(seed)
            stale = _seeing_edits(graph.indptr, graph.indices, me, edited.touched).take(order)
            fresh = self._groups(edited.graph.renumbered(order), stale, seed & SEED_BITS)
            starts, members = _merge(*stored, *fresh, stale, self.epsilon)
            return Cover(starts, order.take(members)).holding(me)

        return mine

    def _groups(self, graph: Graph, egos: Flags, seed: int) -> tuple[Ints, Ints]:
        return _ego_groups(graph.indptr, graph.indices, *graph.upward, egos, self.min_size, seed)


@kernel
def _seeing_edits(indptr: Ints, indices: Ints, me: int, touched: Flags) -> Flags:
    """The ends of the edited links, and their common neighbours."""
    stale = touched.copy()
    for friend in indices[indptr[me] : indptr[me + 1]]:
        for other in indices[indptr[friend] : indptr[friend + 1]]:
            stale[friend] |= other != me and touched[other]
    return stale


@kernel
def _ego_groups(
    indptr: Ints, indices: Ints, up_starts: Ints, above: Ints, egos: Flags, min_size: int, seed: int
) -> tuple[Ints, Ints]:
    """Each ego's groups as one row of a CSR structure. A group is its size, then its members."""
    n_nodes = len(egos)
    widest = 1
    for ego in range(n_nodes):
        widest = max(widest, indptr[ego + 1] - indptr[ego])
    place = filled(n_nodes, -1)
    pairs, scratch = np.empty((len(above) + 1, 2), np.int32), np.empty((8, widest + 2), np.int32)
    local_starts, local = np.empty(widest + 2, np.int32), np.empty(len(indices), np.int32)
    labels = np.empty(8 * widest, np.int32)
    starts, packed = filled(n_nodes + 1, 0), np.empty(len(indices), np.int32)
    for ego in range(n_nodes):
        starts[ego + 1] = starts[ego]
        if not egos[ego] or indptr[ego + 1] - indptr[ego] + 1 < min_size:
            continue
        friends = indices[indptr[ego] : indptr[ego + 1]]
        if not _induce(friends, up_starts, above, place, pairs, local_starts, local):
            continue
        stream = scramble(seed, ego)
        used = -1
        while used < 0:
            used = _propagate(local_starts, local, len(friends), stream, labels, scratch)
            if used < 0:
                labels = np.empty(4 * len(labels), np.int32)
        if starts[ego] + 3 * used > len(packed):
            packed = grown(packed, 2 * len(packed) + 3 * used)
        starts[ego + 1] = _pack(ego, friends, labels, scratch, min_size, packed, starts[ego])
    return starts, grown(packed, starts[n_nodes])


@kernel
def _induce(
    friends: Ints, up_starts: Ints, above: Ints, place: Ints, pairs: Ints, starts: Ints, local: Ints
) -> int:
    """Write the subgraph on `friends`, numbered by place, to `starts` and `local`."""
    for i, friend in enumerate(friends):
        place[friend], starts[i + 2] = i, 0
    count = starts[0] = starts[1] = 0
    for i, friend in enumerate(friends):
        for slot in range(up_starts[friend], up_starts[friend + 1]):
            pairs[count, 0], pairs[count, 1] = i, place[above[slot]]
            count += place[above[slot]] >= 0
    for pair in range(count):
        starts[pairs[pair, 0] + 2] += 1
        starts[pairs[pair, 1] + 2] += 1
    for i, friend in enumerate(friends):
        place[friend] = -1
        starts[i + 2] += starts[i + 1]
    for pair in range(count):
        a, b = pairs[pair, 0], pairs[pair, 1]
        local[starts[a + 1]], local[starts[b + 1]] = b, a
        starts[a + 1] += 1
        starts[b + 1] += 1
    return count


@kernel
def _propagate(
    starts: Ints, local: Ints, size: int, stream: int, labels: Ints, scratch: Ints
) -> int:
    """Label propagation with sets. Node u's are `labels[scratch[0, u] : scratch[1, u]]`.

    Returns the room used in `labels`, or -1 if it is too short.
    """
    begin, end, limit, order = scratch[0], scratch[1], scratch[2], scratch[3]
    votes, voted, unsettled = scratch[4], scratch[5], scratch[6]
    for u in range(size):
        begin[u] = labels[u] = order[u] = u
        end[u] = limit[u] = u + 1
        votes[u], unsettled[u] = 0, starts[u + 1] > starts[u]
    used = size
    shuffle(order, size, scramble(stream, 0))
    for u in order[:size]:
        # The lowest hash is a uniform choice among distinct labels, whatever their order.
        state, lowest = scramble(stream, _SWEEPS + u), SEED_BITS
        for slot in range(starts[u], starts[u + 1]):
            label = labels[local[slot]]
            lot = scramble(state, label)
            labels[u] = label if lot < lowest else labels[u]
            lowest = min(lot, lowest)
    for sweep in range(1, _SWEEPS):
        shuffle(order, size, scramble(stream, sweep))
        any_change = False
        for u in order[:size]:
            if not unsettled[u]:  # It would hear what it heard last time.
                continue
            unsettled[u] = n_voted = most = 0
            for slot in range(starts[u], starts[u + 1]):
                for i in range(begin[local[slot]], end[local[slot]]):
                    voted[n_voted] = label = labels[i]
                    n_voted += votes[label] == 0
                    votes[label] += 1
                    most = max(most, votes[label])
            changed = False
            for i in range(begin[u], end[u]):
                changed |= votes[labels[i]] != most
            n_won = 0
            for i in range(n_voted):
                voted[n_won] = label = voted[i]
                n_won += votes[label] == most
                votes[label] = 0
            if not changed and n_won == end[u] - begin[u]:
                continue
            if begin[u] + n_won > limit[u]:
                begin[u], used = used, used + 2 * n_won
                limit[u] = used
                if used > len(labels):
                    return -1
            end[u], any_change = begin[u] + n_won, True
            for i in range(n_won):
                labels[begin[u] + i] = voted[i]
            for slot in range(starts[u], starts[u + 1]):
                unsettled[local[slot]] = 1
        if not any_change:
            break
    return used


@kernel
def _pack(
    ego: int, friends: Ints, labels: Ints, scratch: Ints, min_size: int, packed: Ints, size: int
) -> int:
    """Append the ego's groups to `packed`, by smallest holder and then label."""
    begin, end, holders, cursor = scratch[0], scratch[1], scratch[4], scratch[7]
    for u in range(len(friends)):
        cursor[u] = -1
        for i in range(begin[u], end[u]):
            label, j = labels[i], i
            holders[label] += 1
            while j > begin[u] and labels[j - 1] > label:
                labels[j], j = labels[j - 1], j - 1
            labels[j] = label
    for u, friend in enumerate(friends):
        for i in range(begin[u], end[u]):
            label = labels[i]
            if holders[label] + 1 < min_size:
                continue
            if cursor[label] < 0:
                packed[size], packed[size + 1], cursor[label] = holders[label] + 1, ego, size + 2
                size += holders[label] + 2
            packed[cursor[label]] = friend
            cursor[label] += 1
    return size


@kernel
def _merge(
    stored_starts: Ints, stored: Ints, fresh_starts: Ints, fresh: Ints, stale: Flags, epsilon: float
) -> tuple[Ints, Ints]:
    """Merge the groups in order, taking those of the stale egos from `fresh`.

    A membership is an entry in two linked lists: its node's and its community's.
    """
    n_nodes, room = len(stale), len(stored) + len(fresh) + 1
    entries, communities = np.empty((room, 4), np.int32), np.empty((room // 4 + 1, 4), np.int32)
    node_of, community_of, next_of_node, next_of_community = 0, 1, 2, 3
    size_of, age_of, head_of, overlap_of = 0, 1, 2, 3
    head, met = filled(n_nodes, -1), np.empty(len(communities) + 1, np.int32)
    n_entries = n_communities = clock = 0
    for ego in range(n_nodes):
        starts, packed = (fresh_starts, fresh) if stale[ego] else (stored_starts, stored)
        end = starts[ego]
        while end < starts[ego + 1]:
            size, first = packed[end], end + 1
            end = first + size
            n_met = 0
            for i in range(first, end):
                entry = head[packed[i]]
                while entry >= 0:
                    met[n_met] = other = entries[entry, community_of]
                    n_met += communities[other, overlap_of] == 0
                    communities[other, overlap_of] += 1
                    entry = entries[entry, next_of_node]
            target, oldest, shared = n_communities, clock, 0
            for i in range(n_met):
                other_size, overlap = communities[met[i], size_of], communities[met[i], overlap_of]
                is_earlier = other_size > 0 and communities[met[i], age_of] < oldest
                if is_earlier and overlap / min(size, other_size) >= epsilon:
                    target, oldest, shared = met[i], communities[met[i], age_of], overlap
            if target == n_communities:
                communities[target, size_of] = communities[target, overlap_of] = 0
                communities[target, head_of] = -1
                n_communities += 1
            communities[target, age_of], clock = clock, clock + 1
            for i in range(first, end if shared < size else first):
                entry = head[packed[i]]
                while entry >= 0 and entries[entry, community_of] != target:
                    entry = entries[entry, next_of_node]
                if entry < 0:
                    entries[n_entries, node_of] = packed[i]
                    entries[n_entries, community_of] = target
                    entries[n_entries, next_of_node] = head[packed[i]]
                    entries[n_entries, next_of_community] = communities[target, head_of]
                    head[packed[i]] = communities[target, head_of] = n_entries
                    communities[target, size_of] += 1
                    n_entries += 1
            for i in range(n_met):
                other = met[i]
                same = other != target and communities[other, overlap_of] == size > shared
                same &= communities[other, size_of] == communities[target, size_of]
                member = communities[target, head_of]
                while same and member >= 0:
                    entry = head[entries[member, node_of]]
                    while entry >= 0 and entries[entry, community_of] != other:
                        entry = entries[entry, next_of_node]
                    same, member = entry >= 0, entries[member, next_of_community]
                if same:  # The union is stored already, and no set is stored twice.
                    communities[target, size_of] = 0
                communities[other, overlap_of] = 0
    cover_starts, members = filled(n_communities + 1, 0), np.empty(n_entries, np.int32)
    n_kept = n_members = 0
    for community in range(n_communities):
        if communities[community, size_of]:
            entry = communities[community, head_of]
            while entry >= 0:
                members[n_members] = entries[entry, node_of]
                entry = entries[entry, next_of_community]
                n_members += 1
            n_kept += 1
            cover_starts[n_kept] = n_members
    return cover_starts[: n_kept + 1], members[:n_members]
