"""MLNI as published: a genetic search on the fitness ρ, which never asks a detector."""

from itertools import islice

from hideme_strategies.genetic import Breeder, Settings, evolve
from hideme_strategies.problem import Edits
from hideme_strategies.search import EFFORTS, Search

GENERATIONS = 100


def fittest(search: Search, limit: int, generations: int, population: int = 50) -> list[Edits]:
    """The last generation of plans of up to `limit` edits, by falling ρ and then length."""
    model = search.model
    breeder = Breeder(search.problem, limit, search.rng(f"mlni {limit}"))
    history = evolve(breeder, lambda plan: (model.fitness(plan), -len(plan)), Settings(population))
    for generation in islice(history, generations + 1):  # noqa: B007
        search.judge.meter.spend(population * model.cost)
    return list(dict.fromkeys(plan for plan, _ in generation))


def mlni(search: Search) -> Edits:
    """The fittest plan within the budget. With no budget, the limit rises until one passes."""
    problem, generations = search.problem, round(GENERATIONS * EFFORTS[search.effort])
    attempts: list[Edits] = [()]
    limit = 1 if problem.rules.budget is None else problem.longest
    while 0 < limit <= problem.longest:
        attempts += fittest(search, limit, generations)[:1]
        if problem.rules.budget is not None or search.judge.passes(attempts[-1]):
            return attempts[-1]
        limit += 1 + limit // 20  # Single steps would take a hub hundreds of searches.
    return search.closest(attempts)
