"""Put names to what the planner returns."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest

from hideme.people.network import Network
from hideme.plans.plan import Circle
from hideme.plans.steps import Progress, Rung, Step
from hideme_strategies.analysts.circles import Community
from hideme_strategies.planner import Solution
from hideme_strategies.problem.actions import Action, Actions
from hideme_strategies.problem.problem import Problem, is_addition
from hideme_strategies.problem.progress import Listener, Update, silent


def steps_of(
    network: Network,
    problem: Problem,
    plan: Actions,
    beats: Sequence[tuple[str, ...] | None] = (),
    holds_if_declined: Mapping[Action, bool] | None = None,
) -> tuple[Step, ...]:
    circle = problem.friends.symmetric_difference(problem.edited(plan).others) - problem.group

    def step(action: Action, beaten: tuple[str, ...] | None) -> Step:
        node = action.subject
        return Step(
            action=action.kind,
            person=network.people[node],
            in_group=node in problem.group,
            links_to_group=int(problem.links_to_group[node]),
            links_to_my_circle=len(circle.intersection(problem.graph.neighbours(node).tolist())),
            stranger=is_addition(action) and not problem.mutual_friends[node],
            beats=beaten,
            holds_if_declined=(holds_if_declined or {}).get(action),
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
    return steps_of(network, problem, found.plan, beats, details.holds_if_declined), (*rungs, top)


def listener_for(network: Network, problem: Problem, progress: Progress | None) -> Listener:
    steps = lru_cache(maxsize=1)(lambda plan: steps_of(network, problem, plan))

    def report(update: Update) -> None:
        assert progress
        progress(update.stage, update.done, None if update.best is None else steps(update.best))

    return report if progress else silent


def named_circle(network: Network, circle: Community) -> Circle:
    return Circle(network.names(sorted(circle.members)), circle.detectors)
