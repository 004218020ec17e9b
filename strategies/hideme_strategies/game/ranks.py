"""The analyst's side of Miller, Chan and Eliassi-Rad's game: temperatures, ranks and targets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from hideme_detectors.algorithms.partitions import Louvain
from hideme_detectors.core.arrays import Flags, Floats, Ints
from hideme_detectors.core.cover import Cover
from hideme_detectors.core.detector import Detector
from hideme_detectors.core.graph import Graph
from hideme_detectors.core.seeds import derive_seed

STABLE_RUNS = 20
_HOT_AND_COLD = 0.3, 0.1
"""For those who share the target's label. For the others, the two are swapped."""


def community_temperatures(cover: Cover, temperatures: Floats) -> Floats:
    return np.bincount(cover.labels, temperatures[cover.members], len(cover)) / cover.sizes


def temperature_and_rank(cover: Cover, temperatures: Floats, target: int) -> tuple[float, int]:
    """The temperature of the target's hottest community, and the target's rank.

    The rank counts the nodes in communities at least as hot. A node in none is a community of one.
    """
    hottest = np.full(len(temperatures), -np.inf)
    np.maximum.at(hottest, cover.members, community_temperatures(cover, temperatures)[cover.labels])
    hottest = np.where(np.isinf(hottest), temperatures, hottest)
    return float(hottest[target]), int(np.count_nonzero(hottest >= hottest[target]))


def stable_structures(graph: Graph, detector: Detector, seed: int) -> Cover:
    """The largest sets of two or more nodes that share a community in every run."""
    structures = Cover.from_sets([range(graph.n_nodes)])
    for run in range(STABLE_RUNS if detector.varies else 1):
        holders = defaultdict(list)
        for community, node in _memberships(
            detector.detect(graph, derive_seed("stable", seed, run))
        ):
            holders[node].append(community)
        pieces = defaultdict(list)
        for structure, node in _memberships(structures):
            for community in holders[node]:
                pieces[structure, community].append(node)
        shared = sorted(piece for piece in pieces.values() if len(piece) > 1)
        structures = Cover.from_sets(shared).maximal(graph.n_nodes)
    return structures


def _memberships(cover: Cover) -> Iterator[tuple[int, int]]:
    return zip(cover.labels.tolist(), cover.members.tolist(), strict=True)


def choose_targets(
    graph: Graph, labels: Sequence[object] | None, count: int, seed: int
) -> list[tuple[int, Flags]]:
    """Targets from Louvain's homogeneous stable structures, each with those who share its label."""
    kin: dict[int, Ints] = {}
    structures = stable_structures(graph, Louvain(), seed)
    for nodes in (structures[i] for i in range(len(structures))):
        if labels is None or len({labels[node] for node in nodes}) == 1:
            kin |= dict.fromkeys(nodes.tolist(), nodes)
    rng = np.random.default_rng(derive_seed("targets", seed))
    chosen = rng.permutation(sorted(kin))[:count].tolist()
    if labels is None:
        return [(target, graph.mask(kin[target])) for target in chosen]
    return [(target, np.array([label == labels[target] for label in labels])) for target in chosen]


def draw_temperatures(shares_label: Flags, seed: int) -> Floats:
    lots = np.random.default_rng(seed).random(len(shares_label))
    hot, cold = np.where(shares_label, *_HOT_AND_COLD), np.where(shares_label, *_HOT_AND_COLD[::-1])
    return (lots < hot) * 1.0 - (lots >= 1 - cold)
