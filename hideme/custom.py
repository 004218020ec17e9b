"""Callers' own strategies, which see people by name."""

from collections.abc import Callable, Iterable
from typing import Any

from hideme.names import Name
from hideme.network import Network
from hideme.request import one_of
from hideme_detectors.foreign import reporting_failure, seeded_globals
from hideme_detectors.seeds import derive_seed
from hideme_strategies import simple
from hideme_strategies.problem import Edits
from hideme_strategies.registry import STRATEGIES
from hideme_strategies.search import Search, Strategy

StrategyFunction = Callable[[Any, Name, frozenset[Name]], Iterable[Name]]
"""From a networkx graph, me and the group to the people whose link to me should change, best first.

Edits that the rules forbid are skipped, and the plan is the shortest beginning that passes.
"""


def name_of(choice: object) -> str:
    return choice if isinstance(choice, str) else getattr(choice, "__name__", "function")


def strategy_for(network: Network, choice: str | StrategyFunction) -> Strategy:
    if not callable(choice):
        one_of("strategy", choice, STRATEGIES)
        return STRATEGIES[choice]

    def order(search: Search) -> Edits:
        problem = search.problem
        me, group = network.people[problem.me], frozenset(network.names(problem.group))
        with (
            seeded_globals(derive_seed("own strategy", search.seed)),
            reporting_failure(name_of(choice)),
        ):
            nodes = dict.fromkeys(map(network.node, choice(network.to_networkx(), me, group)))
        allowed = {*problem.removable, *problem.addable}
        return simple.keeping_a_link(problem, filter(allowed.__contains__, nodes))

    return simple.by_prefix(order)
