"""Follow a saved plan: see how far it has come on a graph, or carry it out on a copy."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from hideme.people.names import Name, listing
from hideme.people.network import Network
from hideme.people.notes import Note
from hideme.people.renaming import likely_new_names
from hideme.plans.plan import Plan
from hideme.plans.planfile import ALIASED, PlanSource, SavedPlan, load_plan
from hideme.plans.steps import Progress, Step, StepStatus, removed_and_added
from hideme.readers import Source, load
from hideme.workflows.job import Job
from hideme.workflows.panel import (
    DEFAULT_PANEL,
    DEFAULT_SECOND_OPINIONS,
    MEMBER_LISTS,
    Specs,
)
from hideme.workflows.pricing import ADD_COST, Costs
from hideme.workflows.request import Names, actions_for, precautions_for, problem_for
from hideme_detectors.errors import HidemeError
from hideme_strategies.planner.solution import Extras


@dataclass(frozen=True)
class Remainder:
    """What is left of a saved plan in one graph, by that graph's names."""

    network: Network
    """The graph, with any members who left my own view because I dropped them."""
    me: Name
    group: tuple[Name, ...]
    steps: tuple[Step, ...]
    status: StepStatus
    detectors: tuple[str, ...] | None
    also: tuple[str, ...] | None
    """The plan's own detectors. Defaults stay None, so that they adapt to a larger graph."""


def remainder(network: Network, saved: SavedPlan) -> Remainder:
    left, status = _compare(network, saved)
    present = [network.spelling(name) for name in saved.group if network.knows(name)]
    out_of_view = [name for name in _out_of_view(saved, status) if name in saved.group]
    if 2 * (len(present) + len(out_of_view)) <= len(saved.group):  # A verdict would say little.
        raise HidemeError(
            f"Only {len(present)} of the plan's {len(saved.group)} members are in {network.title}."
            f" {_advice_on_names(status)}Is it the right graph? If so, name the group again with"
            " hideme plan."
        )
    # Leaving out a member who was only renamed could call me hidden when I am not.
    renamed = [new for old, new in status.renamed if old in saved.group]
    everyone = {*saved.panel, *saved.second_opinions, *saved.left_out} - {MEMBER_LISTS}
    # Older plan files list the default detectors without `informed`.
    defaults = {*DEFAULT_PANEL, *DEFAULT_SECOND_OPINIONS}
    is_default = not saved.panel or everyone | {"informed"} == defaults
    return Remainder(
        network=network.with_people(out_of_view),
        me=network.spelling(saved.me),
        group=(*present, *renamed, *out_of_view),
        steps=tuple(replace(step, person=network.spelling(step.person)) for step in left),
        status=status,
        detectors=None if is_default else saved.panel,
        also=None if is_default else saved.second_opinions,
    )


def check_plan(
    graph: Source,
    plan: PlanSource,
    detectors: Specs | None = None,
    also: Specs | None = None,
    seed: int = 0,
    *,
    add: Names = (),
    may_link: bool = False,
    costs: Costs | None = None,
    add_cost: float | None = None,
    whole_graph: bool = False,
    progress: Progress | None = None,
) -> Plan:
    """Judge a plan on the same or a newer graph.

    The result's steps are those still left, and its verdicts are for the graph once they are done.
    `standing` says which are done and whether I am hidden now. The detectors and the prices default
    to the plan's. `add` asks whether I may link to these people too.
    """
    network, saved = load(graph), load_plan(plan)
    # Not among those who have left my view: without their links, any answer would be yes.
    requests = network.names(sorted(network.nodes(add)))
    left = remainder(network, saved)
    if detectors is None and also is None:
        detectors, also = left.detectors, left.also
    elif detectors is None:
        detectors = saved.panel or None
    network, steps = left.network, left.steps
    if costs is None or isinstance(costs, Mapping):
        own = {
            step.person: step.cost for step in steps if step.cost is not None and add_cost is None
        }
        costs = own | {network.spelling(name): price for name, price in (costs or {}).items()}
    add_cost = ADD_COST if add_cost is None else add_cost
    problem = problem_for(network, left.me, left.group, costs=costs, add_cost=add_cost)
    remove, planned = removed_and_added(steps)
    order = [step.person for step in steps]
    actions = actions_for(network, problem, remove, [*planned, *requests], order)
    job = Job(
        network=network,
        problem=problem,
        strategy=saved.strategy,
        criterion=saved.criterion,
        seed=seed,
        detectors=detectors,
        also=also,
        progress=progress,
        wanted=precautions_for(problem, saved.criterion, 0, whole_graph, saved.own_view_only),
        status=left.status,
        requests=requests,
        was_own_view=saved.own_view_only,
        other_inputs=saved.inputs,
    )
    return job.verified(actions, Extras(details=True, leeway=may_link))


def apply(graph: Source, plan: PlanSource) -> Network:
    """The graph as it is once the plan's remaining steps are done."""
    network, saved = load(graph), load_plan(plan)
    left, status = _compare(network, saved)
    out_of_view = _out_of_view(saved, status)
    if missing := [s.person for s in status.unconfirmed if s.person not in out_of_view]:
        raise HidemeError(
            f"The plan changes your link to {listing(map(repr, missing), 5)}, who cannot be found"
            f" in {network.title}. {_advice_on_names(status)}".strip()
        )
    absent = Note("no link to remove to {}, who cannot be found", listing(out_of_view))
    people = network.nodes(step.person for step in left)
    return replace(
        network,
        graph=network.graph.toggled(network.node(saved.me), people),
        notes=(*network.notes, absent) if out_of_view else network.notes,
        other_files=(*network.other_files, *saved.inputs),
    )


def _compare(network: Network, saved: SavedPlan) -> tuple[list[Step], StepStatus]:
    """The steps that are left, and what has become of the others and of the group."""
    gone = tuple(name for name in saved.group if not network.knows(name))
    # Older plan files with aliases do not say so.
    if gone and saved.me == "Me" and all(re.fullmatch(r"Member \d+", str(n)) for n in saved.group):
        raise HidemeError(f"This plan cannot be used: {ALIASED}")
    if not network.knows(saved.me):
        raise HidemeError(
            f"The plan is for {saved.me!r}. {network.unknown(saved.me)} If the file leaves you"
            " out, give --add-me."
        )
    done, left, unconfirmed = [], [], []
    for step in saved.steps:
        if not network.knows(step.person):
            unconfirmed.append(step)
        elif network.are_linked(saved.me, step.person) == (step.action == "add"):
            done.append(step)
        else:
            left.append(step)
    named = [saved.me, *saved.group, *(step.person for step in saved.steps)]
    renamed = likely_new_names(network, named, saved.group)
    return left, StepStatus(tuple(done), tuple(unconfirmed), gone, tuple(renamed.items()))


def _out_of_view(saved: SavedPlan, status: StepStatus) -> list[Name]:
    """An export of my own view no longer holds the people whom I have dropped."""
    dropped, renamed = removed_and_added(status.unconfirmed)[0], dict(status.renamed)
    return [name for name in dropped if name not in renamed] if saved.own_view_only else []


def _advice_on_names(status: StepStatus) -> str:
    if not status.renamed:
        return ""
    guesses = listing((f"{old!r} may now be {new!r}" for old, new in status.renamed), 3)
    return f"{guesses}; if so, correct the plan file. "
