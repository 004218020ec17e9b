import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hideme_detectors.core.cover import Cover
from hideme_strategies.analysts.scores import crowd_size, exposure, hiding_score
from tests import oracle
from tests.graphs import BOWTIE, graphs, to_networkx


def exposed_by(community, group, people=300, criterion="exposure"):
    mine, group = Cover.from_sets([{0, *community}]), frozenset(group)
    return exposure(mine, group, criterion, crowd_size(group, people))


def test_a_small_corner_of_the_group_exposes_me():
    assert exposed_by({1, 2}, range(1, 21)) == 1
    assert exposed_by({1, 2}, range(1, 21), criterion="similarity") == pytest.approx(4 / 22)
    assert exposed_by({1}, range(1, 21)) == pytest.approx(2 / 21)


def test_the_group_inside_a_larger_community_exposes_me_unless_that_is_a_crowd():
    assert exposed_by(range(1, 51), range(1, 5)) == 1
    assert exposed_by(range(1, 52), range(1, 5)) < 0.5
    assert exposed_by(range(1, 21), range(1, 5), people=60) == 1
    assert exposed_by(range(1, 22), range(1, 5), people=60) < 0.5


def test_a_starts_at_one_over_the_group_and_pays_for_split_communities():
    group = frozenset(range(4))
    wings, right = Cover.from_sets([range(5), range(4, 9)]), Cover.from_sets([range(4, 9)])
    assert hiding_score(group, BOWTIE, wings, wings) == pytest.approx(1 / 5)
    assert hiding_score(group, BOWTIE.toggled(4, range(4)), wings, right) == pytest.approx(7 / 8)


@given(graphs(), st.data())
def test_scores_match_their_definitions(graph, data):
    others = st.sets(st.integers(1, graph.n_nodes - 1), min_size=1)
    group = frozenset(data.draw(others))
    before, after = (
        {frozenset(c | {0}) for c in data.draw(st.lists(others, max_size=3))} for _ in "ba"
    )
    crowd, network = crowd_size(group, graph.n_nodes), to_networkx(graph)
    assert exposure(Cover.from_sets(after), group, "exposure", crowd) == oracle.exposure(
        after, 0, group, len(network)
    )
    splits = [
        (nx.number_connected_components(network.subgraph(c)) - 1) / (len(c) - 1) for c in before
    ]
    with_me = group & set().union(*after)
    expected = (1 - sum(splits) / max(len(splits), 1)) * (1 - len(with_me) / (len(group) + 1))
    actual = hiding_score(group, graph, Cover.from_sets(before), Cover.from_sets(after))
    assert actual == pytest.approx(expected)
