"""When no plan hides me: which of my rules stands in the way."""

from dataclasses import dataclass, fields, replace
from itertools import combinations

from hideme_strategies.problem.actions import Rules
from hideme_strategies.search.incumbent import Incumbent
from hideme_strategies.search.mlni_plus import cheapest
from hideme_strategies.search.search import Search

_SHARE = 0.4
_NO_RULES = Rules(reach="anyone")


@dataclass(frozen=True)
class Obstacle:
    rules: tuple[str, ...]
    """Lifting these together is enough. `strategy` means that the default strategy succeeds."""
    edits: int
    """The length of a plan that then passes the search's runs."""


def obstacles(search: Search, try_default_strategy: bool) -> list[Obstacle]:
    """The smallest sets of rules without which a quick search finds a plan. Empty if none does."""
    rules = search.problem.rules
    rules = replace(rules, reach="anyone") if rules.reach == "auto" else rules
    names = [field.name for field in fields(Rules)]
    binding = [name for name in names if getattr(rules, name) != getattr(_NO_RULES, name)]
    for size in range(0 if try_default_strategy else 1, len(binding) + 1):
        found = []
        for lifted in combinations(binding, size):
            looser = replace(rules, **{name: getattr(_NO_RULES, name) for name in lifted})
            plan = cheapest(Incumbent(search.under(looser, _SHARE), is_shown=False)).plan
            if search.trials.passes(plan):
                found.append(Obstacle(lifted or ("strategy",), len(plan)))
        if found:
            return found
    return []
