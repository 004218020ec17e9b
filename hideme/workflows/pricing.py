"""What each change costs a person."""

from collections.abc import Mapping
from math import isfinite, log10
from numbers import Real

from hideme.people.names import Name
from hideme.people.network import Network
from hideme_detectors.errors import HidemeError
from hideme_strategies.problem.actions import Prices

Costs = Mapping[Name, float]

ADD_COST = 0.3
_STRANGER_FACTOR = 2
_HIGHEST_PRICE = 1e6


def prices_for(network: Network, me: int, costs: Costs | None, add_cost: float) -> Prices:
    """An `add_cost` of 1 asks for the fewest edits, so it leaves only the user's own prices."""
    add_cost = _price("a new link", add_cost)
    if not isinstance(costs, Mapping | None):
        raise HidemeError(f"costs maps names to prices, and is no {type(costs).__name__}.")
    given: dict[int, float] = {}
    for name, value in (costs or {}).items():
        if (node := network.node(name)) == me:
            raise HidemeError(f"{name!r} is you. A price is for the person whom you lose or add.")
        if given.setdefault(node, price := _price(repr(name), value)) != price:
            raise HidemeError(f"{network.people[node]!r} has two prices. Give one.")
    if add_cost == 1:
        return Prices(of_people=given)
    return Prices(add_cost, _STRANGER_FACTOR * add_cost, _by_weight(network, me) | given)


def _by_weight(network: Network, me: int) -> dict[int, float]:
    """Losing my weakest link costs 1, and each tenfold weight costs 1 more."""
    weights = network.weights_of(me)
    least = min(weights.values(), default=1)
    return {friend: round(1 + log10(weight / least), 2) for friend, weight in weights.items()}


def _price(subject: str, value: object) -> float:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and isfinite(price := float(value)) and 0 <= price <= _HIGHEST_PRICE):  # type: ignore[arg-type]
        raise HidemeError(
            f"The price of {subject} is {value!r}, but it must be a number from 0 to a million."
            " Losing a link usually costs 1. To rule a change out, use --keep or --avoid."
        )
    return price
