"""My circles: the communities that hold me, with near-duplicates merged across detectors."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Literal

import numpy as np

from hideme_detectors.core.cover import Cover
from hideme_detectors.core.graph import Graph
from hideme_strategies.analysts.analyst import Run
from hideme_strategies.analysts.scores import People
from hideme_strategies.problem.problem import Goal

Runs = Mapping[str, Sequence[Cover]]
"""For each detector, my communities in each of its runs."""
Weighted = Mapping[People, float]
Effect = Literal["stay", "lose", "join"]

RUNS_READ = 12
_SAME_CIRCLE = 0.7
_STILL_THAT_CIRCLE = 0.5
OFTEN_ENOUGH = 0.25
_NESTED = 0.7
_COVERED = 0.85
_NEARLY_EVERYONE = 2 / 3
_TIGHT = 2 / 3


@dataclass(frozen=True)
class Community:
    members: People
    """Everyone in it but me."""
    detectors: tuple[str, ...]


def similarity(a: People, b: People) -> float:
    """Dice's coefficient."""
    return 2 * len(a & b) / (len(a) + len(b))


class CircleFinder:
    """How often each detector put me with each set of people."""

    def __init__(self, runs: Runs, me: int, n_people: int) -> None:
        self._detectors = list(runs)
        self._shares: dict[People, Counter[str]] = defaultdict(Counter)
        for name, covers in runs.items():
            for community in (community for cover in covers for community in cover):
                if 3 <= len(community) <= max(_NEARLY_EVERYONE * n_people, 3):
                    self._shares[community - {me}][name] += 1 / len(covers)  # type: ignore[assignment]

    @cached_property
    def circles(self) -> list[Community]:
        """Best attested first."""
        weights = {people: round(shares.total(), 9) for people, shares in self._shares.items()}
        found: dict[Community, float] = {}
        for members in map(_majority, _clusters(weights)):
            shares = self._shares_near(members, _SAME_CIRCLE)
            finders = tuple(n for n in self._detectors if round(shares[n], 9) >= OFTEN_ENOUGH)
            if finders and all(
                similarity(members, other.members) < _SAME_CIRCLE for other in found
            ):
                found[Community(members, finders)] = round(shares.total(), 9)
        return _without_near_copies(found)

    def presence(self, members: People) -> float:
        """The share of runs, averaged over the detectors, that put me in about this circle."""
        shares = self._shares_near(members, _STILL_THAT_CIRCLE)
        return fmean(min(shares[name], 1) for name in self._detectors)

    def _shares_near(self, members: People, likeness: float) -> Counter[str]:
        total: Counter[str] = Counter()
        for people, shares in self._shares.items():
            if similarity(members, people) >= likeness:
                total.update(shares)
        return total


def _clusters(weights: Weighted) -> list[Weighted]:
    """Put each set with the first weightier one that is like it. The weightiest cluster leads."""
    clusters: dict[People, dict[People, float]] = {}
    for people in sorted(weights, key=lambda each: (-weights[each], -len(each), sorted(each))):
        head = next((head for head in clusters if similarity(people, head) >= _SAME_CIRCLE), people)
        clusters.setdefault(head, {})[people] = weights[people]
    return sorted(clusters.values(), key=lambda cluster: -round(sum(cluster.values()), 9))


def _majority(cluster: Weighted) -> People:
    votes: Counter[int] = Counter()
    for people, weight in cluster.items():
        votes.update(dict.fromkeys(people, weight))
    half = sum(cluster.values()) / 2 - 1e-9
    return frozenset(person for person, vote in votes.items() if vote >= half)


def _without_near_copies(support: dict[Community, float]) -> list[Community]:
    """Drop circles that are only a union of others, or a little less or more than a clearer one."""

    def inside(part: Community, whole: Community) -> bool:
        size, shared = len(part.members), len(part.members & whole.members)
        return size < len(whole.members) and shared >= _NESTED * size

    def is_union(whole: Community) -> bool:
        parts = [
            c
            for c in support
            if inside(c, whole) and len(c.members) > 2 and 3 * support[c] >= support[whole]
        ]
        covered = whole.members & frozenset().union(*(part.members for part in parts))
        return len(parts) > 1 and len(covered) >= _COVERED * len(whole.members)

    def is_near_copy(circle: Community, other: Community) -> bool:
        if inside(circle, other):
            is_large_part = len(other.members) <= 4 * len(circle.members)
            return is_large_part and support[other] >= support[circle]
        return inside(other, circle) and support[other] >= 2 * support[circle]

    kept = [circle for circle in support if not is_union(circle)]
    kept = [circle for circle in kept if not any(is_near_copy(circle, other) for other in kept)]
    return sorted(kept, key=lambda circle: -support[circle])


def is_the_group(members: People, group: People) -> bool:
    return 2 * len(members & group) > min(len(members), len(group))


def side_effects(
    before: CircleFinder, after: CircleFinder, group: People
) -> list[tuple[Effect, Community]]:
    """Which of my other circles I stay in, lose or join. Half of the runs is the dividing line."""
    effects: list[tuple[Effect, Community]] = []
    for circle in before.circles:
        lost = after.presence(circle.members) < before.presence(circle.members) / 2
        effects.append(("lose" if lost else "stay", circle))
    for circle in after.circles:
        known = any(
            similarity(circle.members, old.members) >= _STILL_THAT_CIRCLE for _, old in effects
        )
        if not known and before.presence(circle.members) < after.presence(circle.members) / 2:
            effects.append(("join", circle))
    return [
        (effect, circle) for effect, circle in effects if not is_the_group(circle.members, group)
    ]


def communities_in(runs: Mapping[str, Iterable[Run]]) -> Runs:
    """My communities in each run, for the analysts who find any."""
    found = {
        name: [cover for run in each if (cover := run[0].communities) is not None]
        for name, each in runs.items()
    }
    return {name: covers for name, covers in found.items() if covers}


def enclosing(graph: Graph, goal: Goal, circles: Iterable[People]) -> People | None:
    """The smallest circle of mine that holds most of the group, and as many others again.

    Beside the circles given, one is those who know two thirds of the group and me.
    """
    me, group = goal
    links = graph.links_into(mask := graph.mask(group | {me}))
    close = np.flatnonzero(links >= _TIGHT * (len(group) + 1 - mask)).tolist()
    candidates = [*circles, frozenset(close) - {me}] if me in close else circles
    fitting = (
        each
        for each in candidates
        if len(each & group) >= _TIGHT * len(group) and len(each - group) >= len(group)
    )
    return min(fitting, key=len, default=None)
