"""The part of the graph that a picture of a plan shows, laid out once for before and after."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from hideme.names import Name
from hideme.network import Network
from hideme.results import Step

Role = Literal["me", "member", "other"]
Change = Literal["remove", "add"]


@dataclass(frozen=True)
class Spot:
    person: Name
    role: Role
    x: float
    y: float
    change: Change | None
    is_friend: bool


@dataclass(frozen=True)
class Neighbourhood:
    spots: tuple[Spot, ...]
    """I come first, at the centre. Coordinates run from -1 to 1."""
    links: tuple[tuple[int, int], ...]
    """Between other people, as positions in `spots`."""
    not_shown: int
    """Friends, members and edited people who did not fit."""

    def arcs(self) -> Iterator[list[tuple[float, float]]]:
        """The links between other people, bent around the centre so that none looks like mine."""
        along = np.linspace(0, 1, 13)
        for a, b in self.links:
            start, end = (complex(self.spots[i].x, self.spots[i].y) for i in (a, b))
            turn = np.angle(end / start)
            dip = 0.6 * (abs(turn) / np.pi) ** 0.6 * np.sin(np.pi * along)
            points = start * (1 - dip) * np.exp(1j * turn * along)
            yield list(zip(points.real.tolist(), points.imag.tolist(), strict=True))


def neighbourhood(
    network: Network,
    me: Name,
    group: Iterable[Name],
    steps: Iterable[Step] = (),
    most: int = 48,
    off: Iterable[Name] = (),
) -> Neighbourhood:
    """Me, and around me on a ring: the edited people, the group, and the friends who matter most.

    The group takes the right side, and people who know each other sit together. The people in `off`
    keep their places, but their steps are not marked.
    """
    graph, centre, members = network.graph, network.node(me), network.nodes(group)
    changes = {network.node(step.person): step.action for step in steps}
    friends = set(graph.neighbours(centre).tolist())
    ties = graph.links_into(graph.mask(members))
    kinds = (
        list(changes),
        sorted(members - changes.keys(), key=lambda node: (node not in friends, -ties[node], node)),
        sorted(
            friends - members - changes.keys(),
            key=lambda node: (-ties[node], -graph.degrees[node], node),
        ),
    )
    shown = [
        node
        for kind, share in zip(kinds, (0.6, 0.2, 0.2), strict=True)
        for node in kind[: int(share * most)]
    ]
    shown = list(dict.fromkeys([*shown, *kinds[0], *kinds[1], *kinds[2]]))[:most]
    inside, outside = (
        _seated(network, sorted(n for n in shown if (n in members) == side))
        for side in (True, False)
    )
    ring = inside + outside
    changes = {node: action for node, action in changes.items() if node not in network.nodes(off)}
    angles = 2 * np.pi * ((len(inside) - 1) / 2 - np.arange(len(ring))) / max(len(ring), 1)
    spots = [Spot(network.people[centre], "me", 0, 0, None, False)]
    for node, angle in zip(ring, angles.tolist(), strict=True):
        role: Role = "member" if node in members else "other"
        spots.append(
            Spot(
                network.people[node],
                role,
                np.cos(angle),
                np.sin(angle),
                changes.get(node),
                node in friends,
            )
        )
    place = {node: i for i, node in enumerate(ring, 1)}
    links = [
        (place[a], place[b])
        for a in ring
        for b in graph.neighbours(a).tolist()
        if a < b and b in place
    ]
    return Neighbourhood(tuple(spots), tuple(links), sum(map(len, kinds)) - len(ring))


def _seated(network: Network, nodes: list[int]) -> list[int]:
    """Order people so that each sits beside the one with whom they share most friends."""
    circles = {node: {node, *network.graph.neighbours(node).tolist()} for node in nodes}
    seated, left = nodes[:1], nodes[1:]
    while left:
        last = circles[seated[-1]]
        seated.append(
            max(left, key=lambda node: len(last & circles[node]) / len(last | circles[node]))
        )
        left.remove(seated[-1])
    return seated
