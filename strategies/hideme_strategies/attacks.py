"""The attacker's side of Miller, Chan and Eliassi-Rad's game. An attack lists links to add."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random

import numpy as np

from hideme_detectors.arrays import Floats
from hideme_detectors.cover import Cover
from hideme_detectors.detector import Detector
from hideme_detectors.errors import TooLargeError
from hideme_detectors.graph import Graph
from hideme_detectors.partitions import Louvain
from hideme_detectors.seeds import derive_seed
from hideme_strategies.analyst import community_temperatures, standing
from hideme_strategies.genetic import Breeder, Settings, evolve
from hideme_strategies.problem import Edits, Problem, Rules
from hideme_strategies.simple import by_importance

Link = tuple[int, int]
Links = tuple[Link, ...]

MAX_EMBEDDED = 10_000
_DIMENSIONS = 32
_WINDOW = 5
_EPA_POPULATION, _EPA_GENERATIONS = 100, 10


@dataclass
class Duel:
    """One target against one detector."""

    graph: Graph
    detector: Detector
    target: int
    temperatures: Floats
    budget: int
    step: int
    seed: int
    structures: Callable[[], Cover]
    """The detector's stable structures."""
    embedding: Callable[[], list[int]]
    """The target's `embedding_orders`."""
    _known: dict[Links, tuple[float, int]] = field(default_factory=dict)

    def rng(self, purpose: str) -> Random:
        return Random(derive_seed(purpose, self.seed, self.target))

    @cached_property
    def strangers(self) -> list[int]:
        """Those to whom the target has no link, in a random order that breaks ties."""
        nodes = np.flatnonzero(
            ~self.graph.mask([self.target, *self.graph.neighbours(self.target)])
        ).tolist()
        self.rng("ties").shuffle(nodes)
        return nodes

    def linking(self, nodes: Iterable[int]) -> Links:
        """Links from the target to the first of these that are new, up to the budget."""
        allowed = set(self.strangers)

        def new() -> Iterator[Link]:
            for node in nodes:
                if node in allowed:
                    allowed.remove(node)
                    yield self.target, node

        return tuple(islice(new(), self.budget))

    def standing(self, links: Links) -> tuple[float, int]:
        """The target's temperature and rank in one run, which is another for each set of links."""
        key = tuple(sorted(links))
        if key not in self._known:
            graph = self.graph
            attacked = Graph.from_links(
                np.concatenate([graph.links, np.reshape(key, (-1, 2))]), graph.n_nodes
            )
            cover = self.detector.detect(attacked, derive_seed(self.seed, self.target, key))
            self._known[key] = standing(cover, self.temperatures, self.target)
        return self._known[key]

    def prefixes(self, links: Links) -> list[Links]:
        return [links[:n] for n in sorted({*range(0, len(links), self.step), len(links)})]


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


def embedding_orders(graph: Graph, targets: list[int]) -> dict[int, list[int]]:
    """For each target, all nodes by the DeepWalk loss that a link to them would cause.

    This is the first-order estimate of Bojchevski and Günnemann (2019).
    """
    from scipy.linalg import eigh

    if graph.n_nodes > MAX_EMBEDDED:
        raise TooLargeError(
            f"The embedding attack needs every eigenvector, so it stops at {MAX_EMBEDDED:,} people."
        )
    damping = np.maximum(graph.degrees, 1) ** -0.5
    values, vectors = eigh(graph.adjacency().toarray() * damping * damping[:, None], driver="evd")
    vectors *= damping[:, None]
    kept, orders = max(graph.n_nodes - _DIMENSIONS, 1), {}
    for target in targets:
        losses = []
        for block in np.array_split(vectors, -(-graph.n_nodes // 16)):
            moved = (
                values + 2 * vectors[target] * block - values * (vectors[target] ** 2 + block**2)
            )
            walks = np.polynomial.polynomial.polyval(moved, [0] + [1] * _WINDOW) ** 2
            losses.append(np.partition(walks, kept - 1, axis=1)[:, :kept].sum(axis=1))
        orders[target] = np.argsort(-np.concatenate(losses).round(10), kind="stable").tolist()
    return orders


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

    def rank(nodes: Edits) -> tuple[float, float]:
        return duel.standing(tuple((duel.target, node) for node in nodes))[1], -len(nodes)

    others = [cold_lonely, stable, modularity, bih] + [embedding] * (
        duel.graph.n_nodes <= MAX_EMBEDDED
    )
    seeds = [
        max((tuple(v for _, v in p) for p in duel.prefixes(attack(duel))), key=rank)
        for attack in others
    ]
    problem = Problem(
        duel.graph, duel.target, frozenset(), rules=Rules(duel.budget, only="add", reach="anyone")
    )
    settings = Settings(population=max(10, _EPA_POPULATION // duel.step), mutation=0.5)
    history = evolve(Breeder(problem, problem.longest, duel.rng("epa")), rank, settings, seeds)
    last = next(islice(history, _EPA_GENERATIONS, None))
    return duel.linking(last[0][0] if last else ())


ATTACKS: dict[str, Attack] = {
    "cold-lonely": cold_lonely,
    "stable": stable,
    "embedding": embedding,
    "modularity": modularity,
    "bih": bih,
    "stable-neighbours": stable_neighbours,
    "epa": epa,
}
