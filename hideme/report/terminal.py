"""Reports for the terminal. Names only ever enter as `Text`, so they are never markup."""

from collections.abc import Iterator

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from hideme.catalogue import Offer
from hideme.detection import Communities
from hideme.names import count, listing, printable
from hideme.report import wording
from hideme.results import Plan

COLOURS = {"exposed": "red", "hidden": "green", "not-detected": "yellow", "blind": "yellow"}
ACTION_COLOURS = {"remove": "magenta", "add": "cyan"}


def plan_report(plan: Plan) -> RenderableType:
    return Group(*_plan_parts(plan))


def communities_report(found: Communities) -> RenderableType:
    total = count(len(found.communities), "community", "communities")
    lines = [Text(f"{printable(found.detector)} found {total}.", "bold")]
    for number, members in enumerate(found.communities, 1):
        names = listing(sorted(members, key=str), len(members))
        lines.append(Text(f"{number}. ({len(members)}) {names}"))
    return Group(*lines)


def detectors_report(offers: list[Offer]) -> RenderableType:
    table = Table("Detector", "Finds", "Parameters", box=None)
    by_status: dict[str, list[str]] = {}
    for offer in offers:
        if offer.name.startswith("cdlib:"):
            by_status.setdefault(offer.status, []).append(offer.name.removeprefix("cdlib:"))
        else:
            table.add_row(offer.name, offer.summary, ", ".join(offer.parameters))
    bridged = (
        Text.assemble(f"\n{status}: ", (", ".join(sorted(names)), "dim"))
        for status, names in sorted(by_status.items(), key=lambda item: -len(item[1]))
    )
    return Group(
        table, Text("\nThrough cdlib, as cdlib:NAME or cdlib:NAME:a=1,b=2", "bold"), *bridged
    )


def _plan_parts(plan: Plan) -> Iterator[RenderableType]:
    yield Text(wording.result(plan), f"bold {COLOURS[plan.outcome]}")
    yield Text(wording.group(plan, len(plan.group)))
    if plan.steps:
        width = len(str(len(plan.steps)))
        steps = [
            Text.assemble(
                f"{number:>{width + 1}}. ",
                (f"{step.action:<6} ", ACTION_COLOURS[step.action]),
                wording.person(step),
            )
            for number, step in enumerate(plan.steps, 1)
        ]
        yield Columns(steps, column_first=True, padding=(0, 2))
    yield _verdicts(plan)
    yield Text(
        f"{wording.DETECTORS_ARE} Blind: it missed you anyway. A: 0 to 1, higher is better.", "dim"
    )
    yield from map(Text, wording.caveats(plan))
    yield Text(wording.still_visible(plan))


def _verdicts(plan: Plan) -> Table:
    table = Table("Detector", "Verdict", "Runs that hide you", "A before → after", "", box=None)
    for each in plan.findings:
        before, after = (round(side.hidden_rate * each.runs) for side in (each.before, each.after))
        table.add_row(
            Text(printable(each.detector)),
            Text(each.verdict, COLOURS[each.verdict]),
            f"{before:>2} → {after:>2} of {each.runs}",
            f"{each.before.score:.2f} → {each.after.score:.2f}",
            Text("" if each.detector in plan.panel else "second opinion", "dim"),
        )
    return table
