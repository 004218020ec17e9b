"""Analysts who judge a plan again. Each takes a seed, and says whether that run misses me."""

import random
from collections.abc import Callable
from functools import cache, partial

import igraph
import networkx as nx
import numpy as np
from infomap import Infomap
from sklearn.linear_model import LogisticRegression

import hideme
from hideme.workflows.panel import analysts_for
from hideme_strategies.problem.problem import Goal
from tests import oracle

Judge = Callable[[int], bool]

CDLIB_UP_TO_LINKS = 700
"""On larger graphs cdlib would take minutes for each plan, and our own detectors stand in."""
FIRST_SEED = 1_000
OTHER_SETTINGS = (
    "greedy louvain:resolution=0.5 louvain:resolution=2 linkcomm:threshold=0.25"
    " linkcomm:threshold=0.4 cpm:k=5 demon:epsilon=0.5 slpa:t=50,r=0.3"
).split()


def holds(judge: Judge, varies: bool = True) -> bool:
    """Whether it misses me in 85 of 100 runs."""
    misses = finds = 0
    while misses < 85 and finds <= 15:
        missed = judge(FIRST_SEED + misses + finds)
        if not varies:
            return missed
        misses, finds = misses + missed, finds + (not missed)
    return misses >= 85


def mostly_holds(judge: Judge, varies: bool = True) -> bool:
    """Whether it misses me in more than half of 100 runs. A lead of 10 settles that early."""
    lead = 0
    for run in range(100 if varies else 1):
        lead += 1 if judge(FIRST_SEED + run) else -1
        if abs(lead) >= 10:
            break
    return lead > 0


def ours(graph: nx.Graph, me: str, group: set, specs) -> dict[str, tuple[Judge, bool]]:
    network = hideme.load(graph)
    goals = (Goal(network.node(me), network.nodes(group)),)
    return {
        name: (lambda seed, a=each: a.exposures(network.graph, goals, seed)[0] <= 0.5, each.varies)
        for name, each in analysts_for(network, specs).items()
    }


def panel(graph: nx.Graph, me: str, group: set) -> dict[str, bool]:
    """cdlib's detectors, our UMSTMO since cdlib's is broken, and the informed twin."""

    def cdlib(name: str, seed: int) -> bool:
        return oracle.exposure(oracle.run(name, graph, seed), me, group) <= 0.5

    judges = ours(graph, me, group, hideme.DEFAULT_PANEL)
    if graph.size() <= CDLIB_UP_TO_LINKS:
        judges |= {name: (partial(cdlib, name), name in oracle.RANDOM) for name in oracle.CDLIB}
    judges["informed"] = lambda seed: not oracle.informed_names(graph, me, group, seed), True
    return {name: holds(*judge) for name, judge in judges.items()}


def other_detectors(graph: nx.Graph, me: str, group: set) -> dict[str, bool]:
    def on_shuffled(labels_of: Callable, seed: int) -> bool:
        random.seed(seed)
        people = random.sample(sorted(graph), len(graph))
        number = {name: i for i, name in enumerate(people)}
        labels = labels_of(len(people), [(number[a], number[b]) for a, b in graph.edges], seed)
        mine = {name for name, i in number.items() if labels[i] == labels[number[me]]}
        return oracle.exposure([mine], me, group) <= 0.5

    def authors_infomap(n: int, links: list, seed: int) -> dict[int, int]:
        found = Infomap(silent=True, seed=seed)
        found.add_nodes(range(n))
        found.add_links(links)
        found.run()
        return found.get_modules()

    def in_igraph(find: Callable) -> Callable:
        return lambda n, links, _: find(igraph.Graph(n, links)).membership

    partitions = {
        "walktrap": (in_igraph(lambda g: g.community_walktrap().as_clustering()), False),
        "label propagation": (in_igraph(igraph.Graph.community_label_propagation), True),
        "the authors' infomap": (authors_infomap, True),
    }
    judges = {name: (partial(on_shuffled, f), varies) for name, (f, varies) in partitions.items()}
    judges |= ours(graph, me, group, OTHER_SETTINGS)
    return {name: mostly_holds(*judge) for name, judge in judges.items()}


def other_informed(graph: nx.Graph, me: str, group: set) -> dict[str, bool]:
    people = list(graph)
    adjacency = nx.to_numpy_array(graph, people)
    root = np.sqrt(np.maximum(adjacency.sum(axis=1), 1))
    values, vectors = np.linalg.eigh(adjacency / root / root[:, None])
    embedding = (
        vectors[:, -16:] / np.maximum(np.linalg.norm(vectors[:, -16:], axis=1), 1e-9)[:, None]
    )

    def filtered(gains: np.ndarray, start: np.ndarray) -> np.ndarray:
        return (vectors @ (gains * (vectors.T @ start))).round(12)

    def classified(known: np.ndarray) -> np.ndarray:
        model = LogisticRegression(class_weight="balanced").fit(embedding, known)
        return model.predict_proba(embedding)[:, 1]

    def spread_against_the_rest(known: np.ndarray) -> np.ndarray:
        """Two labels, as scikit-learn has it: a person's share of the members' one."""
        ours, theirs = (filtered(1 / (1 - 0.9 * values), start) for start in (known, 1 - known))
        return (ours / (ours + theirs)).round(12)

    scorers = {
        "heat kernel": lambda known: filtered(np.exp(3 * (values - 1)), known / root) / root,
        "label spreading": spread_against_the_rest,
        "label spreading from members alone": lambda known: filtered(1 / (1 - 0.9 * values), known),
        "spectral classifier": classified,
    }

    @cache
    def misses(name: str, seed: int) -> bool:
        known = oracle.known_members(group, seed)
        scores = scorers[name](np.array([float(person in known) for person in people]))
        by_person = {p: s for p, s in zip(people, scores.tolist(), strict=True) if p not in known}
        return not oracle.is_named(by_person, me, group)

    judges = {name: partial(misses, name) for name in scorers}
    for label, share in ("a sixth known", 1 / 6), ("two thirds known", 2 / 3):
        judges[label] = lambda seed, s=share: not oracle.informed_names(graph, me, group, seed, s)
    return {name: mostly_holds(judge) for name, judge in judges.items()}
