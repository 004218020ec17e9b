"""The attacker's side of Miller, Chan and Eliassi-Rad's game. An attack lists links to add."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from hideme_detectors.algorithms.partitions import Louvain
from hideme_detectors.core.seeds import derive_seed
from hideme_strategies.game.duel import Duel, Link, Links
from hideme_strategies.game.embedding import MAX_EMBEDDED
from hideme_strategies.game.ranks import community_temperatures
from hideme_strategies.problem.actions import Actions, Rules
from hideme_strategies.problem.problem import Problem
from hideme_strategies.search.genetic import Breeder, Evolution, evolve
from hideme_strategies.search.simple import by_importance

_EPA_POPULATION, _EPA_GENERATIONS = 100, 10

Attack = Callable[[Duel], Links]


def cold_lonely(duel: Duel) -> Links:
    return duel.linking(
        sorted(duel.strangers, key=lambda v: (duel.temperatures[v], duel.graph.degrees[v]))
    )


def stable(duel: Duel) -> Links:
    structures, rng = duel.structures(), duel.rng("stable")
    coldest_first = np.argsort(community_temperatures(structures, duel.temperatures), kind="stable")

    def order() -> Iterator[int]:
        for nodes in (structures[i].tolist() for i in coldest_first):
            yield from rng.sample(nodes, len(nodes))
        yield from sorted(duel.strangers, key=duel.temperatures.__getitem__)

    return duel.linking(order())


def stable_neighbours(duel: Duel) -> Links:
    """As `stable`, and each new neighbour meets the old ones. Its budget is one more."""
    graph = duel.graph

    def links() -> Iterator[Link]:
        for _, new in stable(duel):
            yield duel.target, new
            unknown = np.setdiff1d(graph.neighbours(duel.target), graph.neighbours(new))
            yield from ((new, old) for old in unknown.tolist())

    return tuple(islice(links(), duel.budget + 1))


def embedding(duel: Duel) -> Links:
    return duel.linking(duel.embedding())


def modularity(duel: Duel) -> Links:
    """Join the Louvain community where modularity would be highest, best-linked member first."""
    graph, target = duel.graph, duel.target
    parts = Louvain().detect(graph, derive_seed("modularity", duel.seed))
    volumes = np.bincount(parts.labels, graph.degrees[parts.members])
    ties = np.bincount(parts.labels, graph.mask(graph.neighbours(target))[parts.members])
    gains = ties - graph.degrees[target] * volumes / (2 * graph.n_links)
    others = (parts[c] for c in np.argsort(-gains, kind="stable") if target not in parts[c])
    return duel.linking(
        v for nodes in others for v in sorted(nodes.tolist(), key=lambda v: (-graph.degrees[v], v))
    )


def bih(duel: Duel) -> Links:
    """Join the community with most strangers, most important member first."""
    cover = duel.detector.detect(duel.graph, derive_seed("bih", duel.seed))
    strangers = set(duel.strangers)
    communities = sorted(cover, key=lambda members: (-len(members & strangers), sorted(members)))
    orders = (
        by_importance(duel.graph, sorted(c & strangers), set(c))
        for c in communities
        if c & strangers
    )
    return duel.linking(node for order in orders for node in order)


def epa(duel: Duel) -> Links:
    """Evolve sets of links, seeded by the other attacks' best, with the rank as fitness."""

    rules = Rules(duel.budget, only="add")
    problem = Problem.alone(duel.graph, duel.target, (), rules)

    def rank(plan: Actions) -> tuple[float, float]:
        links = tuple((action.who, action.subject) for action in plan)
        return duel.temperature_and_rank(links)[1], -len(plan)

    def best_prefix(links: Links) -> Actions:
        plans = (tuple(problem.link_actions[v] for _, v in each) for each in duel.prefixes(links))
        return max(plans, key=rank)

    others = [cold_lonely, stable, modularity, bih]
    others += [embedding] if duel.graph.n_nodes <= MAX_EMBEDDED else []
    seeds = [best_prefix(attack(duel)) for attack in others]
    settings = Evolution(population=max(10, _EPA_POPULATION // duel.step), mutation=0.5)
    history = evolve(Breeder(problem, problem.longest, duel.rng("epa")), rank, settings, seeds)
    last = next(islice(history, _EPA_GENERATIONS, None))
    return duel.linking(action.subject for action in (last[0][0] if last else ()))


ATTACKS: dict[str, Attack] = {
    "cold-lonely": cold_lonely,
    "stable": stable,
    "embedding": embedding,
    "modularity": modularity,
    "bih": bih,
    "stable-neighbours": stable_neighbours,
    "epa": epa,
}
