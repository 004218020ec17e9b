"""Overlapping normalised mutual information (McDaid, Greene and Hurley 2011), over all nodes."""

import numpy as np

from hideme_detectors.core.arrays import Floats
from hideme_detectors.core.cover import Cover


def onmi(first: Cover, second: Cover, n_nodes: int) -> float:
    """1 for equal covers, and 0 for covers that say nothing of each other."""
    from scipy.special import entr

    if not len(first) or not len(second):
        return float(len(first) == len(second))
    overlaps = (first.incidence(n_nodes) @ second.incidence(n_nodes).T).tocoo()
    rows, columns, shared = [overlaps.row], [overlaps.col], [overlaps.data]
    # Disjoint communities inform on each other only if they hold over half of the nodes together.
    for mine, theirs, own, other in (
        (first, second, rows, columns),
        (second, first, columns, rows),
    ):
        for large in np.flatnonzero(mine.sizes > n_nodes / 4):
            apart = np.setdiff1d(np.arange(len(theirs)), other[0][own[0] == large])
            own.append(np.full(len(apart), large))
            other.append(apart)
            shared.append(np.zeros(len(apart)))
    x, y, both = map(np.concatenate, (rows, columns, shared))
    counts = (
        n_nodes - first.sizes[x] - second.sizes[y] + both,
        first.sizes[x] - both,
        second.sizes[y] - both,
        both,
    )
    neither, only_x, only_y, in_both = (entr(count / n_nodes) for count in counts)
    joint = np.where(
        neither + in_both > only_x + only_y, neither + only_x + only_y + in_both, np.inf
    )

    def entropies(cover: Cover) -> Floats:
        return entr(cover.sizes / n_nodes) + entr(1 - cover.sizes / n_nodes)

    of_x, of_y = entropies(first), entropies(second)
    x_given_y, y_given_x = of_x.copy(), of_y.copy()
    np.minimum.at(x_given_y, x, joint - of_y[y])
    np.minimum.at(y_given_x, y, joint - of_x[x])
    information = (of_x.sum() - x_given_y.sum() + of_y.sum() - y_given_x.sum()) / 2
    return float(information / max(of_x.sum(), of_y.sum())) if of_x.any() or of_y.any() else 1.0
