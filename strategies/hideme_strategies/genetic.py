"""The variable-length genetic algorithm of the MLNI paper, on DEAP's containers.

DEAP's own operators draw from the global `random`, and its roulette fails on scores that are not
positive, so the operators here take a generator.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from deap import base, tools

from hideme_strategies.problem import Edits, Problem

Score = tuple[float, ...]
"""Compared in order, higher first. The roulette is weighted by the first entry."""

_REDRAWS = 8


@dataclass(frozen=True)
class Settings:
    population: int = 50
    crossover: float = 0.8
    mutation: float = 0.1
    elite: float = 0.1


class _Fitness(base.Fitness):  # type: ignore[misc]
    weights = (1.0, 1.0, 1.0)


class _Individual:
    def __init__(self, edits: Edits, score: Score) -> None:
        self.edits = edits
        self.fitness = _Fitness((*score, 0.0, 0.0)[:3])


@dataclass
class Breeder:
    """Makes and varies plans of 1 to `limit` allowed edits."""

    problem: Problem
    limit: int
    rng: Random

    def draw(self, edits: Edits) -> int:
        """A gene to put beside `edits`: a removal or an addition, with equal chance."""
        kinds = [genes for genes in (self.problem.removable, self.problem.addable) if genes]
        return self.rng.choice(self.rng.choice(kinds))

    def is_valid(self, edits: Edits) -> bool:
        return 0 < len(edits) <= self.limit and not self.problem.isolates(edits)

    def spawn(self) -> Edits:
        return self.fill((), self.rng.randint(1, self.limit))

    def fill(self, edits: Edits, length: int) -> Edits:
        for _ in range(_REDRAWS * length):
            if len(edits) >= length:
                break
            if (gene := self.draw(edits)) not in edits:
                edits += (gene,)
        return tuple(sorted(edits))

    def mutate(self, edits: Edits) -> Edits:
        """Replace a gene, gain one or lose one."""
        dropped, gained = self.rng.choice([(1, 1), (0, 1), (1, 0)])
        kept = tuple(self.rng.sample(edits, max(len(edits) - dropped, 0)))
        return self.fill(kept, min(len(kept) + gained, self.limit))

    def cross(self, mother: Edits, father: Edits) -> tuple[Edits, Edits]:
        """Swap parts of unequal length, of the removals and of the additions."""
        friends = self.problem.friends
        for _ in range(_REDRAWS):
            children: tuple[set[int], set[int]] = set(), set()
            for removal in (True, False):
                for side, parent in enumerate((mother, father)):
                    genes = [gene for gene in parent if (gene in friends) == removal]
                    self.rng.shuffle(genes)
                    cut = self.rng.randint(0, len(genes))
                    children[side].update(genes[:cut])
                    children[1 - side].update(genes[cut:])
            first, second = (tuple(sorted(child)) for child in children)
            if self.is_valid(first) and self.is_valid(second):
                return first, second
        return mother, father


def evolve(
    breeder: Breeder,
    score: Callable[[Edits], Score],
    settings: Settings = Settings(),
    seeds: Iterable[Edits] = (),
) -> Iterator[list[tuple[Edits, Score]]]:
    """Yield each generation, best first, without end. It is empty if no plan is allowed."""
    rng, size = breeder.rng, settings.population

    def assess(plans: Iterable[Edits]) -> list[_Individual]:
        return [_Individual(plan, score(plan)) for plan in plans if breeder.is_valid(plan)]

    founders = list(dict.fromkeys(tuple(sorted(seed)) for seed in seeds))
    if breeder.limit:
        founders += [breeder.spawn() for _ in range(size - len(founders))]
    population = tools.selBest(assess(founders), size)
    while True:
        yield [(each.edits, each.fitness.values) for each in population]
        if not population:
            continue
        distinct = {each.edits: each for each in population}
        elite = list(islice(distinct.values(), max(1, round(settings.elite * size))))
        parents = _roulette(population, size - len(elite), rng)
        for i in range(1, len(parents), 2):
            if rng.random() < settings.crossover:
                parents[i - 1], parents[i] = breeder.cross(parents[i - 1], parents[i])
        children = [breeder.mutate(p) if rng.random() < settings.mutation else p for p in parents]
        population = tools.selBest(elite + assess(children), size)


def _roulette(population: list[_Individual], count: int, rng: Random) -> list[Edits]:
    scores = [each.fitness.wvalues[0] for each in population]
    lowest = min(scores)
    weights = [score - lowest for score in scores]
    chosen = rng.choices(population, weights if any(weights) else None, k=count)
    return [each.edits for each in chosen]
