"""The informed analyst, against a plain twin on networkx's PageRank."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hideme
from hideme_strategies.analysts.informed import Informed
from hideme_strategies.problem.problem import Goal, Problem
from tests import oracle
from tests.graphs import KARATE, graphs, to_networkx


@given(graphs(), st.data())
def test_runs_match_the_twin(graph, data):
    group = frozenset(data.draw(st.sets(st.integers(1, graph.n_nodes - 1), min_size=1)))
    analyst, goals, network, seeds = Informed(), (Goal(0, group),), to_networkx(graph), range(10)
    outsiders = set(network) - group - {0}
    draws = analyst.draw(goals, 0, seeds).tolist()
    for known, [seen] in zip(draws, analyst.runs(graph, goals, seeds), strict=True):
        scores = oracle.informed_scores(network, set(known))
        named = {v for v in outsiders | {0} if any(oracle.is_named(s, v, group) for s in scores)}
        ahead = min(sum(s[v] > s[0] * (1 + 1e-9) for v in outsiders) for s in scores)
        assert (seen.exposure > 0.5, seen.accused, seen.ahead) == (
            0 in named,
            len(named - {0}),
            ahead,
        )


@pytest.mark.parametrize(("size", "known"), [(1, 1), (2, 1), (3, 2), (7, 2), (12, 4), (30, 10)])
def test_it_knows_a_third_of_the_members_at_least_two_and_never_all(size, known):
    draws = Informed().draw((Goal(0, frozenset(range(1, size + 1))),), 0, range(200)).tolist()
    assert {len(set(draw)) for draw in draws} == {known}
    assert set().union(*draws) == set(range(1, size + 1))


def test_the_search_s_runs_are_the_verdict_s():
    problem = Problem.alone(KARATE, 0, {1, 2, 3, 7, 13, 17})
    edited, seeds = problem.edited(problem.removals[:9]), range(20)
    quick = [run[0].exposure for run in Informed().prepare(problem).runs(edited, seeds)]
    assert quick == [run[0].exposure for run in Informed().runs(edited.graph, problem.goals, seeds)]
    assert len(set(quick)) > 1


def test_it_serves_in_compare_and_not_in_detect(town, tmp_path):
    found = hideme.compare(town[0], tmp_path, ["cut"], ["informed:known=0.5"], [9], 2, workers=1)
    assert [row["success"] for row in found.rows if row["strategy"] == "cut"] == [1, 1]
    with pytest.raises(hideme.HidemeError, match="finds no communities"):
        hideme.detect(town[0], "informed")
    with pytest.raises(hideme.HidemeError, match="between 0 and 1"):
        hideme.check(nx.karate_club_graph(), 0, [1, 2], detectors="informed:known=33")
