"""Who hides from whom, and which edits the rules allow."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from hideme_detectors.arrays import Flags, Ints
from hideme_detectors.graph import Edited, Graph

Edits = tuple[int, ...]
"""The people whose link to me changes: removed where there is one, and added where not."""

Criterion = Literal["exposure", "similarity"]
Reach = Literal["auto", "friends-of-friends", "anyone"]
Only = Literal["add", "remove"]

_OWN_VIEW_SHARE = 0.8
_SPARE_ADDITIONS = 30


@dataclass(frozen=True)
class Rules:
    budget: int | None = None
    keep: frozenset[int] = frozenset()
    avoid: frozenset[int] = frozenset()
    only: Only | None = None
    reach: Reach = "auto"


@dataclass(frozen=True)
class Problem:
    graph: Graph
    me: int
    group: frozenset[int]
    """The other members of the group to hide from."""
    criterion: Criterion = "exposure"
    rules: Rules = Rules()

    def with_rules(self, **changes: object) -> Self:
        return replace(self, rules=replace(self.rules, **changes))  # type: ignore[arg-type]

    def edited(self, edits: Iterable[int]) -> Edited:
        return Edited(self.graph, self.me, tuple(edits))

    @cached_property
    def in_group(self) -> Flags:
        return self.graph.mask(self.group)

    @cached_property
    def links_to_group(self) -> Ints:
        """Each person's number of links into the group."""
        return self.graph.links_into(self.in_group)

    @cached_property
    def friends(self) -> frozenset[int]:
        return frozenset(self.graph.neighbours(self.me).tolist())

    @cached_property
    def mutual_friends(self) -> Ints:
        """For each person, how many of my friends they know."""
        return self.graph.links_into(self.graph.mask(self.friends))

    @cached_property
    def own_view_only(self) -> bool:
        """Whether I am linked to nearly everyone, as in a network that I exported myself."""
        return len(self.friends) >= max(1, _OWN_VIEW_SHARE * (self.graph.n_nodes - 1))

    @cached_property
    def removable(self) -> list[int]:
        return [] if self.rules.only == "add" else sorted(self.friends - self.rules.keep)

    @cached_property
    def addable(self) -> list[int]:
        """Whom I may link to. With `auto`, strangers are left to a second attempt."""
        if self.rules.only == "remove":
            return []
        allowed = ~self.graph.mask({self.me} | self.friends | self.group | self.rules.avoid)
        if self.rules.reach != "anyone":
            allowed &= self.mutual_friends > 0
        return np.flatnonzero(allowed).tolist()

    @cached_property
    def longest(self) -> int:
        """The most edits that a plan may have."""
        if self.rules.budget is not None:
            return min(self.rules.budget, len(self.removable) + len(self.addable))
        useful_additions = max(_SPARE_ADDITIONS, 2 * len(self.friends))
        return len(self.removable) + min(len(self.addable), useful_additions)

    def isolates(self, edits: Edits) -> bool:
        """Whether these edits take away my last link and add none."""
        return 0 < len(edits) == len(self.friends) and self.friends.issuperset(edits)
