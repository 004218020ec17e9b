"""Numbered graphs whose links could pass for a class for each person."""

from random import Random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hideme
from tests.readers.samples import links_of, read


@st.composite
def graphs_with_hubs(draw):
    n_hubs, n_others = draw(st.integers(1, 5)), draw(st.integers(1, 40))
    numbers = range(n_hubs + n_others)
    rng = Random(draw(st.integers()))
    shuffled, sparse = rng.sample(numbers, len(numbers)), rng.sample(range(3000), len(numbers))
    nodes = draw(st.sampled_from([list(numbers), list(numbers)[::-1], shuffled, sparse]))
    hubs, each = nodes[:n_hubs], draw(st.sampled_from([1, n_hubs]))
    return nx.Graph((node, hub) for node in nodes[n_hubs:] for hub in rng.sample(hubs, each))


def named_links(graph):
    return {frozenset(map(str, link)) for link in graph.edges}


@settings(deadline=None, max_examples=150)
@given(graphs_with_hubs(), st.sampled_from(["a.edges", "a.csv", "a.txt"]))
def test_a_saved_graph_reads_back_the_same(tmp_path_factory, graph, name):
    path = tmp_path_factory.mktemp("saved") / name
    hideme.save_graph(graph, path)
    network = hideme.load(path)
    assert (set(network.people), links_of(network)) == (set(map(str, graph)), named_links(graph))


@pytest.mark.parametrize("name", ["a.edges", "a.edgelist"])
@pytest.mark.parametrize("gap", " ,\t")
def test_an_unsorted_edge_list_of_a_few_hubs_is_pairs(tmp_path, name, gap):
    pairs = [(node, node % 3) for node in Random(0).sample(range(3, 40), 37)]
    network = read(tmp_path, name, "".join(f"{a}{gap}{b}\n" for a, b in pairs))
    assert links_of(network) == named_links(nx.Graph(pairs))


def test_an_edge_list_of_names_around_two_hubs_is_pairs(tmp_path):
    pairs = [(name, hub) for hub in ("Ada", "Bo") for name in ("Cy", "Dina", "Eli", "Fern")]
    network = read(tmp_path, "a.edges", "".join(f"{a} {b}\n" for a, b in pairs))
    assert links_of(network) == named_links(nx.Graph(pairs))
