"""cdlib's own detectors, called as an analyst would, and sharing no code with hideme."""

import contextlib
import functools
import io
import random
import warnings

import networkx as nx
import numpy as np


@functools.cache
def algorithms():
    with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
        from cdlib import algorithms
    return algorithms


def _linkcomm(graph):
    clusters = algorithms().hierarchical_link_community(graph).communities
    return [{end for link in links for end in link} for links in clusters if len(links) > 1]


CDLIB = {
    "cpm:k=3": lambda graph: algorithms().kclique(graph, 3).communities,
    "cpm:k=4": lambda graph: algorithms().kclique(graph, 4).communities,
    "linkcomm": _linkcomm,
    "demon": lambda graph: algorithms().demon(graph, epsilon=0.25).communities,
    "slpa": lambda graph: algorithms().slpa(graph).communities,
    "louvain": lambda graph: algorithms().louvain(graph).communities,
}
RANDOM = ("demon", "slpa", "louvain")


def plain(nodes, links):
    """A graph in the only form that cdlib handles reliably: ascending integers, no attributes."""
    graph = nx.Graph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(sorted(tuple(sorted(map(int, link))) for link in links))
    return graph


def run(detector, graph, seed):
    """The communities of a networkx graph with any names, renumbered by `seed`."""
    names = sorted(graph, key=str)
    random.seed(seed)
    np.random.seed(seed)
    random.shuffle(names)
    number = {name: i for i, name in enumerate(names)}
    shuffled = plain(len(names), [(number[a], number[b]) for a, b in graph.edges])
    return [{names[i] for i in community} for community in CDLIB[detector](shuffled)]


def onmi(cover, truth, people):
    """McDaid's overlapping normalised mutual information, over all nodes."""
    algorithms()
    from cdlib.evaluation.internal.onmi import onmi

    return onmi(list(map(set, cover)), list(map(set, truth)), set(range(people)), variant="MGH")


def exposure(communities, me, group, n_people):
    scores = [0.0]
    for community in communities:
        if me in community:
            others = set(community) - {me}
            shared = len(others & group)
            scores.append(2 * shared / (len(others) + len(group)))
            if len(others) >= 2:
                scores.append(shared / len(others))
            if len(others) <= n_people / 3 and len(others) <= max(50, 5 * len(group)):
                scores.append(shared / len(group))
    return max(scores)


def edited(graph, plan):
    graph = graph.copy()
    graph.remove_edges_from((plan.me, person) for person in plan.remove)
    graph.add_edges_from((plan.me, person) for person in plan.add)
    return graph


def hidden_rates(graph, plan, runs=50, detectors=tuple(CDLIB)):
    """The share of cdlib's runs in which the plan hides its owner, by detector."""
    after, rates = edited(graph, plan), {}
    for detector in detectors:
        seeds = range(1000, 1000 + (runs if detector in RANDOM else 1))
        covers = (run(detector, after, seed) for seed in seeds)
        hits = [exposure(cover, plan.me, set(plan.group), len(after)) <= 0.5 for cover in covers]
        rates[detector] = sum(hits) / len(hits)
    return rates
