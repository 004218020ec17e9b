"""The order in which to take a plan's steps, and what fewer steps can achieve.

These rest on the search's seeds and on fewer runs than a verdict, so they are estimates.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from hideme_strategies.problem import Edits
from hideme_strategies.search import Search
from hideme_strategies.shortening import without

_MOST_RUNS = 20
_FEWEST_RUNS = 2
_ORDERING_SHARE = 0.08
_STATES_SHARE = 0.1
_RUNGS_SHARE = 0.12


@dataclass(frozen=True)
class State:
    edits: Edits
    beaten: tuple[str, ...]
    runs: int
    """The runs of each random detector that this rests on."""


def soonest_first(search: Search, plan: Edits) -> Edits:
    """Take next the step that brings the detectors furthest, among those that MLNI ranks first."""
    problem, judge = search.problem, search.judge
    judge.meter.allow(_ORDERING_SHARE * search.allowance, "Ordering the steps")
    left, taken = search.guide.least_useful_first(plan)[::-1], ()
    while left:
        options = [edit for edit in left if not problem.isolates((*taken, edit))] or left
        best, least = options[0], inf
        for edit in options if len(options) > 1 else ():
            if judge.meter.spent >= (len(taken) + 1) / len(plan):
                break
            if (shortfall := judge.shortfall((*taken, edit), least)) < least:
                best, least = edit, shortfall
        left.remove(best)
        taken += (best,)  # type: ignore[assignment]
    return taken


def states_along(search: Search, order: Edits) -> list[State]:
    """The state after each step but the last, whose state is the verdict."""
    search.judge.meter.allow(_STATES_SHARE * search.allowance, "Following the steps")
    runs = _affordable_runs(search, order)
    return [_state(search, order[:length], runs) for length in range(1, len(order))]


def rungs_below(search: Search, order: Edits, states: list[State]) -> list[State]:
    """For each smaller number of edits, the best plan found with no more than that many."""
    judge, runs, rungs = search.judge, _affordable_runs(search, order), []
    judge.meter.allow(_RUNGS_SHARE * search.allowance, "Trying shorter plans")
    below = _state(search, (), runs) if states else None
    for size, state in enumerate(states, 1):
        assert below
        challenger, least = state.edits, judge.shortfall(state.edits)
        for rival in _rivals(search, order, below.edits, size):
            if judge.meter.spent >= size / len(states):
                break
            if (
                not search.problem.isolates(rival)
                and (gap := judge.shortfall(rival, least)) < least
            ):
                challenger, least = rival, gap
        below = max(
            state, _state(search, challenger, runs), below, key=lambda each: len(each.beaten)
        )
        rungs.append(below)
    return rungs


def _affordable_runs(search: Search, order: Edits) -> int:
    runs = _STATES_SHARE * search.allowance * 3 / search.judge.round_cost / max(len(order), 1)
    return int(min(_MOST_RUNS, max(_FEWEST_RUNS, runs)))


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
