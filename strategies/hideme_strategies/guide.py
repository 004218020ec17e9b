"""Which edits to try first: MLNI's probabilities, read for each place that I could move to."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import Self

import numpy as np

from hideme_detectors.arrays import Floats
from hideme_strategies.probabilities import Model, shares_of
from hideme_strategies.problem import Edits, Problem

_DESTINATIONS = 16
_MOST_ADDITIONS = 400
_MOSTLY_THE_GROUP = 0.5


@dataclass
class Guide:
    problem: Problem
    edits: list[int]
    gains: Floats
    """`gains[d, e]`: how much edit e alone moves me from the group toward destination d.

    Destination 0 is anywhere: only the group's probability counts.
    """

    def __post_init__(self) -> None:
        self.rankings = [
            [self.edits[e] for e in np.argsort(-row, kind="stable")] for row in self.gains
        ]
        self._column = {edit: column for column, edit in enumerate(self.edits)}

    @classmethod
    def from_model(cls, model: Model, rng: Random, spend: Callable[[float], None]) -> Self:
        """Gains are taken before the tanh, which flattens them deep inside the group."""
        problem, graph, fits = model.problem, model.problem.graph, model.fits
        chosen = [
            [fit.view.target, *places]
            for fit, places in zip(fits, _destinations(model), strict=True)
        ]
        shares = shares_of(graph, [fit.view for fit in fits], chosen)
        weights = np.repeat([fit.weights for fit in fits], list(map(len, chosen)), axis=0)
        weights /= weights.sum(axis=1, keepdims=True)
        is_target = np.concatenate([np.arange(len(each)) == 0 for each in chosen])
        edits = problem.removable + _shortlist(problem, rng)
        pulls = []
        for toggled in [(), *((edit,) for edit in edits)]:
            sums = shares.level_sums(graph.toggled(problem.me, toggled), problem.me)
            pulls.append(np.einsum("kl,kl->k", sums, weights))
            spend(model.cost)
        changes = (np.array(pulls)[1:] - pulls[0]).T
        away = -changes[is_target].mean(axis=0)
        return cls(problem, edits, np.vstack([away, away + changes[~is_target]]).round(9))

    def ranking_for(self, edits: Edits) -> list[int]:
        """The edits in order, for the destination that this plan already leans toward."""
        columns = [self._column[edit] for edit in edits if edit in self._column]
        return self.rankings[int(self.gains.take(columns, axis=1).sum(axis=1).argmax())]

    def least_useful_first(self, edits: Edits) -> list[int]:
        place = {edit: rank for rank, edit in enumerate(self.ranking_for(edits))}
        return sorted(edits, key=lambda edit: -place.get(edit, len(place)))

    def move(self, destination: int, length: int, n_additions: int) -> Edits:
        """The best removals and additions toward one destination."""
        ranking, friends = self.rankings[destination], self.problem.friends
        removals = [edit for edit in ranking if edit in friends][: length - n_additions]
        additions = [edit for edit in ranking if edit not in friends][: length - len(removals)]
        return (*removals, *additions)


def _destinations(model: Model) -> list[list[int]]:
    """For each cover, its communities outside the group that I am most likely to belong to."""
    problem, fits = model.problem, model.fits
    sums = model.all_shares.level_sums(problem.graph, problem.me)
    each = max(2, _DESTINATIONS // len(fits))
    found = []
    for fit, end in zip(fits, accumulate(len(fit.view.cover) for fit in fits), strict=True):
        cover = fit.view.cover
        pull = (sums[end - len(cover) : end] * fit.weights).sum(axis=1).round(9)
        shared = np.bincount(cover.labels, problem.in_group[cover.members], len(cover))
        outside = np.flatnonzero(shared <= _MOSTLY_THE_GROUP * (cover.sizes - 1))
        found.append(outside[np.argsort(-pull[outside], kind="stable")[:each]].tolist())
    return found


def _shortlist(problem: Problem, rng: Random) -> list[int]:
    """Where there are too many to rank: those who know most of my outside friends, and a sample."""
    addable = problem.addable
    if len(addable) <= _MOST_ADDITIONS:
        return addable
    known = problem.graph.links_into(problem.graph.mask(problem.friends - problem.group))
    order = np.argsort(problem.links_to_group[addable] - known[addable], kind="stable")
    ranked, half = [addable[i] for i in order], _MOST_ADDITIONS // 2
    return ranked[:half] + rng.sample(ranked[half:], half)
