"""The report's sentences, for someone who has never heard of a community detector."""

from collections.abc import Iterator

from hideme.names import count, listing, printable
from hideme.results import Plan, Step

DETECTORS_ARE = "A detector is a program that guesses people's groups from who is linked to whom."


def result(plan: Plan) -> str:
    """The outcome in one sentence."""
    me, tried = printable(plan.me), count(len(plan.findings), "detector")
    changes = count(len(plan.steps), "change")
    none_of = (
        f"none of the {tried} tried puts"
        if len(plan.findings) > 1
        else "the detector tried does not put"
    )
    if plan.outcome == "exposed":
        exposing = [each.detector for each in plan.findings if each.verdict == "exposed"]
        verb = "puts" if len(exposing) == 1 else "put"
        when = (
            f"after {changes}, {listing(exposing, 4)} still" if plan.steps else listing(exposing, 4)
        )
        sentence = f"Not hidden: {when} {verb} {me} in the group"
    elif plan.outcome == "hidden":
        sentence = f"Hidden: after {changes}, {none_of} {me} in the group"
    else:
        sentence = f"Not detected: even with no change, {none_of} {me} in the group"
    own_view = ", but this file is only your own view, and a wider one may show more"
    return sentence + (own_view if plan.own_view_only else "") + "."


def group(plan: Plan, most: int) -> str:
    return f"Group ({len(plan.group)}): {listing(plan.group, most)}"


def person(step: Step) -> str:
    return printable(step.person) + (" (a stranger)" if step.stranger else "")


def still_visible(plan: Plan) -> str:
    seen = plan.visibility
    links = "you have no direct link to the group"
    if seen.links_to_group:
        links = f"you keep {count(seen.links_to_group, 'direct link')} to the group"
    more = f"{seen.outsiders_with_more:,} {'has' if seen.outsiders_with_more == 1 else 'have'}"
    return (
        f"Still visible: {links}; of {count(seen.outsiders - 1, 'other outsider')}, "
        f"{more if seen.outsiders_with_more else 'none has'} more. "
        "Copies of the graph taken earlier are not affected."
    )


def caveats(plan: Plan) -> Iterator[str]:
    """What the table's figures could make a reader get wrong."""
    crowded = [each for each in plan.findings if each.after.in_crowd and each.verdict != "exposed"]
    if blind := [each.detector for each in crowded if each.verdict == "blind"]:
        yield f"Blind only by lumping you and the group with many others: {listing(blind)}."
    if blended := [each.detector for each in crowded if each.verdict == "hidden"]:
        yield f"A stays low for {listing(blended)}: you blend into a crowd that holds the group."
    if strict := [e for e in plan.findings if 0.9 <= e.after.hidden_rate < e.required_rate]:
        needs = (f"{each.detector} {each.required_rate:.0%}" for each in strict)
        yield f"With few runs, or on a second try, more runs must hide you: {listing(needs)}."
    if plan.left_out:
        yield f"Not run, as too slow on a graph this large: {listing(plan.left_out)}."
