"""Follow a saved plan: see how far it has come on a graph, or carry it out on a copy."""

from dataclasses import replace
from typing import Any

from hideme.files import PathLike
from hideme.network import Network
from hideme.panel import DEFAULT_PANEL, DEFAULT_SECOND_OPINIONS, Specs
from hideme.planfile import SavedPlan, load_plan
from hideme.planning import check
from hideme.readers import Source, load
from hideme.request import whole_number
from hideme.results import Plan, Progress, Standing, Step
from hideme_detectors.errors import HidemeError
from hideme_detectors.seeds import derive_seed

PlanSource = Plan | SavedPlan | PathLike


def check_plan(
    graph: Source,
    plan: PlanSource,
    detectors: Specs | None = None,
    also: Specs | None = None,
    seed: int = 0,
    *,
    progress: Progress | None = None,
) -> Plan:
    """Judge a plan on the same or a newer graph.

    The result's steps are those still left, and its verdicts are for the graph once they are done.
    `standing` says which are done and whether I am hidden now. The detectors default to the plan's.
    """
    network, saved, seed = load(graph), load_plan(plan), whole_number("seed", seed)
    done, left, impossible = sort_steps(network, saved)
    group = [name for name in saved.group if network.knows(name)]
    if 2 * len(group) <= len(saved.group):  # Hiding from those left would say little.
        raise HidemeError(
            f"Only {len(group)} of the plan's {len(saved.group)} members are in {network.title}. "
            "Is it the right graph? If so, name the group again with hideme plan."
        )
    if detectors is None:
        detectors, also = planned_detectors(saved, also)
    people = {
        action: [step.person for step in left if step.action == action]
        for action in ("remove", "add")
    }
    # The plan's own verdict seeds would only repeat a draw that it is known to have passed.
    result = check(
        network, saved.me, group, people["remove"], people["add"], detectors, also, saved.criterion,
        derive_seed("again", seed), order=[step.person for step in left], progress=progress,
    )  # fmt: skip
    gone = tuple(name for name in saved.group if name not in group)
    standing = Standing(tuple(done), tuple(impossible), gone)
    nearest = () if done else result.nearest_circles
    return replace(
        result,
        strategy=saved.strategy,
        seed=seed,
        standing=standing,
        own_view_only=result.own_view_only or saved.own_view_only,
        nearest_circles=nearest,
    )


def apply(graph: Source, plan: PlanSource) -> Network:
    """The graph as it is once the plan's remaining steps are done."""
    network, saved = load(graph), load_plan(plan)
    _, left, impossible = sort_steps(network, saved)
    if impossible:
        raise HidemeError(
            f"The plan adds a link to {impossible[0].person!r}, who is not in {network.title}."
        )
    edited = network.graph.toggled(
        network.node(saved.me), network.nodes(step.person for step in left)
    )
    return replace(network, graph=edited)


def sort_steps(network: Network, saved: SavedPlan) -> tuple[list[Step], list[Step], list[Step]]:
    """The steps that are done, those that are left, and additions of people who are gone."""
    if not network.knows(saved.me):
        raise HidemeError(
            f"The plan is for {saved.me!r}, who is not in {network.title}. If the file leaves you"
            " out, give --add-me."
        )
    friends = set(network.graph.neighbours(network.node(saved.me)).tolist())
    done, left, impossible = [], [], []
    for step in saved.steps:
        if step.action == "add" and not network.knows(step.person):
            impossible.append(step)
        elif (network.knows(step.person) and network.node(step.person) in friends) == (
            step.action == "add"
        ):
            done.append(step)
        else:
            left.append(step)
    return done, left, impossible


def planned_detectors(saved: SavedPlan, also: Any = None) -> tuple[tuple[str, ...] | None, Any]:
    """The plan's own detectors. Defaults stay defaults, so that they adapt to a larger graph."""
    everyone = {*saved.panel, *saved.second_opinions, *saved.left_out}
    if not saved.panel or (also is None and everyone == {*DEFAULT_PANEL, *DEFAULT_SECOND_OPINIONS}):
        return None, also
    return saved.panel, saved.second_opinions if also is None else also
