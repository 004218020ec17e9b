"""The order in which to take a plan's steps, and what fewer steps can achieve.

These rest on the search's seeds and on fewer runs than a verdict, so they are estimates.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from math import ceil, inf

from hideme_strategies.problem import Edits
from hideme_strategies.search import Search
from hideme_strategies.shortening import without

_MOST_RUNS = 20
_FEWEST_RUNS = 2
_ORDERING_SHARE = 0.08
_STATES_SHARE = 0.1
_RUNGS_SHARE = 0.12
_WORK_FOR_STATES = 10_000_000, 60_000_000
"""The least and the most that the states may take, if each is to get its fewest runs."""


@dataclass(frozen=True)
class State:
    edits: Edits
    beaten: tuple[str, ...]
    runs: int
    """The runs of each random detector that this rests on."""


def soonest_first(search: Search, plan: Edits) -> Edits:
    """Take next the step that brings the detectors furthest, among those that MLNI ranks first."""
    search.judge.meter.allow(_ORDERING_SHARE * search.allowance, "Ordering the steps")
    left = search.guide.least_useful_first(plan)[::-1]
    taken: Edits = ()
    while len(left) > 1:
        longer = [(*taken, edit) for edit in left if not search.problem.isolates((*taken, edit))]
        taken = _nearest(search, iter(longer), until=(len(taken) + 1) / len(plan))
        left.remove(taken[-1])
    return (*taken, *left)


def states_along(search: Search, order: Edits) -> list[State | None]:
    """The state after each step but the last, whose state is the verdict.

    Where that would rival the search, only every few steps have one.
    """
    search.judge.meter.allow(_STATES_SHARE * search.allowance, "Following the steps")
    runs = _affordable_runs(search, order)
    least, most = _WORK_FOR_STATES
    work = min(max(search.allowance / 2, least), most)
    stride = ceil((len(order) - 1) * runs * search.judge.round_cost / work)
    return [
        _state(search, order[:length], runs) if length % stride == 0 else None
        for length in range(1, len(order))
    ]


def rungs_below(
    search: Search, order: Edits, states: list[State | None], try_rivals: bool
) -> list[State]:
    """For each smaller number of edits, the best plan found with no more than that many."""
    if not states:
        return []
    judge, runs = search.judge, _affordable_runs(search, order)
    judge.meter.allow(_RUNGS_SHARE * search.allowance, "Trying shorter plans")
    rungs = [_state(search, (), runs)]
    for size, state in enumerate(states, 1):
        found = [state] if state else []
        if state and try_rivals:
            rivals = _rivals(search, order, rungs[-1].edits, size)
            challenger = _nearest(search, chain([state.edits], rivals), until=size / len(states))
            found.append(_state(search, challenger, runs))
        rungs.append(max([*found, rungs[-1]], key=lambda each: len(each.beaten)))
    return rungs[1:]


def _nearest(search: Search, plans: Iterator[Edits], until: float) -> Edits:
    """Of the plans tried until that share of the work is spent, the one nearest to passing."""
    judge, best, least = search.judge, next(plans), inf
    for plan in chain([best], plans):
        if judge.meter.spent >= until:
            break
        if not search.problem.isolates(plan) and (gap := judge.shortfall(plan, least)) < least:
            best, least = plan, gap
    return best


def _affordable_runs(search: Search, order: Edits) -> int:
    work = min(3 * _STATES_SHARE * search.allowance, max(_WORK_FOR_STATES))
    return int(min(_MOST_RUNS, max(_FEWEST_RUNS, work / search.judge.round_cost / len(order))))


def _state(search: Search, edits: Edits, runs: int) -> State:
    judge = search.judge
    beaten = judge.beaten(edits, runs)
    if len(beaten) == len(search.panel):  # This would read as hidden, so it needs the full test.
        beaten = judge.beaten(edits, None)
    return State(edits, beaten, runs)


def _rivals(search: Search, order: Edits, below: Edits, size: int) -> Iterator[Edits]:
    guide = search.guide
    yield guide.move(0, size, 0)
    extra = [
        edit for edit in dict.fromkeys([*order, *guide.ranking_for(below)]) if edit not in below
    ]
    for i, edit in enumerate(extra):
        yield (*below, edit, *without(tuple(extra), [edit])[: size - len(below) - 1])
        if i < len(guide.rankings):
            yield guide.move(i, size, (size + 1) // 2)
