"""My circles: the communities that hold me, with near-duplicates merged across detectors."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from hideme_detectors.cover import Cover

Runs = Mapping[str, Sequence[Cover]]
"""For each detector, my communities in each of its runs."""
People = frozenset[int]
Effect = Literal["stay", "lose", "join"]

RUNS_READ = 12
_SAME_CIRCLE = 0.7
_STILL_THAT_CIRCLE = 0.5
_OFTEN_ENOUGH = 0.25
_NESTED = 0.7
_LUMPED = 0.85
_NEARLY_EVERYONE = 2 / 3


@dataclass(frozen=True)
class Circle:
    members: People
    """Everyone in it but me."""
    detectors: tuple[str, ...]


def dice(a: People, b: People) -> float:
    return 2 * len(a & b) / (len(a) + len(b))


class Sightings:
    """How often each detector put me with each set of people."""

    def __init__(self, runs: Runs, me: int, n_people: int) -> None:
        self._detectors = list(runs)
        self._shares: dict[People, Counter[str]] = defaultdict(Counter)
        for name, covers in runs.items():
            for community in (community for cover in covers for community in cover):
                if 3 <= len(community) <= max(_NEARLY_EVERYONE * n_people, 3):
                    self._shares[community - {me}][name] += 1 / len(covers)  # type: ignore[assignment]

    def circles(self) -> list[Circle]:
        """Best attested first."""
        weight = {people: round(shares.total(), 9) for people, shares in self._shares.items()}
        families: list[list[People]] = []
        for people in sorted(weight, key=lambda each: (-weight[each], -len(each), sorted(each))):
            alike = (family for family in families if dice(people, family[0]) >= _SAME_CIRCLE)
            if (family := next(alike, None)) is None:
                families.append(family := [])
            family.append(people)
        found: dict[Circle, float] = {}
        for family in sorted(
            families, key=lambda each: -round(sum(map(weight.__getitem__, each)), 9)
        ):
            votes: Counter[int] = Counter()
            for people in family:
                votes.update(dict.fromkeys(people, weight[people]))
            half = sum(map(weight.__getitem__, family)) / 2 - 1e-9
            members = frozenset(person for person, vote in votes.items() if vote >= half)
            shares = self._shares_near(members, _SAME_CIRCLE)
            finders = tuple(
                name for name in self._detectors if shares[name] >= _OFTEN_ENOUGH - 1e-9
            )
            if finders and all(dice(members, other.members) < _SAME_CIRCLE for other in found):
                found[Circle(members, finders)] = round(shares.total(), 9)
        return _without_echoes(found)

    def presence(self, members: People) -> float:
        """The share of runs, averaged over the detectors, that put me in about this circle."""
        shares = self._shares_near(members, _STILL_THAT_CIRCLE)
        return fmean(min(shares[name], 1) for name in self._detectors)

    def _shares_near(self, members: People, likeness: float) -> Counter[str]:
        total: Counter[str] = Counter()
        for people, shares in self._shares.items():
            if dice(members, people) >= likeness:
                total.update(shares)
        return total


def _without_echoes(support: dict[Circle, float]) -> list[Circle]:
    """Drop circles that only lump others together, or are a fragment or halo of a clearer one."""

    def inside(part: Circle, whole: Circle) -> bool:
        return len(part.members) < len(whole.members) and len(
            part.members & whole.members
        ) >= _NESTED * len(part.members)

    def is_lump(whole: Circle) -> bool:
        parts = [
            c
            for c in support
            if inside(c, whole) and len(c.members) > 2 and 3 * support[c] >= support[whole]
        ]
        covered = whole.members & frozenset().union(*(part.members for part in parts))
        return len(parts) > 1 and len(covered) >= _LUMPED * len(whole.members)

    def is_echo(circle: Circle, other: Circle) -> bool:
        if inside(circle, other):
            return support[other] >= support[circle] and len(other.members) <= 4 * len(
                circle.members
            )
        return inside(other, circle) and support[other] >= 2 * support[circle]

    kept = [circle for circle in support if not is_lump(circle)]
    kept = [circle for circle in kept if not any(is_echo(circle, other) for other in kept)]
    return sorted(kept, key=lambda circle: -support[circle])


def is_the_group(members: People, group: People) -> bool:
    return 2 * len(members & group) > min(len(members), len(group))


def side_effects(before: Sightings, after: Sightings, group: People) -> list[tuple[Effect, Circle]]:
    """Which of my other circles I stay in, lose or join. Half of the runs is the dividing line."""
    effects: list[tuple[Effect, Circle]] = []
    for circle in before.circles():
        lost = after.presence(circle.members) < before.presence(circle.members) / 2
        effects.append(("lose" if lost else "stay", circle))
    for circle in after.circles():
        known = any(dice(circle.members, old.members) >= _STILL_THAT_CIRCLE for _, old in effects)
        if not known and before.presence(circle.members) < after.presence(circle.members) / 2:
            effects.append(("join", circle))
    return [
        (effect, circle) for effect, circle in effects if not is_the_group(circle.members, group)
    ]
