"""The cdlib bridge and callers' own detectors."""

import json
import random
import sys
from importlib.util import find_spec

import networkx as nx
import numpy as np
import pytest

import hideme
from hideme_detectors.registry import parse_detector
from tests.graphs import KARATE


@pytest.mark.parametrize(
    ("bridged", "ours"),
    [
        ("cdlib:kclique:k=4", "cpm:k=4"),
        ("cdlib:kclique,k=3", "cpm:k=3"),
        ("cdlib:hierarchical_link_community", "linkcomm"),
        ("cdlib:umstmo", "umstmo"),
    ],
)
def test_the_bridge_names_the_right_people(bridged, ours):
    assert set(parse_detector(bridged).detect(KARATE, 3)) == set(
        parse_detector(ours).detect(KARATE, 3)
    )


@pytest.mark.parametrize("spec", ["cdlib:demon", "cdlib:slpa:t=5", "cdlib:louvain"])
def test_a_bridged_run_repeats_and_leaves_no_trace(spec, capsys):
    before = random.getstate(), np.random.get_state()[1].tolist(), sys.stdout
    assert set(parse_detector(spec).detect(KARATE, 1)) == set(
        parse_detector(spec).detect(KARATE, 1)
    )
    assert before == (random.getstate(), np.random.get_state()[1].tolist(), sys.stdout)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("cdlib:walktrapp", "Did you mean 'walktrap'"),
        ("cdlib:kclique", "needed for k"),
        ("cdlib:walktrap:k=1", "not a parameter"),
        ("cdlib:kclique:k=1", "did not run"),
        ("cdlib:lswl:query_node=1", "given nodes"),
        ("cdlib:node_perception", "temporary files"),
    ],
)
def test_a_bad_bridge_spec_names_its_fault(spec, message):
    with pytest.raises(hideme.HidemeError, match=message):
        parse_detector(spec).detect(KARATE, 0)


@pytest.mark.skipif(bool(find_spec("pycombo")), reason="pycombo is installed")
def test_a_missing_package_is_named(town, run):
    with pytest.raises(hideme.HidemeError, match="install pycombo"):
        hideme.check(*town, detectors=["cdlib:pycombo"])
    offers = {
        each["name"]: each["status"]
        for each in json.loads(run("detect", "--list", "--json").stdout)["detectors"]
    }
    assert offers["cdlib:pycombo"] == "needs the package pycombo"
    assert offers["cdlib:walktrap"] == offers["nocd"] == "ready"


def test_a_function_can_be_planned_against(town):
    def my_friends_in_triangles(graph):
        return [
            {"Robin", *c}
            for c in nx.connected_components(graph.subgraph(graph["Robin"]))
            if len(c) > 2
        ]

    plan = hideme.plan(*town, detectors=[my_friends_in_triangles], strategy="cut")
    assert (plan.outcome, plan.findings[0].detector) == ("hidden", "my_friends_in_triangles")


@pytest.mark.parametrize(
    "function", [lambda graph: 1 / 0, lambda graph: None, lambda graph: [{0, 1}]]
)
def test_a_function_that_fails_is_never_beaten(town, function):
    with pytest.raises(hideme.HidemeError, match="did not run"):
        hideme.check(*town, detectors=["linkcomm"], also=[function])


@pytest.mark.parametrize(
    "function",
    [
        lambda graph: dict.fromkeys(graph, 0),
        lambda graph: dict.fromkeys(graph, "a").items(),
        lambda graph: [dict.fromkeys(graph, 0)],
        lambda graph: list(graph),
        lambda graph: "abc",
    ],
)
def test_mappings_and_strings_are_no_communities(function):
    with pytest.raises(hideme.HidemeError, match="list of sets of people"):
        hideme.check(nx.complete_graph("abcde"), "a", ["b", "c"], detectors=[function])
