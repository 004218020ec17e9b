"""People and groups to plan for."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import networkx as nx
import numpy as np

import hideme
from tests import datasets

TOWN_SIZES = 60, 400, 4000
"""A small graph, a usual one, and one ten times as large."""


class Case(NamedTuple):
    graph: nx.Graph
    me: str
    group: list[str]


def detected(name: str, count: int, seed: int, detector: str | None = None) -> Iterator[Case]:
    return detected_in(datasets.network(name), count, seed, detector, name)


def detected_in(
    graph: nx.Graph, count: int, seed: int, detector: str | None = None, name: str = ""
) -> Iterator[Case]:
    """Random people, each with one of their communities of 4 to 80 people as the group."""
    rng = Random(f"{name} {seed}")
    specs = [detector] if detector else ["louvain", "linkcomm", "umstmo", "cpm:k=4"]
    covers = [hideme.detect(graph, spec, seed).communities for spec in specs]
    for me in rng.sample(sorted(graph), len(graph)):
        mine = [c for cover in covers for c in cover if me in c and 4 <= len(c) <= 80]
        if mine and count:
            count -= 1
            yield Case(graph, me, sorted(rng.choice(mine) - {me}))


def ego_circles(owner: int) -> Iterator[Case]:
    """The owner of an ego network, with each circle that they drew as the group."""
    graph, circles = datasets.ego(owner)
    return (Case(graph, str(owner), circle) for circle in circles)


def town(people: int, folder: Path) -> tuple[Path, str, list[str]]:
    """A generated graph as a CSV file of names, with someone and one of their circles."""
    links, circles = city(people, 5 * people)
    me, *group = (f"P{n}" for n in next(circle for circle in circles if len(circle) >= 10))
    (folder / "links.csv").write_text("".join(f"P{a},P{b}\n" for a, b in links.tolist()))
    return folder / "links.csv", me, group


def city(people: int, links: int, seed: int = 0) -> tuple[np.ndarray, list[np.ndarray]]:
    """A generated graph's links and circles: dense circles, and stray links that favour hubs."""
    rng, pairs, circles, count = np.random.default_rng(seed), [], [], 0
    homes = rng.permutation(people)
    start = 0
    while count < 0.85 * links:
        size = min(int(rng.pareto(3) * 12) + 6, 80)
        members = homes[start : start + size] if start < people else rng.choice(people, size)
        start += size
        a, b = np.triu_indices(len(members), 1)
        kept = rng.random(len(a)) < min(0.7, 7 / size)
        pairs.append(np.column_stack([members[a[kept]], members[b[kept]]]))
        circles.append(members)
        count += kept.sum()
    popular = (people * rng.random(links - count) ** 2).astype(int)
    pairs.append(np.column_stack([popular, rng.integers(people, size=links - count)]))
    return np.concatenate(pairs), circles
