"""Commands that make and judge plans."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from hideme.cli import options, session
from hideme.cli.options import option, path_option

if TYPE_CHECKING:
    from hideme.api import Plan

Names = list[str] | None


def demo(details: options.Details = False, as_json: options.Json = False) -> None:
    """Make a plan for an invented person in an invented town."""
    with session.command():
        from hideme import api

        network, me, group = api.demo_problem()
        session.say(f"Loaded {network.summary}.")
        session.say(f"Everyone here is invented. {me} wants to keep a support group private.")
        with session.progress_bar() as progress:
            found = api.plan(network, me, group, progress=progress)
        _finish(found, details, as_json)


def plan(
    graph: options.GraphFile,
    me: options.Me,
    members: options.Members = None,
    members_file: options.MembersFile = None,
    detectors: options.Detectors = None,
    also: options.Also = None,
    strategy: Annotated[
        str, option("--strategy", "NAME", "mlni+, or to compare: mlni, cut, rh, dh, bih, dice.")
    ] = "mlni+",
    budget: Annotated[
        int | None, option("--budget", "N", "The most changes allowed.", min=0)
    ] = None,
    keep: Annotated[Names, option("--keep", "NAME", "Never drop this link. Repeat it.")] = None,
    avoid: Annotated[Names, option("--avoid", "NAME", "Never add this link. Repeat it.")] = None,
    only: Annotated[Literal["add", "remove"] | None, Option(help="Use one kind of change.")] = None,
    reach: Annotated[
        Literal["auto", "friends-of-friends", "anyone"],
        Option(help="Whom to add. auto turns to strangers only if nothing else works."),
    ] = "auto",
    unsure: Annotated[
        float,
        option(
            "--unsure",
            "SHARE",
            "Plan for errors in this share of other people's links, such as 0.05.",
        ),
    ] = 0,
    whole_graph: Annotated[
        bool,
        Option(
            "--whole-graph", help="No wider graph exists, though you are linked to nearly everyone."
        ),
    ] = False,
    criterion: options.Criterion = "exposure",
    effort: Annotated[
        Literal["quick", "normal", "thorough"], Option(help="How long to look for a shorter plan.")
    ] = "normal",
    seed: options.Seed = 0,
    features: options.Features = None,
    output: Annotated[
        Path | None, path_option("-o --output", "PLAN.json", "Save the plan.")
    ] = None,
    details: options.Details = False,
    as_json: options.Json = False,
) -> None:
    """Find the fewest changes to your links that hide you from a group.

    Example: hideme plan friends.csv --me Robin --member Ada --member Bo
    """
    with session.command():
        from hideme import api
        from hideme.files import check_output

        group = _group(members, members_file)
        if output:
            check_output(output, [graph, members_file, features])
        network = api.load(graph, features=features)
        session.say(f"Loaded {network.summary}.")
        with session.progress_bar() as progress:
            found = api.plan(
                network, me, group, detectors, options.second_opinions(also), strategy, budget,
                keep or (), avoid or (), only, reach, criterion, effort, seed,
                unsure=unsure, whole_graph=whole_graph, progress=progress,
            )  # fmt: skip
        if output:
            api.save_plan(found, output)
        _finish(found, details, as_json)


def check(
    graph: options.GraphFile,
    me: options.Me,
    members: options.Members = None,
    members_file: options.MembersFile = None,
    remove: Annotated[Names, option("--remove", "NAME", "Drop this link. Repeat it.")] = None,
    add: Annotated[Names, option("--add", "NAME", "Add this link. Repeat it.")] = None,
    detectors: options.Detectors = None,
    also: options.Also = None,
    criterion: options.Criterion = "exposure",
    seed: options.Seed = 0,
    features: options.Features = None,
    details: options.Details = False,
    as_json: options.Json = False,
) -> None:
    """Judge your own changes, or with none, the graph as it stands.

    Example: hideme check friends.csv --me Robin --members-file group.txt --remove Ada
    """
    with session.command():
        from hideme import api

        group = _group(members, members_file)
        network = api.load(graph, features=features)
        session.say(f"Loaded {network.summary}.")
        with session.progress_bar() as progress:
            found = api.check(
                network, me, group, remove or (), add or (), detectors,
                options.second_opinions(also), criterion, seed, progress=progress,
            )  # fmt: skip
        _finish(found, details, as_json)


def _group(members: Names, members_file: Path | None) -> list[str]:
    from hideme import api

    if not members and not members_file:
        raise typer.BadParameter("Name the group with --member or --members-file.")
    return (members or []) + (api.read_names(members_file) if members_file else [])


def _finish(found: "Plan", details: bool, as_json: bool) -> None:
    from hideme.report.terminal import plan_report

    if as_json:
        session.show_json(found.to_dict())
    else:
        session.show(plan_report(found, details))
    if not found.hidden:
        raise typer.Exit(session.NOT_HIDDEN)
