"""Follow a saved plan: see how far it has come on a graph, or carry it out on a copy."""

from dataclasses import dataclass, replace

from hideme.files import PathLike
from hideme.names import Name
from hideme.network import Network
from hideme.panel import DEFAULT_PANEL, DEFAULT_SECOND_OPINIONS, Specs
from hideme.planfile import SavedPlan, load_plan
from hideme.planning import check
from hideme.readers import Source, load
from hideme.request import whole_number
from hideme.results import Plan, Progress, Standing, Step, removed_and_added
from hideme_detectors.errors import HidemeError
from hideme_detectors.seeds import derive_seed

PlanSource = Plan | SavedPlan | PathLike


@dataclass(frozen=True)
class Remainder:
    """What is left of a saved plan in one graph, by that graph's names."""

    me: Name
    group: tuple[Name, ...]
    steps: tuple[Step, ...]
    standing: Standing
    detectors: tuple[str, ...] | None
    also: tuple[str, ...] | None
    """The plan's own detectors. Defaults stay None, so that they adapt to a larger graph."""


def remainder(network: Network, saved: SavedPlan) -> Remainder:
    done, left, impossible = _sort_steps(network, saved)
    gone = tuple(name for name in saved.group if not network.knows(name))
    group = tuple(network.spelling(name) for name in saved.group if name not in gone)
    if len(group) <= len(gone):  # Hiding from those left would say little.
        raise HidemeError(
            f"Only {len(group)} of the plan's {len(saved.group)} members are in {network.title}. "
            "Is it the right graph? If so, name the group again with hideme plan."
        )
    everyone = {*saved.panel, *saved.second_opinions, *saved.left_out}
    is_default = not saved.panel or everyone == {*DEFAULT_PANEL, *DEFAULT_SECOND_OPINIONS}
    return Remainder(
        me=network.spelling(saved.me),
        group=group,
        steps=tuple(replace(step, person=network.spelling(step.person)) for step in left),
        standing=Standing(tuple(done), tuple(impossible), gone),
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
    progress: Progress | None = None,
) -> Plan:
    """Judge a plan on the same or a newer graph.

    The result's steps are those still left, and its verdicts are for the graph once they are done.
    `standing` says which are done and whether I am hidden now. The detectors default to the plan's.
    """
    network, saved, seed = load(graph), load_plan(plan), whole_number("seed", seed)
    left = remainder(network, saved)
    if detectors is None and also is None:
        detectors, also = left.detectors, left.also
    elif detectors is None:
        detectors = saved.panel or None
    # The plan's own verdict seeds would only repeat a draw that it is known to have passed.
    result = check(
        network, left.me, left.group, *removed_and_added(left.steps), detectors, also,
        saved.criterion, derive_seed("again", seed),
        order=[step.person for step in left.steps], progress=progress,
    )  # fmt: skip
    return replace(
        result,
        strategy=saved.strategy,
        seed=seed,
        standing=left.standing,
        own_view_only=result.own_view_only or saved.own_view_only,
        nearest_circles=() if left.standing.done else result.nearest_circles,
    )


def apply(graph: Source, plan: PlanSource) -> Network:
    """The graph as it is once the plan's remaining steps are done."""
    network, saved = load(graph), load_plan(plan)
    _, left, impossible = _sort_steps(network, saved)
    if impossible:
        raise HidemeError(
            f"The plan adds a link to {impossible[0].person!r}, who is not in {network.title}."
        )
    people = network.nodes(step.person for step in left)
    return replace(network, graph=network.graph.toggled(network.node(saved.me), people))


def _sort_steps(network: Network, saved: SavedPlan) -> tuple[list[Step], list[Step], list[Step]]:
    """The steps that are done, those that are left, and additions of people who are gone."""
    if not network.knows(saved.me):
        raise HidemeError(
            f"The plan is for {saved.me!r}, who is not in {network.title}. If the file leaves you"
            " out, give --add-me."
        )
    done, left, impossible = [], [], []
    for step in saved.steps:
        is_here, adds = network.knows(step.person), step.action == "add"
        if adds and not is_here:
            impossible.append(step)
        elif (is_here and network.are_linked(saved.me, step.person)) == adds:
            done.append(step)
        else:
            left.append(step)
    return done, left, impossible
