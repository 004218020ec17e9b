"""Among equally short plans: depend least on others, then keep my circles, then score a high A."""

from collections.abc import Iterator
from itertools import chain, combinations, product
from statistics import fmean

from hideme_strategies.circles import Sightings, is_the_group
from hideme_strategies.judge import canonical
from hideme_strategies.problem import Edits
from hideme_strategies.scores import hiding_score
from hideme_strategies.search import Search
from hideme_strategies.shortening import TRIAL_COST, without

_SHARE = 0.12
_RUNS = 3


def polish(search: Search, plan: Edits) -> Edits:
    """A passing plan as long as `plan`, and at least as good by the order above."""
    problem, judge = search.problem, search.judge
    if (work := _SHARE * search.allowance) < 3 * _RUNS * judge.round_cost:
        return plan  # It would not pay for the graph as it is, this plan and one rival.
    judge.meter.allow(work, "Comparing equally short plans")
    before = judge.communities((), _RUNS)
    seen = Sightings(before, problem.me, problem.graph.n_nodes)
    circles = [c.members for c in seen.circles if not is_the_group(c.members, problem.group)]
    halves = {members: seen.presence(members) / 2 for members in circles}

    def price(edits: Edits) -> tuple[int, int, float]:
        after, edited = judge.communities(edits, _RUNS), judge.edited(edits).graph
        kept = Sightings(after, problem.me, problem.graph.n_nodes)
        lost = sum(kept.presence(members) < half for members, half in halves.items())
        pairs = chain.from_iterable(zip(before[name], after[name], strict=True) for name in before)
        score = fmean(hiding_score(problem, edited, *pair) for pair in pairs)
        return len(set(edits) - problem.friends), lost, -round(score, 2)

    lowest, rivals = price(plan), _rivals(search, plan)
    while judge.meter.spent < 1 and (rival := next(rivals, None)) is not None:
        judge.meter.spend(TRIAL_COST)
        if len(set(rival) - problem.friends) > lowest[0] or not judge.survives(rival, _RUNS):
            continue
        if (offer := price(rival)) < lowest and judge.passes(rival):
            plan, lowest, rivals = rival, offer, _rivals(search, rival)
    return plan


def _rivals(search: Search, plan: Edits) -> Iterator[Edits]:
    """Plans of the same length: those with fewer additions first, and near ones before far ones."""
    problem, guide = search.problem, search.guide
    unused = [edit for edit in guide.ranking_for(plan) if edit not in plan]
    held = guide.least_useful_first(plan)

    def swaps(gained: list[int], dropped: list[int]) -> Iterator[Edits]:
        return (canonical((*without(plan, [old]), new)) for new, old in product(gained, dropped))

    additions = [edit for edit in held if edit not in problem.friends]
    yield from swaps([edit for edit in unused if edit in problem.friends], additions)
    if additions and len(plan) <= 3:
        yield from combinations(problem.removable, len(plan))
    yield from swaps(unused, held)
