"""Neural overlapping community detection (Shchur and Günnemann 2019).

It departs from the authors' code in one way: the loss is exact, where they sample pairs.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from hideme_detectors.algorithms.nocd_network import NO_DROPOUT, WIDTH, Sparse, adam_step, evaluate
from hideme_detectors.algorithms.partitions import Louvain
from hideme_detectors.core.arrays import Floats
from hideme_detectors.core.cover import Cover
from hideme_detectors.core.detector import SEED_BITS, Detector, Tracker, require
from hideme_detectors.core.graph import Edited, Graph
from hideme_detectors.core.primitives import scramble
from hideme_detectors.errors import TooLargeError

MAX_COST = 120_000_000
_CHECK_EVERY = 25
_PATIENCE = 11
_WARM_EPOCHS = 50
_MEMBER_ABOVE = 0.5


@dataclass(frozen=True, kw_only=True)
class Nocd(Detector):
    k: int | None = None
    """The number of communities. By default, as many as Louvain finds in the unedited graph."""
    epochs: int = 500
    features: Any = field(default=None, repr=False, compare=False)
    """A sparse matrix with a row a node. Without it, the adjacency matrix is the input."""

    summary = "a neural network that learns who belongs together"
    draws = True
    depends_on_order = False
    tracked_cost = 0.1
    tracks_exactly = False

    def __post_init__(self) -> None:
        require(self.k is None or self.k >= 1, "k", self.k, "1 or more")
        require(self.epochs >= 1, "epochs", self.epochs, "1 or more")

    def settled(self, graph: Graph) -> Self:
        if self.k is not None:
            return self
        return replace(self, k=max(1, int(np.count_nonzero(Louvain().detect(graph).sizes > 1))))

    def cost(self, graph: Graph) -> float:
        k = self.k or 10
        inputs, stored = graph.n_nodes, 0
        if self.features is not None:
            inputs, stored = self.features.shape[1], self.features.nnz
        per_node, per_link = 0.3 + 0.02 * k, 0.05 + 0.002 * k
        return self.epochs * (
            10 + graph.n_nodes * per_node + graph.n_links * per_link + inputs * 0.06 + stored * 0.01
        )

    def find(self, graph: Graph, seed: int) -> Cover:
        return self.settled(graph)._train(graph, seed)[0]

    def tracker(self, graph: Graph, me: int) -> Tracker:
        """An estimate: go on from the weights that were trained on the unedited graph."""
        detector = self.settled(graph)
        trained = lru_cache(maxsize=16)(lambda seed: detector._train(graph, seed)[1])

        def mine(edited: Edited, seed: int) -> Cover:
            seed &= SEED_BITS
            return detector._train(edited.graph, seed, trained(seed))[0].holding(me)

        return mine

    def _train(
        self, graph: Graph, seed: int, start: Floats | None = None
    ) -> tuple[Cover, Floats | None]:
        assert self.k is not None
        if graph.n_links in (0, graph.n_nodes * (graph.n_nodes - 1) // 2):  # The loss is undefined.
            return Cover.from_sets([range(graph.n_nodes)] if graph.n_links else []), None
        if self.cost(graph) > MAX_COST:
            raise TooLargeError(
                f"nocd would need minutes a run on {graph.n_nodes:,} people with k={self.k}. "
                "Try a smaller k, fewer epochs, or a smaller part of the graph."
            )
        smoothing, inputs, n_inputs = matrices(graph, self.features)
        weights = initial_weights(n_inputs, self.k, seed) if start is None else start.copy()
        gradient, moments = np.zeros_like(weights), np.zeros((2, *weights.shape), weights.dtype)
        epochs = self.epochs if start is None else _WARM_EPOCHS
        lowest, best_epoch = np.inf, 0
        for epoch in range(1, epochs + 1):
            evaluate(smoothing, inputs, weights, self.k, scramble(seed, epoch), gradient)
            adam_step(weights, gradient, moments, self.k, epoch)
            if epoch % _CHECK_EVERY == 0 or epoch == epochs:
                loss, scores = evaluate(
                    smoothing, inputs, weights, self.k, NO_DROPOUT, gradient[:0]
                )
                if loss < lowest:
                    lowest, best_epoch = loss, epoch
                    best_scores, best_weights = scores, weights.copy()
                elif epoch - best_epoch >= _PATIENCE * _CHECK_EVERY:
                    break
        communities = (np.flatnonzero(column > _MEMBER_ABOVE).tolist() for column in best_scores.T)
        return Cover.from_sets(communities), best_weights


def matrices(graph: Graph, features: Any, real: type = np.float32) -> tuple[Sparse, Sparse, int]:
    """P, the row-normalised X, and X's number of columns."""
    from scipy import sparse

    def scaled(matrix: Any, rows: Floats, columns: Floats | None = None) -> Sparse:
        data = matrix.data * np.repeat(rows, np.diff(matrix.indptr))
        data = data if columns is None else data * columns[matrix.indices]
        return Sparse(
            matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32), data.astype(real)
        )

    adjacency = graph.adjacency()
    inputs = adjacency if features is None else features
    lengths = np.sqrt(inputs.multiply(inputs).sum(axis=1))
    looped = (adjacency + sparse.eye_array(graph.n_nodes, format="csr")).sorted_indices()
    damping = 1 / np.sqrt(graph.degrees + 1)
    normalised = scaled(inputs, 1 / np.where(lengths > 0, lengths, 1))
    return scaled(looped, damping, damping), normalised, inputs.shape[1]


def initial_weights(n_inputs: int, k: int, seed: int) -> Floats:
    rng = np.random.default_rng(seed)
    layers = [
        rng.uniform(-1, 1, (rows, WIDTH)) * (6 / (rows + WIDTH)) ** 0.5 for rows in (n_inputs, k)
    ]
    biases = np.zeros((1 + -(-k // WIDTH), WIDTH))
    return np.concatenate([*layers, biases], dtype=np.float32)
