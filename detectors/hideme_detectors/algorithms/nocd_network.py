"""NOCD's two-layer graph network: its forward pass, exact loss, gradient and optimiser.

Every product is written as sums of whole rows. Those vectorise without reordering any addition,
so training gives the same bits with any processor and number of cores, which BLAS would not.

All parameters are one matrix, `WIDTH` wide. Its rows are W1, then W2 transposed, then b1, then b2.
"""

from typing import NamedTuple

import numpy as np

from hideme_detectors.core.arrays import Floats, Ints
from hideme_detectors.core.primitives import scramble
from hideme_detectors.runtime.jit import kernel

WIDTH = 128
NO_DROPOUT = -1
_PENALTY = 0.01
_RATE, _BETA1, _BETA2, _ADAM_EPSILON = 1e-3, 0.9, 0.999, 1e-8
_NORM_EPSILON = 1e-5


class Sparse(NamedTuple):
    indptr: Ints
    indices: Ints
    data: Floats


@kernel
def _zeros(rows: int, columns: int, like: Floats) -> Floats:
    return np.zeros((rows, columns), like.dtype)


@kernel
def _spread(matrix: Sparse, dense: Floats, out: Floats) -> Floats:
    """Add `matrix @ dense` to `out`, four rows at a time to spare loads and stores."""
    indptr, indices, data = matrix
    for row in range(len(indptr) - 1):
        slot, end = indptr[row], indptr[row + 1]
        while slot + 4 <= end:
            a, b = np.uint32(indices[slot]), np.uint32(indices[slot + 1])
            c, d = np.uint32(indices[slot + 2]), np.uint32(indices[slot + 3])
            of_a, of_b, of_c, of_d = data[slot], data[slot + 1], data[slot + 2], data[slot + 3]
            for j in range(dense.shape[1]):
                total = out[row, j] + of_a * dense[a, j] + of_b * dense[b, j]
                out[row, j] = total + of_c * dense[c, j] + of_d * dense[d, j]
            slot += 4
        for last in range(slot, end):
            a, of_a = np.uint32(indices[last]), data[last]
            for j in range(dense.shape[1]):
                out[row, j] += of_a * dense[a, j]
    return out


@kernel
def _spread_back(matrix: Sparse, dense: Floats, out: Floats) -> None:
    """Add `matrix.T @ dense` to `out`."""
    indptr, indices, data = matrix
    for row in range(len(indptr) - 1):
        for slot in range(indptr[row], indptr[row + 1]):
            target, factor = np.uint32(indices[slot]), data[slot]
            for j in range(dense.shape[1]):
                out[target, j] += factor * dense[row, j]


@kernel
def _scaled(matrix: Sparse, factors: Floats) -> Sparse:
    """Multiply each stored entry by its factor, and drop those that become 0."""
    indptr, indices, data = matrix
    kept = Sparse(
        np.empty_like(indptr),
        np.empty(len(data) + 1, np.int32),
        np.empty(len(data) + 1, data.dtype),
    )
    size = kept.indptr[0] = 0
    for row in range(len(indptr) - 1):
        for slot in range(indptr[row], indptr[row + 1]):
            kept.indices[size], kept.data[size] = indices[slot], data[slot] * factors[slot]
            size += factors[slot] != 0
        kept.indptr[row + 1] = size
    return kept


@kernel
def _multiply(left: Floats, right: Floats, out: Floats) -> Floats:
    """Add `left @ right` to `out`."""
    rows, columns = left.shape
    indptr, indices = np.empty(rows + 1, np.int32), np.empty(left.size, np.int32)
    for row in range(rows + 1):
        indptr[row] = row * columns
    for row in range(rows):
        for column in range(columns):
            indices[row * columns + column] = column
    return _spread(Sparse(indptr, indices, left.ravel()), right, out)


@kernel
def _transposed(matrix: Floats) -> Floats:
    rows, columns = matrix.shape
    out = np.empty((columns, rows), matrix.dtype)
    for block in range(0, rows, 16):
        for j in range(columns):
            for i in range(np.uint32(block), np.uint32(min(block + 16, rows))):
                out[j, i] = matrix[i, j]
    return out


@kernel
def _dropout(size: int, stream: int, like: Floats) -> Floats:
    """Factors of 0 or 2 with equal chance, or all 1 for `NO_DROPOUT`."""
    factors = np.empty(size + 32, like.dtype)
    for word in range((size + 31) // 32):
        bits, chunk = np.uint32(scramble(stream, word)), factors[32 * word : 32 * word + 32]
        for bit in range(32):
            chunk[bit] = 1 if stream == NO_DROPOUT else np.int32((bits >> bit & 1) * 2)
    return factors[:size]


@kernel
def _loss(graph: Sparse, memberships: Floats, slopes: Floats, wanted: bool) -> float:
    """The balanced Bernoulli-Poisson loss over all pairs. Writes its gradient to `slopes`.

    `graph` has a self-link at each node, which is skipped. Unless the loss is `wanted`, it is 0.
    """
    indptr, indices, _ = graph
    n_nodes, k = memberships.shape
    ordered_links = len(indices) - n_nodes
    non_links = n_nodes * (n_nodes - 1) - ordered_links
    background = -np.log(1 - ordered_links / (n_nodes * (n_nodes - 1)))
    total = _zeros(1, k, memberships)[0]
    for u in range(n_nodes):
        for c in range(k):
            total[c] += memberships[u, c]
    on_links = off_links = 0.0
    for u in range(n_nodes):
        for c in range(k):
            off_links += memberships[u, c] * (total[c] - memberships[u, c])
            slopes[u, c] += (total[c] - memberships[u, c]) / non_links
        for slot in range(indptr[u], indptr[u + 1]):
            w = np.uint32(indices[slot])
            if w >= u:
                break
            affinity = 0.0
            for c in range(k):
                affinity += memberships[u, c] * memberships[w, c]
            odds = np.expm1(min(background + affinity, 50.0))
            on_links += 2 * np.log(1 + 1 / odds) if wanted else 0
            off_links -= 2 * affinity
            pull = slopes.dtype.type(1 / non_links + 1 / (ordered_links * odds))
            for c in range(k):
                slopes[u, c] -= pull * memberships[w, c]
                slopes[w, c] -= pull * memberships[u, c]
    return (on_links / ordered_links + off_links / non_links) / 2 if wanted else 0


@kernel
def evaluate(
    graph: Sparse, inputs: Sparse, weights: Floats, k: int, stream: int, gradient: Floats
) -> tuple[float, Floats]:
    """Add the loss's gradient to `gradient`. If that is empty, return the loss instead, and F.

    The penalty on the weights is left to `adam_step`.
    """
    n_nodes, real = len(graph.indptr) - 1, weights.dtype.type
    bias_row = len(weights) - 1 - (k + WIDTH - 1) // WIDTH
    second = weights[bias_row - k : bias_row]
    kept = _dropout(len(inputs.data) + n_nodes * WIDTH, stream, weights)
    dropped = _scaled(inputs, kept)
    mask = kept[len(inputs.data) :].reshape(n_nodes, WIDTH)

    mixed = _spread(dropped, weights, _zeros(n_nodes, WIDTH, weights))
    active = _spread(graph, mixed, _zeros(n_nodes, WIDTH, weights))
    sums = _zeros(4, WIDTH, weights)
    mean, scale, mean_slope, mean_tilt = sums[0], sums[1], sums[2], sums[3]
    share = real(1 / n_nodes)
    for u in range(n_nodes):
        for j in range(active.shape[1]):
            active[u, j] = max(active[u, j] + weights[bias_row, j], real(0))
            mean[j] += active[u, j] * share
    for u in range(n_nodes):
        for j in range(active.shape[1]):
            scale[j] += (active[u, j] - mean[j]) * (active[u, j] - mean[j]) * share
    for j in range(WIDTH):
        scale[j] = 1 / np.sqrt(scale[j] + _NORM_EPSILON)
    hidden = mixed
    for u in range(n_nodes):
        for j in range(active.shape[1]):
            hidden[u, j] = (active[u, j] - mean[j]) * scale[j] * mask[u, j]
    scores = _transposed(_multiply(second, _transposed(hidden), _zeros(k, n_nodes, weights)))
    memberships = _spread(graph, scores, _zeros(n_nodes, k, weights))
    for u in range(n_nodes):
        for c in range(k):
            bias = weights[bias_row + 1 + c // WIDTH, c % WIDTH]
            memberships[u, c] = max(memberships[u, c] + bias, real(0))
    slopes = _zeros(n_nodes, k, weights)
    loss = _loss(graph, memberships, slopes, len(gradient) == 0)
    if len(gradient) == 0:
        return loss, memberships

    for u in range(n_nodes):
        for c in range(k):
            slopes[u, c] = slopes[u, c] if memberships[u, c] > 0 else real(0)
            gradient[bias_row + 1 + c // WIDTH, c % WIDTH] += slopes[u, c]
    slopes = _spread(graph, slopes, _zeros(n_nodes, k, weights))
    _multiply(_transposed(slopes), hidden, gradient[bias_row - k : bias_row])
    back = _multiply(slopes, second, _zeros(n_nodes, WIDTH, weights))
    for u in range(n_nodes):
        for j in range(back.shape[1]):
            mean_tilt[j] += back[u, j] * hidden[u, j] * share
        for j in range(back.shape[1]):
            back[u, j] *= mask[u, j]
            mean_slope[j] += back[u, j] * share
    for j in range(WIDTH):
        mean_tilt[j] *= scale[j]
        mean_slope[j] -= mean[j] * mean_tilt[j]
    for u in range(n_nodes):
        for j in range(back.shape[1]):
            slope = (back[u, j] - mean_slope[j] - active[u, j] * mean_tilt[j]) * scale[j]
            back[u, j] = slope if active[u, j] > 0 else real(0)
        for j in range(back.shape[1]):
            gradient[bias_row, j] += back[u, j]
    back = _spread(graph, back, _zeros(n_nodes, WIDTH, weights))
    _spread_back(dropped, back, gradient)
    return loss, memberships


@kernel
def adam_step(weights: Floats, gradient: Floats, moments: Floats, k: int, step: int) -> None:
    """Add the penalty to `gradient`, move `weights`, and clear `gradient` for the next step."""
    real = weights.dtype.type
    rate, unbias = real(_RATE / (1 - _BETA1**step)), real(1 / (1 - _BETA2**step))
    first, second = moments[0], moments[1]
    for row in range(len(weights)):
        decay = real(2 * _PENALTY if row < len(weights) - 1 - (k + WIDTH - 1) // WIDTH else 0)
        for j in range(weights.shape[1]):
            slope = gradient[row, j] + decay * weights[row, j]
            mean = real(_BETA1) * first[row, j] + real(1 - _BETA1) * slope
            square = real(_BETA2) * second[row, j] + real(1 - _BETA2) * slope * slope
            weights[row, j] -= rate * mean / (np.sqrt(square * unbias) + real(_ADAM_EPSILON))
            first[row, j], second[row, j], gradient[row, j] = mean, square, 0
