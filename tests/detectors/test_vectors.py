"""Known answers on known graphs."""

from itertools import combinations
from statistics import mean

import networkx as nx
import pytest

from hideme_detectors.core.graph import Graph
from hideme_detectors.registry import parse_detector
from tests import datasets, oracle
from tests.graphs import BOWTIE, KARATE, to_networkx

WINGS = {frozenset(range(5)), frozenset(range(4, 9))}


def sizes(spec, graph, seed=None):
    return sorted(parse_detector(spec).detect(graph, seed).sizes.tolist(), reverse=True)


def forty_runs(spec, graph):
    return [list(parse_detector(spec).detect(graph, seed)) for seed in range(40)]


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("cpm:k=3", [25, 6, 3]),
        ("cpm:k=4", [6, 4, 4]),
        ("linkcomm", [10, 7, 6, 5, 5, 5, 4, 3, 3, 3, 3]),
        ("umstmo", [19, 11, 6]),
        ("greedy", [17, 9, 8]),
    ],
)
def test_karate(spec, expected):
    assert sizes(spec, KARATE) == expected


@pytest.mark.parametrize("spec", ["cpm:k=3", "linkcomm", "demon"])
def test_the_bowtie_has_two_wings(spec):
    assert set(parse_detector(spec).detect(BOWTIE, 1)) == WINGS


@pytest.mark.parametrize("spec", ["umstmo", "demon:epsilon=0.2"])
def test_eager_merging_makes_the_bowtie_one(spec):
    assert sizes(spec, BOWTIE) == [9]


@pytest.mark.parametrize(("people", "expected"), [(3, []), (4, [4])])
def test_demon_needs_four_people(people, expected):
    assert (
        sizes("demon", Graph.from_links(list(combinations(range(people), 2)), people)) == expected
    )


@pytest.mark.parametrize(
    ("name", "spec", "expected"),
    [
        ("football", "cpm:k=3", [98, 14, 12, 6]),
        ("football", "umstmo", [25, 23, 17, 16, 13, 12, 11, 11]),
        ("dolphins", "umstmo", [21, 16, 15, 8, 7]),
        ("polbooks", "umstmo", [53, 32, 13, 8, 3]),
    ],
)
def test_community_sizes(name, spec, expected):
    assert sizes(spec, datasets.graph(name)) == expected


@pytest.mark.parametrize(
    ("name", "spec", "count"),
    [
        ("power", "cpm:k=3", 297),
        ("power", "cpm:k=4", 37),
        ("power", "linkcomm", 739),
        ("power", "umstmo", 1165),
        ("football", "cpm:k=4", 13),
        ("football", "linkcomm", 54),
    ],
)
def test_community_counts(name, spec, count):
    assert len(sizes(spec, datasets.graph(name))) == count


def test_demon_on_karate():
    for cover in forty_runs("demon:shuffle=no", KARATE):
        assert (len(cover), len(frozenset.union(*cover))) == (2, 30)


@pytest.mark.parametrize(
    ("spec", "communities", "onmi", "tolerance"),
    [
        ("demon:shuffle=no", 8.75, 0.267, 0.02),
        ("demon:epsilon=0.75,shuffle=no", 18.15, 0.394, 0.02),
        ("slpa:shuffle=no", 9.4, 0.63, 0.05),
    ],
)
def test_means_on_football(spec, communities, onmi, tolerance):
    graph = datasets.graph("football")
    truth = [set(map(int, people)) for people in datasets.classes("football")]
    covers = forty_runs(spec, graph)
    scores = [oracle.onmi(cover, truth, 115) for cover in covers]
    assert mean(map(len, covers)) == pytest.approx(communities, abs=1)
    assert mean(scores) == pytest.approx(onmi, abs=tolerance)


@pytest.mark.parametrize(("spec", "modularity"), [("louvain", 0.4159), ("leiden", 0.4192)])
def test_modularity_on_karate(spec, modularity):
    scores = [nx.community.modularity(to_networkx(KARATE), c) for c in forty_runs(spec, KARATE)]
    assert mean(scores) == pytest.approx(modularity, abs=0.005)
