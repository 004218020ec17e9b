"""Speaker-listener label propagation (Xie, Szymanski and Liu 2011), as cdlib runs it."""

from dataclasses import dataclass

import numpy as np

from hideme_detectors.arrays import Ints
from hideme_detectors.cover import Cover
from hideme_detectors.detector import Detector, cache_misses, require
from hideme_detectors.errors import TooLargeError
from hideme_detectors.graph import Graph
from hideme_detectors.jit import kernel
from hideme_detectors.primitives import counting, draw_below, filled, gather, scramble, shuffle

MAX_REMEMBERED_LABELS = 200_000_000


@dataclass(frozen=True, kw_only=True)
class Slpa(Detector):
    t: int = 21
    r: float = 0.1

    summary = "labels that spread from friend to friend"
    draws = True

    def __post_init__(self) -> None:
        require(self.t >= 1, "t", self.t, "1 or more")
        require(0 <= self.r <= 1, "r", self.r, "from 0 to 1")

    def cost(self, graph: Graph) -> float:
        return 10 + self.t * (graph.n_links * 0.008 + graph.n_nodes * 0.015) * cache_misses(graph)

    def find(self, graph: Graph, seed: int) -> Cover:
        if graph.n_nodes * (self.t + 1) > MAX_REMEMBERED_LABELS:
            raise TooLargeError(
                f"slpa:t={self.t} would run out of memory on {graph.n_nodes:,} people. "
                f"Try t={MAX_REMEMBERED_LABELS // graph.n_nodes - 1} or less."
            )
        memory = _listen(graph.indptr, graph.indices, self.t, seed)
        return Cover(*_keepers(memory, self.r)).maximal(graph.n_nodes)


@kernel
def _listen(indptr: Ints, indices: Ints, sweeps: int, seed: int) -> Ints:
    """Each node's memory. An isolated node hears nothing, which is recorded as -1.

    A draw depends on (seed, sweep, listener, speaker) alone, so an edit shifts no other draw.
    """
    n_nodes = len(indptr) - 1
    memory, length = np.empty((n_nodes, sweeps + 1), np.int32), filled(n_nodes, 1)
    order, votes, heard = counting(n_nodes), filled(n_nodes, 0), np.empty(n_nodes, np.int32)
    for node in range(n_nodes):
        memory[node, 0] = node
    for sweep in range(sweeps):
        stream = scramble(seed, sweep)
        shuffle(order, n_nodes, scramble(stream, -1))
        for listener in order:
            first, degree = indptr[listener], indptr[listener + 1] - indptr[listener]
            state = scramble(stream, listener)
            for i in range(degree):
                speaker = indices[first + i]
                heard[i] = memory[speaker, draw_below(length[speaker], state, speaker)]
            for i in range(degree):
                votes[heard[i]] += 1
            winner, most = -1, 0
            for i in range(degree):
                winner = heard[i] if votes[heard[i]] > most else winner
                most = max(most, votes[heard[i]])
                votes[heard[i]] = 0
            memory[listener, sweep + 1] = winner
            length[listener] += 1
    return memory


@kernel
def _keepers(memory: Ints, share: float) -> tuple[Ints, Ints]:
    n_nodes, length = memory.shape
    labels, nodes = np.empty(memory.size, np.int32), np.empty((memory.size, 1), np.int32)
    counts = filled(n_nodes + 1, 0)  # The last counts the -1 of isolated nodes.
    size = 0
    for node in range(n_nodes):
        for i in range(length):
            counts[memory[node, i]] += 1
        for i in range(length):
            label = memory[node, i]
            if label >= 0 and counts[label] and counts[label] / length >= share:
                labels[size], nodes[size, 0] = label, node
                size += 1
            counts[label] = 0
    return gather(labels[:size], nodes[:size], n_nodes, n_nodes)
