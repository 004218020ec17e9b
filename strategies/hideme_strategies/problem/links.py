"""Removing and adding single links."""

from collections.abc import Iterable

import numpy as np

from hideme_detectors.core.graph import Graph
from hideme_strategies.problem.actions import ActionKind, Rules


class RemoveLink(ActionKind):
    def offers(
        self, graph: Graph, who: int, members: frozenset[int], rules: Rules
    ) -> Iterable[tuple[int, float]]:
        friends = graph.neighbours(who).tolist()
        return ((friend, 1.0) for friend in friends if friend not in rules.keep)


class AddLink(ActionKind):
    """With the reach `auto`, strangers are left to a second attempt."""

    adds_links = True

    def offers(
        self, graph: Graph, who: int, members: frozenset[int], rules: Rules
    ) -> Iterable[tuple[int, float]]:
        friends = graph.mask(graph.neighbours(who))
        allowed = ~friends & ~graph.mask({who} | members | rules.avoid)
        if rules.reach != "anyone":
            allowed &= graph.links_into(friends) > 0
        return ((person, 1.0) for person in np.flatnonzero(allowed).tolist())
