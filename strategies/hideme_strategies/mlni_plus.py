"""The default strategy: MLNI's guidance and genetic algorithm, with the detectors in the loop."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import comb, inf

from hideme_strategies import simple
from hideme_strategies.genetic import Breeder, Score, Settings, evolve
from hideme_strategies.judge import canonical
from hideme_strategies.mlni import fittest
from hideme_strategies.problem import Edits
from hideme_strategies.search import EFFORTS, Search

_SETTINGS = Settings(population=24, crossover=0.3, mutation=0.9, elite=0.4)
_MOST_RANKED = 1000
_BREEDING_COST = 25


def mlni_plus(search: Search) -> Edits:
    problem, judge = search.problem, search.judge
    judge.allow(EFFORTS[search.effort] * 800_000 * (max(problem.graph.n_links, 400) / 600) ** 0.8)
    orders = [order(search) for order in (simple.cut, simple.dh, simple.bih)]
    for order in orders:
        search.shortest_prefix(order[: _limit(search)])
    _prune(search)
    _try_all_short_plans(search)
    attempts: list[Edits] = [()]
    ranking = _ranking(search)
    while (limit := _limit(search)) > search.exhausted and judge.spent < 1:
        seeds = [order[:limit] for order in [*orders, tuple(ranking)]]
        seeds += fittest(search, limit, generations=10, population=20)[:3]
        seeds += _without_one(judge.best or ())
        attempts += _evolve(search, _GuidedBreeder(problem, limit, search.rng("+"), ranking), seeds)
        _prune(search)
    return judge.best if judge.best is not None else search.closest(attempts)


@dataclass
class _GuidedBreeder(Breeder):
    ranking: list[int]

    def draw(self, edits: Edits) -> int:
        if self.rng.random() < 0.5:
            return self.ranking[int(len(self.ranking) ** self.rng.random()) - 1]
        return super().draw(edits)


def _limit(search: Search) -> int:
    best = search.judge.best
    return search.problem.longest if best is None else len(best) - 1


def _ranking(search: Search) -> list[int]:
    problem = search.problem
    additions = search.rng("rank").sample(problem.addable, min(len(problem.addable), _MOST_RANKED))
    return sorted(problem.removable + additions, key=lambda edit: -search.model.fitness((edit,)))


def _without_one(plan: Edits) -> Iterator[Edits]:
    return (plan[:i] + plan[i + 1 :] for i in range(len(plan)))


def _prune(search: Search) -> None:
    """Drop edits from the best plan for as long as it still passes."""
    while search.judge.best and any(map(search.judge.passes, _without_one(search.judge.best))):
        pass


def _try_all_short_plans(search: Search) -> None:
    problem, judge = search.problem, search.judge
    edits = problem.removable + problem.addable
    while (size := search.exhausted + 1) <= _limit(search):
        if comb(len(edits), size) > 2000 or any(map(judge.passes, combinations(edits, size))):
            return
        search.exhausted = size


def _evolve(search: Search, breeder: Breeder, seeds: list[Edits]) -> list[Edits]:
    """Evolve until a plan passes or the work is spent, and return the last generation."""
    judge, cutoff = search.judge, inf

    def score(plan: Edits) -> Score:
        judge.spend(_BREEDING_COST)
        if len(plan) > _limit(search) or judge.spent >= 1:
            return (-2.0 * len(judge.hurdles),)
        if judge.shortfall(plan, cutoff) < 1:
            judge.passes(plan)
        return -judge.shortfall(plan, cutoff), -len(plan)

    for generation in evolve(breeder, score, _SETTINGS, map(canonical, seeds)):
        judge.spend(_BREEDING_COST)
        if judge.spent >= 1 or breeder.limit > _limit(search):
            break
        cutoff = -generation[len(generation) // 3][1][0] if generation else inf
    return [plan for plan, _ in generation]
