"""When no plan hides me: which of my rules stands in the way."""

from dataclasses import dataclass, fields, replace
from itertools import combinations

from hideme_strategies.mlni_plus import shortest
from hideme_strategies.problem import Rules
from hideme_strategies.search import Search

_SHARE = 0.4
_NO_RULES = Rules(reach="anyone")


@dataclass(frozen=True)
class Obstacle:
    rules: tuple[str, ...]
    """Lifting these together is enough. `strategy` means that the default strategy succeeds."""
    edits: int
    """The length of a plan that then passes the search's runs."""


def obstacles(search: Search, rules: Rules, try_default_strategy: bool) -> list[Obstacle]:
    """The smallest sets of rules without which a quick search finds a plan. Empty if none does."""
    names = [field.name for field in fields(Rules)]
    binding = [
        name for name in names if getattr(rules, name) not in (getattr(_NO_RULES, name), "auto")
    ]
    for size in range(0 if try_default_strategy else 1, len(binding) + 1):
        found = []
        for lifted in combinations(binding, size):
            looser = replace(rules, **{name: getattr(_NO_RULES, name) for name in lifted})
            looser = replace(looser, reach="anyone") if looser.reach == "auto" else looser
            problem, judge = replace(search.problem, rules=looser), search.judge.aside()
            plan = shortest(
                replace(search, problem=problem, judge=judge, share=_SHARE, start=(), exhausted=-1)
            )
            if judge.passes(plan):
                found.append(Obstacle(lifted or ("strategy",), len(plan)))
        if found:
            return found
    return []
