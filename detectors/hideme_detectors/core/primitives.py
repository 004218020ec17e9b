"""Small kernels that kernels in other files call: randomness, union-find and grouping."""

import numpy as np

from hideme_detectors.core.arrays import Ints
from hideme_detectors.runtime.jit import kernel


@kernel
def scramble(state: int, value: int) -> int:
    """Hash two integers to one, with SplitMix64's finaliser (Steele, Lea and Flood 2014)."""
    bits = np.uint64(state) + (np.uint64(value) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@kernel
def draw_below(bound: int, state: int, value: int) -> int:
    """A uniform integer in [0, bound) that depends on `state` and `value` alone."""
    return ((scramble(state, value) >> 32) * bound) >> 31


@kernel
def filled(size: int, value: int) -> Ints:
    """`np.full` for int32. Sharing one allocator keeps the first run's compile time short."""
    array = np.empty(size, np.int32)
    for i in range(size):
        array[i] = value
    return array


@kernel
def counting(size: int) -> Ints:
    """0, 1, 2 and so on, which is also a union-find forest of single items."""
    array = np.empty(size, np.int32)
    for i in range(size):
        array[i] = i
    return array


@kernel
def grown(array: Ints, size: int) -> Ints:
    """A copy of `array` with room for `size` items."""
    larger = np.empty(size, np.int32)
    for i in range(min(size, len(array))):
        larger[i] = array[i]
    return larger


@kernel
def shuffle(items: Ints, count: int, state: int) -> None:
    """Shuffle the first `count` items in place."""
    for i in range(1, count):
        j = draw_below(i + 1, state, i)
        items[i], items[j] = items[j], items[i]


@kernel
def find(parent: Ints, item: int) -> int:
    """The root of `item` in a union-find forest, halving the path on the way."""
    root = np.int64(item)
    while parent[root] != root:
        parent[root] = parent[parent[root]]
        root = np.int64(parent[root])
    return root  # type: ignore[return-value]


@kernel
def union(parent: Ints, a: int, b: int) -> bool:
    """Join two sets, and say whether they were apart."""
    a, b = find(parent, a), find(parent, b)
    parent[max(a, b)] = min(a, b)
    return a != b


@kernel
def bucket(keys: Ints, values: Ints, n_keys: int) -> tuple[Ints, Ints]:
    """Sort `values` stably by key, as CSR offsets and items. A negative key drops its value."""
    starts = filled(n_keys + 2, 0)
    for key in keys:
        if key >= 0:
            starts[key + 2] += 1
    for key in range(n_keys):
        starts[key + 2] += starts[key + 1]
    items = np.empty(starts[n_keys + 1], np.int32)
    for i in range(len(keys)):
        if keys[i] >= 0:
            items[starts[keys[i] + 1]] = values[i]
            starts[keys[i] + 1] += 1
    return starts[: n_keys + 1], items


@kernel
def row_numbers(starts: Ints) -> Ints:
    """For each item of a CSR structure, the row that holds it."""
    rows = np.empty(starts[-1], np.int32)
    for row in range(len(starts) - 1):
        for i in range(starts[row], starts[row + 1]):
            rows[i] = row
    return rows


@kernel
def link_numbers(indptr: Ints, indices: Ints) -> Ints:
    """For each slot of a graph, its link's place in `Graph.links`."""
    numbers, placed = np.empty(len(indices), np.int32), filled(len(indptr) - 1, 0)
    count = 0
    for slot, u in enumerate(row_numbers(indptr)):
        v = indices[slot]
        if u < v:
            numbers[slot] = numbers[indptr[v] + placed[v]] = count
            placed[v] += 1
            count += 1
    return numbers


@kernel
def gather(labels: Ints, rows: Ints, n_labels: int, n_nodes: int) -> tuple[Ints, Ints]:
    """The distinct nodes of the `rows` of each label, as CSR. Unused labels give no set."""
    row_starts, by_label = bucket(labels, counting(len(labels)), n_labels)
    starts = np.empty(n_labels + 1, np.int32)
    members = np.empty(len(by_label) * rows.shape[1], np.int32)
    seen_by = filled(n_nodes, -1)
    n_sets = size = starts[0] = 0
    for label in range(n_labels):
        if row_starts[label] == row_starts[label + 1]:
            continue
        for i in range(row_starts[label], row_starts[label + 1]):
            row = rows[by_label[i]]
            for column in range(len(row)):
                node = np.uint32(row[column])
                if seen_by[node] != label:
                    seen_by[node], members[size] = label, node
                    size += 1
        n_sets += 1
        starts[n_sets] = size
    return grown(starts, n_sets + 1), grown(members, size)
