"""Seeds for separate purposes, derived from the user's one seed."""

from hashlib import blake2b
from threading import RLock

from hideme_detectors.core.arrays import Ints
from hideme_detectors.core.primitives import counting, scramble, shuffle
from hideme_detectors.runtime.jit import kernel

GLOBAL_GENERATORS = RLock()
"""Held while a run seeds the process-wide generators of igraph, numpy or Python."""


def derive_seed(*parts: object) -> int:
    """A 63-bit seed that is the same on every machine, and unrelated for different `parts`."""
    digest = blake2b("\0".join(map(str, parts)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


@kernel
def random_order(n_nodes: int, seed: int) -> Ints:
    """The renumbering of a seeded run: new node i is old node `order[i]`."""
    order = counting(n_nodes)
    shuffle(order, n_nodes, scramble(seed, -1))
    return order
