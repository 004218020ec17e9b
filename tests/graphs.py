"""Small graphs for tests."""

import random
from itertools import combinations

import networkx as nx
from hypothesis import strategies as st

from hideme_detectors.core.graph import Graph
from tests.oracle import plain


def from_networkx(graph):
    return Graph.from_links(list(graph.edges), len(graph))


def to_networkx(graph):
    return plain(graph.n_nodes, graph.links)


def overlapping_circles(seed, people=40, circles=5, size=(6, 12), density=0.6, noise=0.02):
    """A networkx graph of dense random circles with a few stray links, and those circles."""
    rng = random.Random(seed)
    groups = [rng.sample(range(people), min(people, rng.randint(*size))) for _ in range(circles)]
    links = [pair for group in groups for pair in combinations(group, 2) if rng.random() < density]
    links += [pair for pair in combinations(range(people), 2) if rng.random() < noise]
    return plain(people, links), groups


@st.composite
def graphs(draw):
    network, _ = overlapping_circles(
        seed=draw(st.integers(0, 2**32)),
        people=draw(st.integers(2, 36)),
        circles=draw(st.integers(0, 8)),
        size=(3, 10),
        density=draw(st.sampled_from([0.5, 0.8, 1.0])),
        noise=draw(st.sampled_from([0.0, 0.05, 0.2])),
    )
    return from_networkx(network)


KARATE = from_networkx(nx.karate_club_graph())
BOWTIE = Graph.from_links([*combinations(range(5), 2), *combinations(range(4, 9), 2)], 9)
