import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hideme_detectors.core.cover import Cover
from hideme_strategies.analysts.scores import accused, exposure, hiding_score
from tests import oracle
from tests.graphs import BOWTIE, graphs, to_networkx


def exposed_by(community, group, criterion="exposure"):
    return exposure(Cover.from_sets([{0, *community}]), frozenset(group), criterion)


def test_a_small_corner_of_the_group_exposes_me():
    assert exposed_by({1, 2}, range(1, 21)) == 1
    assert exposed_by({1, 2}, range(1, 21), criterion="similarity") == pytest.approx(4 / 22)
    assert exposed_by({1}, range(1, 21)) == pytest.approx(2 / 21)


def test_a_community_that_is_mostly_outsiders_accuses_none_of_them():
    assert exposed_by(range(1, 12), range(1, 5)) > 0.5
    assert exposed_by(range(1, 13), range(1, 5)) == 0.5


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
    network, cover = to_networkx(graph), Cover.from_sets(after)
    assert exposure(cover, group) == oracle.exposure(after, 0, group)
    outsiders = set(network) - group - {0}
    assert accused(cover, 0, group) == sum(
        oracle.exposure(after, v, group) > 0.5 for v in outsiders
    )
    splits = [
        (nx.number_connected_components(network.subgraph(c)) - 1) / (len(c) - 1) for c in before
    ]
    with_me = group & set().union(*after)
    expected = (1 - sum(splits) / max(len(splits), 1)) * (1 - len(with_me) / (len(group) + 1))
    actual = hiding_score(group, graph, Cover.from_sets(before), Cover.from_sets(after))
    assert actual == pytest.approx(expected)
