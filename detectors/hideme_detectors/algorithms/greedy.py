"""Greedy modularity (Clauset, Newman and Moore 2004).

igraph's is the reference, but its time grows with the square of the people. Large graphs get the
same merges from a lazy heap, which settles ties in another order.
"""

from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from typing import Any

import numpy as np

from hideme_detectors.algorithms.partitions import Partition
from hideme_detectors.core.arrays import Ints
from hideme_detectors.core.cover import Cover
from hideme_detectors.core.detector import cache_misses
from hideme_detectors.core.graph import Graph
from hideme_detectors.core.primitives import counting, find
from hideme_detectors.runtime.jit import kernel

MOST_FOR_IGRAPH = 20_000


@dataclass(frozen=True, kw_only=True)
class Greedy(Partition):
    summary = "parts merged pair by pair while modularity rises"
    draws = False

    def cost(self, graph: Graph) -> float:
        return (graph.n_links * 0.6 + graph.n_link_pairs * 0.015 + 30) * cache_misses(graph)

    def find(self, graph: Graph, seed: int) -> Cover:
        return (
            super().find(graph, seed) if graph.n_nodes <= MOST_FOR_IGRAPH else by_lazy_heap(graph)
        )

    def _labels(self, graph: Any) -> list[int]:
        return graph.community_fastgreedy().as_clustering().membership


def by_lazy_heap(graph: Graph) -> Cover:
    roots = _merge(graph.indptr, graph.indices, graph.links)
    return Cover.from_labels(np.unique(roots, return_inverse=True)[1])


@kernel
def _pair(a: int, b: int) -> int:
    return np.int64(min(a, b)) << 32 | max(a, b)  # type: ignore[return-value]


@kernel
def _merge(indptr: Ints, indices: Ints, links: Ints) -> Ints:
    """Each node's part, once no merge raises the modularity.

    A merge's loss is a whole number: the product of the parts' volumes, less 2m times the links
    between them. It falls only where a merge adds links, so other heap entries can wait to be read.
    """
    n_nodes, twice_m = len(indptr) - 1, len(indices)
    volume = (indptr[1:] - indptr[:-1]).astype(np.int64)
    parent, next_member = counting(n_nodes), counting(n_nodes)
    between = {_pair(u, v): 1 for u, v in links}
    heap = [(volume[u] * volume[v] - twice_m, _pair(u, v)) for u, v in links]
    heapify(heap)
    while heap and heap[0][0] < 0:
        recorded, pair = heappop(heap)
        if pair not in between:
            continue
        a, b = pair >> 32, pair & 0xFFFFFFFF
        loss = volume[a] * volume[b] - twice_m * between[pair]
        if loss > recorded:
            heappush(heap, (loss, pair))
        if loss != recorded:
            continue
        kept, absorbed = (b, a) if volume[a] < volume[b] else (a, b)
        del between[pair]
        volume[kept] += volume[absorbed]
        member = absorbed
        while True:
            for friend in indices[indptr[member] : indptr[member + 1]]:
                other = find(parent, friend)
                old, new = _pair(absorbed, other), _pair(kept, other)
                if old in between:
                    between[new] = between.get(new, 0) + between.pop(old)
                    heappush(heap, (volume[kept] * volume[other] - twice_m * between[new], new))
            member = next_member[member]
            if member == absorbed:
                break
        parent[absorbed] = kept
        next_member[kept], next_member[absorbed] = next_member[absorbed], next_member[kept]
    for node in range(n_nodes):
        parent[node] = find(parent, node)
    return parent
