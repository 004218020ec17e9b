"""A plan's steps by name, and how far they have come."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from hideme.people.names import Name, Term, plain, printable


@dataclass(frozen=True)
class Step:
    action: Term
    """`remove` or `add`."""
    person: Name
    cost: float | None = None
    """Unknown in older plan files."""
    in_group: bool = False
    links_to_group: int = 0
    """The person's own links into the group."""
    links_to_my_circle: int = 0
    """The person's links to those outside the group whom I know once the plan is done."""
    stranger: bool = False
    """Whether this adds a link to someone with whom I have no friend in common."""
    beats: tuple[Term, ...] | None = None
    """The analysts of the panel that are beaten once this step is done, if that was tried."""
    needed_against: tuple[Term, ...] = ()
    """Analysts who are known to find me if this step is left out."""
    holds_if_declined: bool | None = None
    """For an added link in a hidden plan: the verdict without it."""

    @property
    def reason(self) -> str:
        """Why this step helps."""
        name, ties = printable(self.person), self.links_to_group
        if self.action == "add":
            if self.in_group:
                return f"{name} is in the group"
            if self.links_to_my_circle:
                return f"{name} knows {self.links_to_my_circle} of your contacts outside the group"
            return f"{name} gives you a link outside the group"
        if self.in_group:
            more = f" and links you to {ties} more of it" if ties else ""
            return f"{name} is in the group{more}"
        if ties:
            return f"{name} is an outsider who links you to {ties} of the group"
        if self.needed_against:
            finder = self.needed_against[0]
            return f"{name} has no link to the group, but {finder} finds you if you keep them"
        return f"{name} is an outsider with no link to the group"

    def to_dict(self) -> dict[str, Any]:
        return {"action": self.action, "person": plain(self.person)}

    def to_explained_dict(self) -> dict[str, Any]:
        entry = {**self.to_dict(), "cost": self.cost, "reason": self.reason}
        entry["needed_against"] = list(self.needed_against)
        if self.beats is not None:
            entry["beats"] = list(self.beats)
        if self.action == "add":
            entry |= {"stranger": self.stranger, "holds_if_declined": self.holds_if_declined}
        return entry


def removed_and_added(steps: Sequence[Step]) -> tuple[list[Name], list[Name]]:
    removed = [step.person for step in steps if step.action == "remove"]
    return removed, [step.person for step in steps if step.action == "add"]


Progress = Callable[[str, float, tuple[Step, ...] | None], object]
"""Gets the stage, how far it has come from 0 to 1, and the best unverified plan so far.

It can cancel the work by raising an exception, which the caller then receives.
"""


@dataclass(frozen=True)
class Rung:
    """The best plan found with at most `edits` steps."""

    edits: int
    steps: tuple[Step, ...]
    beats: tuple[Term, ...]
    runs: int
    verified: bool
    """True for the plan itself. The other rungs are estimates from the search's runs."""

    def to_dict(self) -> dict[str, Any]:
        steps = [step.to_dict() for step in self.steps]
        return {**vars(self), "steps": steps, "beats": list(self.beats)}


@dataclass(frozen=True)
class StepStatus:
    """How far a saved plan has come in a graph. The steps that are left are the plan's own."""

    done: tuple[Step, ...] = ()
    unconfirmed: tuple[Step, ...] = ()
    """Steps whose person is not in the graph."""
    gone: tuple[Name, ...] = ()
    """Members who are no longer in the graph."""
    renamed: tuple[tuple[Name, Name], ...] = ()
    """Missing people, each with their likely new name."""

    @property
    def impossible(self) -> tuple[Step, ...]:
        return tuple(step for step in self.unconfirmed if step.action == "add")

    def to_dict(self) -> dict[str, Any]:
        return {
            "steps_done": [step.to_dict() for step in self.done],
            "steps_impossible": [step.to_dict() for step in self.impossible],
            "steps_unconfirmed": [step.to_dict() for step in self.unconfirmed],
            "renamed": [{"person": plain(a), "likely_name": plain(b)} for a, b in self.renamed],
        }
