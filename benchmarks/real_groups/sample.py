"""People with three or more links into a labelled group of 6 to 45."""

from functools import cache
from random import Random
from typing import NamedTuple

import networkx as nx

from tests import datasets

OWNERS = 0, 348, 414, 686, 698, 3437, 3980
SHARES = {"football": 25, "polbooks": 15, "email-eu-core": 12, "ego members": 30, "ego owners": 20}
"""The cases of each kind at full size."""


class Case(NamedTuple):
    kind: str
    source: str
    me: str
    group: list[str]

    @property
    def graph(self) -> nx.Graph:
        return labelled(self.source)[0]


@cache
def labelled(source: str) -> tuple[nx.Graph, list]:
    if source.isdecimal():
        return datasets.ego(int(source))
    return datasets.network(source), datasets.classes(source)


def sample(seed: int, size: float) -> list[Case]:
    cases = []
    for kind, count in SHARES.items():
        fitting = []
        for source in map(str, OWNERS) if kind.startswith("ego") else [kind]:
            graph, groups = labelled(source)
            for group in (set(each) for each in groups if 6 <= len(each) <= 45):
                people = [source] if kind == "ego owners" else sorted(group)
                fitting += [
                    Case(kind, source, me, sorted(group - {me}))
                    for me in people
                    if len(group.intersection(graph[me])) >= 3
                ]
        cases += Random(f"{kind} {seed}").sample(fitting, round(size * count))
    return cases
