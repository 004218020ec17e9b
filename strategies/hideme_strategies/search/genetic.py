"""The variable-length genetic algorithm of the MLNI paper, on DEAP's containers.

DEAP's own operators draw from the global `random`, and its roulette fails on scores that are not
positive, so the operators here take a generator.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import inf
from random import Random

from deap import base, tools

from hideme_strategies.problem.actions import Action, Actions, canonical, cost_of
from hideme_strategies.problem.problem import Problem, is_addition

Score = tuple[float, ...]
"""Compared in order, higher first. The roulette is weighted by the first entry."""

_REDRAWS = 8
_CHEAP_FOR_DEAR = 3
"""Where prices differ, one gene may give way to this many."""


@dataclass(frozen=True)
class Evolution:
    population: int = 50
    crossover: float = 0.8
    mutation: float = 0.1
    elite: float = 0.1


class _Fitness(base.Fitness):  # type: ignore[misc]
    weights = (1.0, 1.0, 1.0)


class _Individual:
    def __init__(self, plan: Actions, score: Score) -> None:
        self.plan = plan
        self.fitness = _Fitness((*score, 0.0, 0.0)[:3])


@dataclass
class Breeder:
    """Makes and varies plans of 1 to `limit` allowed actions, which cost less than `ceiling`."""

    problem: Problem
    limit: int
    rng: Random
    ceiling: float = inf

    def draw(self, plan: Actions) -> Action:
        """A gene to put beside `plan`: a removal or an addition, with equal chance."""
        kinds = [genes for genes in (self.problem.removals, self.problem.additions) if genes]
        return self.rng.choice(self.rng.choice(kinds))

    def is_valid(self, plan: Actions) -> bool:
        fits = 0 < len(plan) <= self.limit and cost_of(plan) < self.ceiling
        return fits and self.problem.is_possible(plan)

    def spawn(self) -> Actions:
        return self.fill((), self.rng.randint(1, self.limit))

    def fill(self, plan: Actions, length: int) -> Actions:
        spare = self.ceiling - cost_of(plan)
        for _ in range(_REDRAWS * length):
            if len(plan) >= length:
                break
            if (gene := self.draw(plan)) not in plan and gene.cost < spare:
                plan, spare = (*plan, gene), spare - gene.cost
        return canonical(plan)

    def mutate(self, plan: Actions) -> Actions:
        """Replace a gene, gain one or lose one."""
        dropped, gained = self.rng.choice([(1, 1), (0, 1), (1, 0)])
        if dropped and gained and not self.problem.has_one_price:
            gained = self.rng.randint(1, _CHEAP_FOR_DEAR)
        kept = tuple(self.rng.sample(plan, max(len(plan) - dropped, 0)))
        return self.fill(kept, min(len(kept) + gained, self.limit))

    def cross(self, mother: Actions, father: Actions) -> tuple[Actions, Actions]:
        """Swap parts of unequal length, of the removals and of the additions."""
        for _ in range(_REDRAWS):
            children: tuple[set[Action], set[Action]] = set(), set()
            for adding in (False, True):
                for side, parent in enumerate((mother, father)):
                    genes = [gene for gene in parent if is_addition(gene) == adding]
                    self.rng.shuffle(genes)
                    cut = self.rng.randint(0, len(genes))
                    children[side].update(genes[:cut])
                    children[1 - side].update(genes[cut:])
            first, second = map(canonical, children)
            if self.is_valid(first) and self.is_valid(second):
                return first, second
        return mother, father


def evolve(
    breeder: Breeder,
    score: Callable[[Actions], Score],
    settings: Evolution = Evolution(),
    seeds: Iterable[Actions] = (),
) -> Iterator[list[tuple[Actions, Score]]]:
    """Yield each generation, best first, without end. It is empty if no plan is allowed."""
    rng, size = breeder.rng, settings.population

    def assess(plans: Iterable[Actions]) -> list[_Individual]:
        return [_Individual(plan, score(plan)) for plan in plans if breeder.is_valid(plan)]

    founders = list(dict.fromkeys(map(canonical, seeds)))
    if breeder.limit:
        founders += [breeder.spawn() for _ in range(size - len(founders))]
    population = tools.selBest(assess(founders), size)
    while True:
        yield [(each.plan, each.fitness.values) for each in population]
        if not population:
            continue
        distinct = {each.plan: each for each in population}
        elite = list(islice(distinct.values(), max(1, round(settings.elite * size))))
        parents = _roulette(population, size - len(elite), rng)
        for i in range(1, len(parents), 2):
            if rng.random() < settings.crossover:
                parents[i - 1], parents[i] = breeder.cross(parents[i - 1], parents[i])
        children = [breeder.mutate(p) if rng.random() < settings.mutation else p for p in parents]
        population = tools.selBest(elite + assess(children), size)


def _roulette(population: list[_Individual], count: int, rng: Random) -> list[Actions]:
    scores = [each.fitness.wvalues[0] for each in population]
    lowest = min(scores)
    weights = [score - lowest for score in scores]
    chosen = rng.choices(population, weights if any(weights) else None, k=count)
    return [each.plan for each in chosen]
