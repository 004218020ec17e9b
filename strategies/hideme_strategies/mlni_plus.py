"""The default strategy: MLNI's guidance and genetic algorithm, with the detectors in the loop."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from random import Random

import numpy as np

from hideme_strategies import simple
from hideme_strategies.genetic import Breeder, Score, Settings, evolve
from hideme_strategies.guide import Guide
from hideme_strategies.hurdle import SCREEN_RUNS
from hideme_strategies.ladder import soonest_first
from hideme_strategies.polishing import polish
from hideme_strategies.problem import Edits
from hideme_strategies.search import EFFORTS, Search
from hideme_strategies.shortening import exhaust, prune, without

_SETTINGS = Settings(population=20, crossover=0.2, mutation=1.0, elite=0.4)
_STALE_GENERATIONS = 12
_BREEDING_COST = 45
_MOST_ANCHORS = 60
_EARLY_RESTARTS = 20
_WALK_STEPS = 12
_FIRST_STRIDE = 24
_OVERTIME = 3.0
_MOST_OVERTIME = 8_000_000


def mlni_plus(search: Search) -> Edits:
    """The shortest plan found, polished, with the steps that help soonest first."""
    plan = shortest(search)
    if plan and search.judge.best is not None:
        plan = polish(search, plan)
    return soonest_first(search, plan) if len(plan) > 1 else plan


def shortest(search: Search) -> Edits:
    """Start from the simple strategies' plans, and look for shorter ones while work is left."""
    judge, rng = search.judge, search.rng("mlni+")
    judge.meter.allow(search.allowance)
    orders = [order(search) for order in (simple.cut, _nearest_first, simple.dh, simple.bih)]
    _gallop(search, orders[1])
    for order in orders:
        if order is orders[0] or judge.meter.spent < 0.5:  # Never be longer than `cut`.
            search.shortest_prefix(order[: search.limit])
    attempts, restarts = [(), *_start_afresh(search)], 0
    prune(search, until=1)
    exhaust(search, until=0.7)
    until = 1.0
    while judge.meter.spent < until and search.limit > (search.exhausted if judge.best else 0):
        # Late restarts mostly do without the simple plans, which have had their chance.
        with_simple_plans = restarts < _EARLY_RESTARTS or rng.random() < 0.3
        founders = _founders(search, [*orders, search.start] if with_simple_plans else [], rng)
        attempts += _evolve(search, list(founders), rng, until)
        restarts += 1
        prune(search, until=until + 0.3)
        if judge.best is None and judge.meter.spent >= 1:
            until = 1 + _overtime(search, attempts[-3:])
    return judge.best if judge.best is not None else search.closest(attempts + search.near_misses())


@dataclass
class _GuidedBreeder(Breeder):
    guide: Guide

    def __post_init__(self) -> None:
        self._addable = frozenset(self.problem.addable)

    def draw(self, edits: Edits) -> int:
        """An edit that MLNI ranks high, one that closes a triangle, or any."""
        rng, lot = self.rng, self.rng.random()
        if lot < 0.5:
            ranking = self.guide.ranking_for(edits)
            return ranking[int((len(ranking) + 1) ** rng.random()) - 1]
        if lot < 0.7 and (contacts := sorted(self.problem.friends.symmetric_difference(edits))):
            known = self.problem.graph.neighbours(rng.choice(contacts))
            if len(known) and (person := int(known[rng.randrange(len(known))])) in self._addable:
                return person
        if lot > 0.85 and self.problem.addable:  # Loners and hubs pull hardest on a partition.
            sample = rng.choices(self.problem.addable, k=8)
            return rng.choice([min, max])(sample, key=self.problem.graph.degrees.__getitem__)
        return super().draw(edits)


def _overtime(search: Search, leaders: list[Edits]) -> float:
    """More work where one detector stands between me and a plan, and moving away is no option."""
    problem = search.problem
    is_confined = problem.rules.budget is not None or not problem.addable
    if not is_confined or min(map(search.judge.shortfall, leaders)) >= 2:
        return 0
    return min(_OVERTIME, EFFORTS[search.effort] * _MOST_OVERTIME / search.allowance)


def _gallop(search: Search, order: Edits) -> None:
    """For someone with many links, find some passing prefix in a few strides, to bound the rest."""
    length = _FIRST_STRIDE
    while length <= min(len(order), search.limit) and not search.judge.passes(order[:length]):
        length += length // 3


def _nearest_first(search: Search) -> Edits:
    """Remove my friends in the order in which a random walk from the group reaches them."""
    problem = search.problem
    graph = problem.graph.toggled(problem.me, problem.friends)
    adjacency, heat = graph.adjacency(), problem.in_group.astype(float)
    for _ in range(_WALK_STEPS):
        heat = np.maximum(problem.in_group, 0.9 * (adjacency @ heat) / np.maximum(graph.degrees, 1))
    return simple.keeping_a_link(
        problem, sorted(problem.removable, key=lambda x: -round(heat[x], 9))
    )


def _start_afresh(search: Search) -> list[Edits]:
    """If nothing has passed yet: drop every link but one, old or new, far from the group."""
    problem, judge, tried = search.problem, search.judge, []
    if judge.best is None and len(problem.removable) <= problem.longest:
        anchors = simple.furthest_first(problem, problem.removable + problem.addable)
        for anchor in anchors[:_MOST_ANCHORS]:
            plan = tuple(sorted({anchor}.symmetric_difference(problem.removable)))
            if len(plan) <= search.limit and judge.best is None and judge.meter.spent < 0.5:
                judge.passes(plan)
                tried.append(plan)
    return tried


def _founders(search: Search, orders: list[Edits], rng: Random) -> Iterator[Edits]:
    """The best plan less one edit, the beginnings of `orders`, and MLNI's own moves."""
    guide, best, length = search.guide, search.judge.best, search.limit
    if best is None:
        length = min(length, len(search.problem.removable) + rng.randint(1, 8))
    if best:
        yield from (without(best, [edit]) for edit in rng.sample(best, min(len(best), 8)))
    yield from (order[:length] for order in orders)
    for _ in range(_SETTINGS.population):
        additions = min(int((length + 2) ** rng.random()) - 1, length)
        yield guide.move(rng.randrange(len(guide.rankings)), length, additions)


def _evolve(search: Search, founders: list[Edits], rng: Random, until: float) -> list[Edits]:
    """Evolve until a plan passes, progress stalls or the work is spent. Returns the best few."""
    judge, limit, cutoff = search.judge, search.limit, inf
    scores: dict[Edits, Score] = {}
    is_coarse = len(judge.hurdles) <= 2  # Few detectors need more runs to tell plans apart.

    def score(plan: Edits) -> Score:
        judge.meter.spend(_BREEDING_COST)
        if scores and (search.limit < limit or judge.meter.spent >= until):
            return scores.get(plan, (-2.0 * len(judge.hurdles),))
        if plan not in scores:
            judge.passes(plan)
            shortfall = judge.shortfall(plan, cutoff)
            if shortfall < cutoff and is_coarse:
                shortfall = judge.shortfall(plan, cutoff, 2 * SCREEN_RUNS)
            scores[plan] = -shortfall, len(scores)
        return scores[plan]

    record, stale = -inf, 0
    breeder = _GuidedBreeder(search.problem, limit, rng, search.guide)
    for generation in evolve(breeder, score, _SETTINGS, founders):
        judge.meter.spend(_BREEDING_COST)
        leaders = list(dict(generation).items())
        stale = 0 if leaders and leaders[0][1][0] > record else stale + 1
        if search.limit < limit or judge.meter.spent >= until or stale > _STALE_GENERATIONS:
            break
        if leaders:
            record, cutoff = leaders[0][1][0], -leaders[:8][-1][1][0]
    return [plan for plan, _ in reversed(leaders[:3])]
