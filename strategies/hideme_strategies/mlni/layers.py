"""MLNI's multi-level neighbourhood sums, and the layer weights fitted to them."""

from dataclasses import dataclass

import numpy as np

from hideme_detectors.core.arrays import Flags, Floats, Ints
from hideme_detectors.core.graph import Graph
from hideme_detectors.core.primitives import filled
from hideme_detectors.runtime.jit import kernel

LEVELS = 3
MARGIN = 0.05
"""By how much a node's own communities should lead. Without it, W → 0 would be a solution."""
ALPHA = 0.1
"""How far apart the probabilities of a node's own communities may be."""
_STEPS = 60
_FIRST_STEP = 0.5
_STEP_DECAY = 0.93


@dataclass(frozen=True)
class Shares:
    """p_k(v) as a sparse matrix, with a row a node and a column a community."""

    starts: Ints
    columns: Ints
    values: Floats
    n_columns: int

    def level_sums(self, graph: Graph, node: int) -> Floats:
        """Σ p_k(v) / deg v over the nodes v at each distance. Shape (communities, LEVELS)."""
        sums = np.zeros((self.n_columns, LEVELS))
        _add_levels(graph.indptr, graph.indices, node, self.starts, self.columns, self.values, sums)
        return sums


@dataclass(frozen=True)
class Examples:
    """For each sampled node, the level sums of its own and its rival communities."""

    starts: Ints
    sums: Floats
    own: Flags

    def loss(self, theta: Floats) -> tuple[float, Floats, float]:
        """The mean hinge loss at W = exp(θ), its gradient, and the share of constraints met."""
        gradient = np.zeros(LEVELS)
        loss, met = _hinge(self.starts, self.sums, self.own, np.exp(theta), gradient)
        return loss, gradient, met


def fit_weights(examples: Examples) -> tuple[Floats, float]:
    """W, by gradient descent with steps of shrinking length, and the share of constraints met."""
    theta = -np.arange(LEVELS, dtype=np.float64)
    best_loss, best_theta, best_met = np.inf, theta, 0.0
    for step in range(_STEPS):
        loss, gradient, met = examples.loss(theta)
        if loss < best_loss:
            best_loss, best_theta, best_met = loss, theta, met
        slope = float(gradient @ gradient) ** 0.5
        if slope == 0:
            break
        theta = theta - gradient * (_FIRST_STEP * _STEP_DECAY**step / slope)
    return np.exp(best_theta).round(6), best_met


@kernel
def _add_levels(
    indptr: Ints,
    indices: Ints,
    node: int,
    starts: Ints,
    columns: Ints,
    values: Floats,
    sums: Floats,
) -> None:
    seen, queue = filled(len(indptr) - 1, 0), np.empty(len(indptr), np.int32)
    seen[node], queue[0] = 1, node
    begin, end = 0, 1
    for level in range(LEVELS):
        size = end
        for u in queue[begin:end]:
            for slot in range(indptr[u], indptr[u + 1]):
                queue[size] = v = indices[slot]
                size += 1 - seen[v]
                seen[v] = 1
        begin, end = end, size
        for v in queue[begin:end]:
            for i in range(starts[v], starts[v + 1]):
                sums[columns[i], level] += values[i] / (indptr[v + 1] - indptr[v])


@kernel
def _hinge(
    starts: Ints, sums: Floats, own: Flags, weights: Floats, gradient: Floats
) -> tuple[float, float]:
    n_examples = len(starts) - 1
    loss, n_met, n_constraints = 0.0, 0, 0
    for example in range(n_examples):
        weakest = strongest = rival = -1
        low, high, rival_input, n_own = np.inf, -1.0, 0.0, 0
        for row in range(starts[example], starts[example + 1]):
            value = 0.0
            for level in range(LEVELS):
                value += weights[level] * sums[row, level]
            n_own += int(own[row])
            if own[row] and value < low:
                weakest, low = row, value
            if own[row] and value > high:
                strongest, high = row, value
            if not own[row] and value > rival_input:
                rival, rival_input = row, value
        low = np.tanh(low)
        for row, value, slack in ((rival, rival_input, -MARGIN), (strongest, high, ALPHA)):
            if slack > 0 and n_own < 2:
                continue
            upper = np.tanh(value)
            n_constraints += 1
            n_met += upper - low < max(slack, 0.0)
            if upper - low > slack:
                loss += (upper - low - slack) / n_examples
                for level in range(LEVELS):
                    change = (1 - upper * upper) * sums[row, level] if row >= 0 else 0.0
                    change -= (1 - low * low) * sums[weakest, level]
                    gradient[level] += change * weights[level] / n_examples
    return loss, n_met / n_constraints if n_constraints else 1.0
