"""Callers' own strategies, which see people by name."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from hideme.arguments import one_of
from hideme.people.names import Name
from hideme.people.network import Network
from hideme_detectors.adapters.foreign import name_of, reporting_failure, seeded_globals
from hideme_detectors.core.seeds import derive_seed
from hideme_detectors.errors import HidemeError
from hideme_strategies.problem.actions import Actions
from hideme_strategies.search import simple
from hideme_strategies.search.registry import STRATEGIES
from hideme_strategies.search.search import Search, Strategy

StrategyFunction = Callable[[Any, Name, frozenset[Name]], Iterable[Name]]
"""From a networkx graph, me and the group to the people whose link to me should change, best first.

Edits that the rules forbid are skipped, and the plan is the shortest beginning that passes.
"""


def by_name(
    kind: str, chosen: Any, known: Collection[str], default: Iterable[str]
) -> dict[str, Any]:
    """One or several names and functions, each under its own name."""
    choices = [chosen] if isinstance(chosen, str) or callable(chosen) else list(chosen or default)
    for choice in choices:
        if not callable(choice):
            one_of(kind, choice, known)
    named = {name_of(choice): choice for choice in choices}
    if len(named) < len(set(choices)):
        raise HidemeError(f"Each {kind} needs a name of its own.")
    return named


def strategy_for(network: Network, choice: str | StrategyFunction) -> Strategy:
    if not callable(choice):
        one_of("strategy", choice, STRATEGIES)
        return STRATEGIES[choice]

    def order(search: Search) -> Actions:
        problem = search.problem
        me, group = network.people[problem.me], frozenset(network.names(problem.group))
        seed = derive_seed("own strategy", search.trials.seed)
        with seeded_globals(seed), reporting_failure(name_of(choice)):
            nodes = dict.fromkeys(map(network.node, choice(network.to_networkx(), me, group)))
        return simple.as_actions(problem, nodes)

    return simple.by_prefix(order)
