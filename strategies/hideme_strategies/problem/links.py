"""Removing and adding single links."""

from collections.abc import Iterable

import numpy as np

from hideme_detectors.core.graph import Graph
from hideme_strategies.problem.actions import ActionKind, Prices, Rules


class RemoveLink(ActionKind):
    def offers(
        self, graph: Graph, who: int, members: frozenset[int], rules: Rules
    ) -> Iterable[int]:
        return (friend for friend in graph.neighbours(who).tolist() if friend not in rules.keep)

    def costs(self, graph: Graph, who: int, subjects: list[int], prices: Prices) -> list[float]:
        return [prices.of_people.get(friend, 1.0) for friend in subjects]


class AddLink(ActionKind):
    adds_links = True

    def offers(
        self, graph: Graph, who: int, members: frozenset[int], rules: Rules
    ) -> Iterable[int]:
        friends = graph.mask(graph.neighbours(who))
        allowed = ~friends & ~graph.mask({who} | members | rules.avoid)
        if rules.reach == "friends-of-friends":
            allowed &= graph.links_into(friends) > 0
        return np.flatnonzero(allowed).tolist()

    def costs(self, graph: Graph, who: int, subjects: list[int], prices: Prices) -> list[float]:
        is_near = graph.links_into(graph.mask(graph.neighbours(who)))[subjects] > 0
        usual = np.where(is_near, prices.addition, prices.stranger).tolist()
        return list(map(prices.of_people.get, subjects, usual))
