"""Which new link would hurt a DeepWalk embedding most."""

import numpy as np

from hideme_detectors.core.graph import Graph
from hideme_detectors.errors import TooLargeError

MAX_EMBEDDED = 10_000
_DIMENSIONS = 32
_WINDOW = 5


def embedding_orders(graph: Graph, targets: list[int]) -> dict[int, list[int]]:
    """For each target, all nodes by the DeepWalk loss that a link to them would cause.

    This is the first-order estimate of Bojchevski and Günnemann (2019).
    """
    from scipy.linalg import eigh

    if graph.n_nodes > MAX_EMBEDDED:
        raise TooLargeError(
            f"The embedding attack needs every eigenvector, so it stops at {MAX_EMBEDDED:,} people."
        )
    damping = np.maximum(graph.degrees, 1) ** -0.5
    values, vectors = eigh(graph.adjacency().toarray() * damping * damping[:, None], driver="evd")
    vectors *= damping[:, None]
    kept, orders = max(graph.n_nodes - _DIMENSIONS, 1), {}
    for target in targets:
        own, losses = vectors[target], []
        for block in np.array_split(vectors, -(-graph.n_nodes // 16)):
            moved = values + 2 * own * block - values * (own**2 + block**2)
            walks = np.polynomial.polynomial.polyval(moved, [0] + [1] * _WINDOW) ** 2
            losses.append(np.partition(walks, kept - 1, axis=1)[:, :kept].sum(axis=1))
        orders[target] = np.argsort(-np.concatenate(losses).round(10), kind="stable").tolist()
    return orders
