"""A set of possibly overlapping communities."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from hideme_detectors.core.arrays import Ints
from hideme_detectors.core.primitives import bucket, counting, filled, row_numbers
from hideme_detectors.runtime.jit import kernel


class Cover:
    """Community c is `members[starts[c] : starts[c + 1]]`, in no particular order."""

    __slots__ = ("members", "starts")

    def __init__(self, starts: Ints, members: Ints) -> None:
        self.starts = starts
        self.members = members

    @classmethod
    def from_sets(cls, communities: Iterable[Iterable[int]]) -> Self:
        """Build a cover from sets of nodes. Empty and repeated ones are dropped."""
        sets = [sorted(nodes) for nodes in dict.fromkeys(map(frozenset, communities)) if nodes]
        starts = np.cumsum([0, *map(len, sets)], dtype=np.int32)
        return cls(starts, np.fromiter(chain.from_iterable(sets), np.int32))

    @classmethod
    def from_labels(cls, labels: ArrayLike) -> Self:
        """Build a partition from one label a node. Labels count from 0 without gaps."""
        keys = np.asarray(labels, np.int32)
        return cls(*bucket(keys, counting(len(keys)), int(keys.max(initial=-1)) + 1))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, community: int) -> Ints:
        return self.members[self.starts[community] : self.starts[community + 1]]

    def __iter__(self) -> Iterator[frozenset[int]]:
        members = self.members.tolist()
        return (frozenset(members[a:b]) for a, b in pairwise(self.starts.tolist()))

    @property
    def sizes(self) -> Ints:
        return self.starts[1:] - self.starts[:-1]

    @property
    def labels(self) -> Ints:
        """The community of each entry of `members`."""
        return row_numbers(self.starts)

    def holding(self, node: int) -> "Cover":
        """The communities that hold `node`."""
        return Cover(*_holding(self.starts, self.members, node))

    def without(self, node: int) -> "Cover":
        """These communities as everyone but `node` knows them."""
        kept = self.members != node
        ends = np.concatenate([[0], np.cumsum(kept)])[self.starts]
        return Cover(np.unique(ends).astype(np.int32), self.members[kept])

    def incidence(self, n_nodes: int) -> Any:
        """A scipy sparse array with a row a community and a column a node."""
        from scipy.sparse import csr_array

        return csr_array(
            (np.ones(len(self.members)), self.members, self.starts), (len(self), n_nodes)
        )

    def maximal(self, n_nodes: int) -> "Cover":
        """Drop each community that another contains, and keep one of equal ones."""
        return Cover(*_drop_contained(self.starts, self.members, n_nodes, True))

    def distinct(self, n_nodes: int) -> "Cover":
        """Keep one of equal communities."""
        return Cover(*_drop_contained(self.starts, self.members, n_nodes, False))


@kernel
def _select(starts: Ints, members: Ints, kept: Ints) -> tuple[Ints, Ints]:
    n_kept = size = 0
    for community in range(len(kept)):
        n_kept += kept[community]
        size += kept[community] * (starts[community + 1] - starts[community])
    new_starts, new_members = filled(n_kept + 1, 0), np.empty(size, np.int32)
    n_kept = size = 0
    for community in range(len(kept)):
        if kept[community]:
            for i in range(starts[community], starts[community + 1]):
                new_members[size] = members[i]
                size += 1
            n_kept += 1
            new_starts[n_kept] = size
    return new_starts, new_members


@kernel
def _holding(starts: Ints, members: Ints, node: int) -> tuple[Ints, Ints]:
    kept = filled(len(starts) - 1, 0)
    for community in range(len(kept)):
        for i in range(starts[community], starts[community + 1]):
            kept[community] |= members[i] == node
    return _select(starts, members, kept)


@kernel
def _drop_contained(starts: Ints, members: Ints, n_nodes: int, nested: bool) -> tuple[Ints, Ints]:
    first, holders = bucket(members, row_numbers(starts), n_nodes)
    kept = filled(len(starts) - 1, 1)
    for community in range(len(kept)):
        size = starts[community + 1] - starts[community]
        rarest = members[starts[community]]
        for i in range(starts[community], starts[community + 1]):
            if first[members[i] + 1] - first[members[i]] < first[rarest + 1] - first[rarest]:
                rarest = members[i]
        for other in holders[first[rarest] : first[rarest + 1]]:
            excess = starts[other + 1] - starts[other] - size
            contains = (excess == 0 and other < community) or (excess > 0 and nested)
            i = starts[community]
            while contains and i < starts[community + 1]:
                contains = False
                for j in range(first[members[i]], first[members[i] + 1]):
                    contains |= holders[j] == other
                i += 1
            if contains:
                kept[community] = 0
                break
    return _select(starts, members, kept)
