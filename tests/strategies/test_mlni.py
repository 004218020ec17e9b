from itertools import combinations, islice
from math import tanh
from random import Random
from statistics import fmean

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hideme_detectors.registry import parse_detector
from hideme_strategies.analysts.detectors import DetectorAnalyst
from hideme_strategies.mlni.layers import Examples, fit_weights
from hideme_strategies.problem.actions import Action
from hideme_strategies.problem.problem import Problem
from hideme_strategies.search.genetic import Breeder, evolve
from hideme_strategies.search.mlni import mlni
from hideme_strategies.search.search import Search
from tests.graphs import KARATE, graphs, to_networkx

CLUB = Problem.alone(KARATE, 0, {4, 5, 6, 10, 16}).with_rules(reach="friends-of-friends")


def search_for(problem, *specs):
    panel = {spec: DetectorAnalyst(parse_detector(spec)) for spec in specs}
    return Search.of(problem, panel)


def random_examples(seed):
    rng = np.random.default_rng(seed)
    own = np.tile([True, True, False, False], 10)
    return Examples(
        np.arange(0, 41, 4, dtype=np.int32), rng.random((40, 3)) + own[:, None] * [1, 0, 0], own
    )


@given(graphs(), st.data())
def test_probabilities_and_fitness_match_the_formula(graph, data):
    others = st.sets(st.integers(1, graph.n_nodes - 1), min_size=1, max_size=5)
    problem, edits = Problem.alone(graph, 0, data.draw(others)), tuple(data.draw(others))
    plan = tuple(Action(0, "remove" if v in problem.friends else "add", v) for v in edits)
    model = search_for(problem, "cpm", "linkcomm").model
    edited = to_networkx(graph.toggled(0, edits))
    distances = nx.single_source_shortest_path_length(edited, 0, 3)
    rhos = []
    for fit, actual in zip(model.fits, model.probabilities(plan), strict=True):
        cover = list(fit.view.cover)
        expected = [
            tanh(
                sum(
                    fit.weights[level - 1] / sum(v in c for c in cover) / edited.degree[v]
                    for v, level in distances.items()
                    if level and v in cover[k]
                )
            )
            for k in fit.communities
        ]
        assert cover[fit.communities[0]] == problem.group | {0}
        assert actual.tolist() == pytest.approx(expected)
        rhos.append(fmean(expected[1:] or [0]) - expected[0])
    assert model.fitness(plan) == pytest.approx(fmean(rhos), abs=1e-8)


@pytest.mark.parametrize("seed", range(5))
def test_the_gradient_matches_finite_differences(seed):
    examples, theta = random_examples(seed), np.array([-1.0, -0.5, -1.5])
    slopes = [
        (examples.loss(theta + h)[0] - examples.loss(theta - h)[0]) / 2e-6 for h in np.eye(3) * 1e-6
    ]
    assert any(slopes)
    assert examples.loss(theta)[1].tolist() == pytest.approx(slopes, abs=1e-6)


def test_fitting_favours_the_level_that_tells_communities_apart():
    examples = random_examples(0)
    weights, met = fit_weights(examples)
    assert weights[0] > max(weights[1:]) > 0
    assert examples.loss(np.log(weights))[0] < examples.loss(-np.arange(3.0))[0]
    assert met == examples.loss(np.log(weights))[2]


def test_evolution_keeps_its_best_and_obeys_the_limit():
    history = evolve(
        Breeder(CLUB, 4, Random(0)), lambda plan: (-abs(sum(a.subject for a in plan) - 71),)
    )
    generations = list(islice(history, 40))
    best = [generation[0][1][0] for generation in generations]
    assert best == sorted(best)
    assert best[-1] == 0
    plans = {plan for generation in generations for plan, _ in generation}
    assert {len(plan) for plan in plans} == {1, 2, 3, 4}
    assert set().union(*plans) <= set(CLUB.actions)


def test_mlni_finds_the_fittest_plan_without_asking_a_detector():
    search = search_for(CLUB.with_rules(budget=2), "linkcomm")
    fitness = search.model.fitness
    best = max(map(fitness, combinations(sorted(CLUB.actions), 2)))
    assert fitness(mlni(search).plan) == best
    assert not search.trials.longest_lasting()
