"""What holds for every detector."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hideme_detectors.core.graph import Edited, Graph
from hideme_detectors.errors import HidemeError
from hideme_detectors.registry import DETECTORS, parse_detector
from tests.graphs import KARATE, graphs, to_networkx


@pytest.mark.parametrize("name", DETECTORS)
def test_a_seed_repeats_its_cover(name):
    detector = parse_detector(name)
    covers = [set(detector.detect(KARATE, seed)) for seed in (7, 7, -(10**30))]
    assert covers[0] == covers[1]
    assert all(community <= set(range(34)) for cover in covers for community in cover)


@pytest.mark.parametrize("name", DETECTORS)
@pytest.mark.parametrize("people", [1, 3])
def test_people_without_links_share_no_community(name, people):
    cover = parse_detector(name).detect(Graph.from_links([], people), 0)
    assert all(len(community) == 1 for community in cover)


def test_a_seed_renumbers_unless_told_not_to():
    ring = Graph.from_links([(i, (i + 1) % 12) for i in range(12)], 12)

    def n_covers(spec):
        return len({frozenset(parse_detector(spec).detect(ring, seed)) for seed in range(10)})

    assert n_covers("greedy") > 1
    assert n_covers("greedy:shuffle=no") == 1


@pytest.mark.parametrize(
    "spec",
    ["cpm:k=2", "cpm:k=3", "cpm:k=4", "cpm:k=6", "linkcomm", "umstmo", "demon", "demon:shuffle=no"],
)
@given(graph=graphs(), data=st.data())
def test_local_updates_equal_a_fresh_run(spec, graph, data):
    detector, people = parse_detector(spec), st.integers(0, graph.n_nodes - 1)
    me = data.draw(people)
    tracker = detector.tracker(graph, me)
    for seed in (1, 2, 1):
        others = tuple(data.draw(st.sets(people, max_size=6)) - {me})
        fresh = detector.detect(graph.toggled(me, others), seed)
        assert set(tracker(Edited(graph, me, others), seed)) == {c for c in fresh if me in c}


@given(graphs(), st.data())
def test_toggling_matches_networkx(graph, data):
    people = st.integers(0, graph.n_nodes - 1)
    me = data.draw(people)
    others = data.draw(st.sets(people)) - {me}
    expected = to_networkx(graph)
    for other in others:
        (expected.remove_edge if expected.has_edge(me, other) else expected.add_edge)(me, other)
    toggled = graph.toggled(me, others)
    assert nx.utils.graphs_equal(to_networkx(toggled), expected)
    assert np.array_equal(toggled.indices, Graph.from_links(toggled.links, graph.n_nodes).indices)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("lovain", "Did you mean 'louvain'"),
        ("cpm:k=1", "2 or more"),
        ("cpm:k=three", "a whole number"),
        ("cpm:4", "has no value"),
        ("cpm:size=4", "not a parameter"),
        ("cpm:k=3,k=4", "twice"),
        ("slpa:r=nan", "from 0 to 1"),
        ("greedy:shuffle=maybe", "yes or no"),
    ],
)
def test_a_bad_spec_names_its_fault(spec, message):
    with pytest.raises(HidemeError, match=message):
        parse_detector(spec)
