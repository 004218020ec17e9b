"""Graphs with errors in other people's links, and an analyst who sees such graphs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from hideme_detectors.core.graph import Edited, Graph
from hideme_detectors.core.seeds import derive_seed
from hideme_strategies.analysts.analyst import Analyst, Evaluator, Run
from hideme_strategies.problem.problem import Goals, Problem

_KEPT_LINKS = 3_000_000
_DRAWING_ROUNDS = 8


@dataclass(frozen=True)
class Blurred(Analyst):
    """An analyst who sees, in each run, other errors in the links between other people."""

    inner: Analyst
    share: float

    def cost(self, graph: Graph) -> float:
        return self.inner.cost(graph)

    def exposures(self, graph: Graph, goals: Goals, seed: int) -> Sequence[float]:
        return self.inner.exposures(blur(graph, goals[0].person, self.share, seed), goals, seed)

    def prepare(self, problem: Problem) -> Evaluator:
        return _BlurredEvaluator(self, problem)


class _BlurredEvaluator(Evaluator):
    """Keeps each seed's graph, and what the inner analyst has prepared on it."""

    analyst: Blurred

    def __init__(self, analyst: Blurred, problem: Problem) -> None:
        super().__init__(analyst, problem)
        self._for_seed = lru_cache(max(1, _KEPT_LINKS // max(problem.graph.n_links, 1)))(self._new)

    def _new(self, seed: int) -> Evaluator:
        inner, problem = self.analyst.inner, self.problem
        problem = replace(problem, graph=blur(problem.graph, problem.me, self.analyst.share, seed))
        evaluator = inner.prepare(problem)
        return evaluator if evaluator.is_exact else Evaluator(inner, problem)

    def runs(self, edited: Edited, seeds: Sequence[int]) -> Iterator[Run]:
        if edited.base is not self.problem.graph:
            yield from super().runs(edited, seeds)
            return
        for seed in seeds:
            inner = self._for_seed(seed)
            yield from inner.runs(replace(edited, base=inner.problem.graph), [seed])


def blur(graph: Graph, me: int, share: float, seed: int) -> Graph:
    """Drop `share` of the links between other people, and add as many among friends of friends."""
    rng = np.random.default_rng(derive_seed("blur", seed))
    others = graph.toggled(me, graph.neighbours(me))
    links, n = others.links.astype(np.int64), graph.n_nodes
    count = round(share * len(links))
    existing, added = links @ [n, 1], np.empty(0, np.int64)
    for _ in range(_DRAWING_ROUNDS):
        if len(added) >= count:
            break
        shared = others.indices[rng.integers(len(others.indices), size=2 * count + 16)]
        offsets = rng.integers(others.degrees[shared], size=(2, len(shared)))
        a, b = np.sort(others.indices[others.indptr[shared] + offsets], axis=0).astype(np.int64)
        pairs = (a * n + b)[a != b]
        is_new = existing[np.searchsorted(existing, pairs) % len(existing)] != pairs
        added = np.union1d(added, pairs[is_new])
    kept = np.delete(links, rng.choice(len(links), count, replace=False), axis=0)
    new = np.column_stack(np.divmod(rng.permutation(added)[:count], n))
    mine = graph.links[(graph.links == me).any(axis=1)]
    blurred = Graph.from_links(np.concatenate([kept, new, mine]), n)
    return blurred.with_conversations(graph.conversations)
