"""cdlib's own detectors, called as an analyst would, and sharing no code with hideme."""

import contextlib
import functools
import io
import random
import statistics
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


def exposure(communities, me, group):
    scores = [0.0]
    for community in communities:
        if me in community:
            others = set(community) - {me}
            shared = len(others & group)
            scores.append(2 * shared / (len(others) + len(group)))
            if len(others) >= 2:
                scores.append(shared / len(others))
    return max(scores)


def informed_scores(graph, known):
    """Links to the known, their share of all links, and networkx's PageRank over links."""
    ranks = nx.pagerank(
        graph, 0.85, dict.fromkeys(known, 1), 1000, 1e-15, dict.fromkeys(known, 1), None
    )
    links = {v: len(known.intersection(graph[v])) for v in graph if v not in known}
    return [
        links,
        {v: count / max(graph.degree[v], 1) for v, count in links.items()},
        {v: ranks[v] / max(graph.degree[v], 1) for v in links},
    ]


def is_named(score, me, group):
    """`score` has everyone but the known members."""
    mine, slack = score[me], 1 + 1e-9
    unknown = [score[member] for member in group if member in score]
    as_high = [v for v in score if score[v] * slack >= mine]
    members = sum(v == me or v in group for v in as_high)
    is_high = mine > 0 and (not unknown or mine * slack >= statistics.median(unknown) / 2)
    return is_high and members > len(as_high) / 2


def known_members(group, seed, share=1 / 3):
    count = 1 if len(group) <= 2 else min(max(2, round(share * len(group))), len(group) - 1)
    return set(random.Random(seed).sample(sorted(group, key=str), count))


def informed_names(graph, me, group, seed, share=1 / 3):
    scores = informed_scores(graph, known_members(group, seed, share))
    return any(is_named(score, me, group) for score in scores)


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
        hits = [exposure(cover, plan.me, set(plan.group)) <= 0.5 for cover in covers]
        rates[detector] = sum(hits) / len(hits)
    return rates
