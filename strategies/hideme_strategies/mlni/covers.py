"""Each detector's communities before any edit, as MLNI reads them."""

from dataclasses import dataclass

import numpy as np

from hideme_detectors.core.cover import Cover
from hideme_strategies.problem.problem import Problem


@dataclass(frozen=True)
class GroupCover:
    """One detector's cover, in which my group replaces my community that is most like it."""

    detector: str
    cover: Cover
    """The group, with me, is its last community."""
    others: list[int]
    """My other communities."""
    nearby: list[int]
    """My friends' communities that do not hold me."""

    @property
    def target(self) -> int:
        return len(self.cover) - 1


def with_group(problem: Problem, detector: str, cover: Cover) -> GroupCover:
    labels, sizes = cover.labels, cover.sizes
    mine = labels[cover.members == problem.me]
    shared = np.bincount(labels[problem.in_group[cover.members]], minlength=len(cover))[mine]
    kept = np.ones(len(cover), np.bool_)
    if shared.any():
        kept[mine[np.argmax(shared / (sizes[mine] - 1 + len(problem.group)))]] = False
    group = np.array([problem.me, *sorted(problem.group)], np.int32)
    cover = Cover(
        np.cumsum(np.concatenate([[0], sizes[kept], [len(group)]]), dtype=np.int32),
        np.concatenate([cover.members[kept[labels]], group]),
    )
    labels = cover.labels
    holding_me = labels[cover.members == problem.me]
    holding_friends = labels[problem.graph.mask(problem.friends)[cover.members]]
    nearby = np.setdiff1d(holding_friends, holding_me)
    return GroupCover(detector, cover, holding_me[:-1].tolist(), nearby.tolist())
