"""Put names to what the planner returns."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from hideme.people.network import Network
from hideme.plans.advice import Keeping, Obstacle
from hideme.plans.plan import Circle
from hideme.plans.steps import Progress, Rung, Step
from hideme_strategies.analysts.circles import Community
from hideme_strategies.explain.alternatives import Lifting
from hideme_strategies.explain.explanation import Explanation
from hideme_strategies.planner.solution import Solution
from hideme_strategies.problem.actions import Action, Actions, cost_of
from hideme_strategies.problem.problem import Problem, is_addition
from hideme_strategies.problem.progress import Listener, Update, silent


def steps_of(
    network: Network,
    problem: Problem,
    plan: Actions,
    beats: Sequence[tuple[str, ...] | None] = (),
    details: Explanation | None = None,
) -> tuple[Step, ...]:
    circle = problem.friends.symmetric_difference(problem.edited(plan).others) - problem.group

    def step(action: Action, beaten: tuple[str, ...] | None) -> Step:
        node = action.subject
        return Step(
            action=action.kind,
            person=network.people[node],
            cost=shown_cost([action]),
            in_group=node in problem.group,
            links_to_group=int(problem.links_to_group[node]),
            links_to_my_circle=len(circle.intersection(problem.graph.neighbours(node).tolist())),
            stranger=is_addition(action) and not problem.mutual_friends[node],
            beats=beaten,
            needed_against=details.needed_against.get(action, ()) if details else (),
            holds_if_declined=details.holds_if_declined.get(action) if details else None,
        )

    return tuple(step(*pair) for pair in zip_longest(plan, beats))


def steps_and_ladder(
    network: Network, problem: Problem, found: Solution
) -> tuple[tuple[Step, ...], tuple[Rung, ...]]:
    bare, details = steps_of(network, problem, found.plan), found.explanation
    if not (details and bare):
        return bare, ()
    exposing = {each.detector for each in found.findings if each.verdict == "exposed"}
    beaten = tuple(name for name in found.panel if name not in exposing)
    rungs = (
        Rung(size, steps_of(network, problem, rung.plan), rung.beaten, rung.runs, verified=False)
        for size, rung in enumerate(details.rungs, 1)
    )
    top = Rung(len(bare), bare, beaten, max(each.runs for each in found.findings), verified=True)
    beats = [*(each.beaten if each else None for each in details.prefixes), beaten]
    return steps_of(network, problem, found.plan, beats, details), (*rungs, top)


def listener_for(network: Network, problem: Problem, progress: Progress | None) -> Listener:
    steps = lru_cache(maxsize=1)(lambda plan: steps_of(network, problem, plan))

    def report(update: Update) -> None:
        assert progress
        progress(update.stage, update.done, None if update.best is None else steps(update.best))

    return report if progress else silent


def named_circle(network: Network, circle: Community) -> Circle:
    return Circle(network.names(sorted(circle.members)), circle.detectors)


def named_obstacle(network: Network, lifting: Lifting) -> Obstacle:
    people = network.names(sorted(lifting.people))
    return Obstacle(lifting.rules, len(lifting.plan), shown_cost(lifting.plan), people)


def named_keeping(network: Network, plan: Actions, friend: int, other: Actions | None) -> Keeping:
    if other is None:
        return Keeping(network.people[friend], None)
    new = [action for action in other if action not in plan]
    remove, add = (
        network.names(a.subject for a in new if is_addition(a) == side) for side in (0, 1)
    )
    return Keeping(network.people[friend], shown_cost(other), remove, add)


def shown_cost(plan: Iterable[Action]) -> float:
    return round(cost_of(plan), 3)
