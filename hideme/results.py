"""A plan, its verdicts and its details, by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from hideme.names import Alias, Name, Term, Title
from hideme.notes import Note
from hideme_detectors.errors import HidemeError
from hideme_strategies.circles import Effect
from hideme_strategies.obstacles import Obstacle
from hideme_strategies.precautions import NO_PRECAUTIONS, Precautions
from hideme_strategies.stress import Robustness
from hideme_strategies.verifier import Finding, Outcome, outcome


@dataclass(frozen=True)
class Step:
    action: Literal["remove", "add"]
    person: Name
    in_group: bool = False
    links_to_group: int = 0
    """The person's own links into the group."""
    links_to_my_circle: int = 0
    """The person's links to those outside the group whom I know once the plan is done."""
    stranger: bool = False
    """Whether this adds a link to someone with whom I have no friend in common."""
    beats: tuple[Term, ...] | None = None
    """The detectors of the panel that are beaten once this step is done, if that was tried."""
    holds_if_declined: bool | None = None
    """For an added link in a hidden plan: the verdict without it."""


def removed_and_added(steps: Sequence[Step]) -> tuple[list[Name], list[Name]]:
    removed = [step.person for step in steps if step.action == "remove"]
    return removed, [step.person for step in steps if step.action == "add"]


Progress = Callable[[str, float, tuple[Step, ...] | None], object]
"""Gets the stage, how far it has come from 0 to 1, and the best unverified plan so far.

It can cancel the work by raising an exception, which the caller then receives.
"""


@dataclass(frozen=True)
class Standing:
    """How far a saved plan has come in a graph. The steps that are left are the plan's own."""

    done: tuple[Step, ...]
    unconfirmed: tuple[Step, ...]
    """Steps whose person is not in the graph."""
    gone: tuple[Name, ...]
    """Members who are no longer in the graph."""
    renamed: tuple[tuple[Name, Name], ...]
    """Missing people, each with their likely new name."""

    @property
    def impossible(self) -> tuple[Step, ...]:
        return tuple(step for step in self.unconfirmed if step.action == "add")


@dataclass(frozen=True)
class Rung:
    """The best plan found with at most `edits` edits."""

    edits: int
    steps: tuple[Step, ...]
    beats: tuple[Term, ...]
    runs: int
    verified: bool
    """True for the plan itself. The other rungs are estimates from the search's runs."""


@dataclass(frozen=True)
class Circle:
    """A group that detectors put me in."""

    members: tuple[Name, ...]
    """Everyone in it but me."""
    detectors: tuple[Term, ...]
    number: int | None = None
    """As `inspect` numbers it."""


@dataclass(frozen=True)
class Visibility:
    """What anyone can count in the edited graph, without a detector."""

    links_to_group: int
    outsiders: int
    """The people outside the group, me included."""
    outsiders_with_more: int


@dataclass(frozen=True)
class Plan:
    """Edits in the order to make them, and what fresh runs of the detectors said of them."""

    me: Name
    group: tuple[Name, ...]
    strategy: Term
    criterion: Term
    seed: int
    steps: tuple[Step, ...]
    findings: tuple[Finding, ...]
    panel: tuple[Term, ...]
    """The detectors that were planned against. The others gave second opinions."""
    left_out: tuple[Term, ...]
    visibility: Visibility
    own_view_only: bool
    proved_shortest: bool = False
    """Whether every shorter plan within the rules was tried."""
    strangers_tried: bool = False
    wanted: Precautions = NO_PRECAUTIONS
    allowed_for: Precautions = NO_PRECAUTIONS
    """Those of the wanted precautions that the plan meets."""
    ladder: tuple[Rung, ...] = ()
    robustness: Robustness | None = None
    side_effects: tuple[tuple[Effect, Circle], ...] = ()
    obstacles: tuple[Obstacle, ...] | None = None
    """Why no hidden plan was found. Empty if lifting the rules does not help either."""
    rest_of_circle: tuple[Name, ...] = ()
    """The others in a circle of which the group is only a part."""
    nearest_circles: tuple[Circle, ...] = ()
    """Where no detector finds me in the group: my circles that are most like it."""
    standing: Standing | None = None
    notes: tuple[Note, ...] = ()
    """What the loading left out or doubted."""
    telling_chats: tuple[Title, ...] = ()
    """Conversations that make no links, but whose member list puts me in the group."""
    inputs: tuple[Path, ...] = field(default=(), compare=False)
    """The files that were read, which saving must never replace."""

    @property
    def aliased(self) -> bool:
        return isinstance(self.me, Alias)

    @property
    def hidden_now(self) -> bool:
        """Whether I am hidden before any of these steps."""
        return all(each.blind_before for each in self.findings)

    @property
    def exposed_by(self) -> list[str]:
        """The detectors that put me in the group once the steps are done."""
        return [each.detector for each in self.findings if each.verdict == "exposed"]

    @property
    def remove(self) -> list[Name]:
        return removed_and_added(self.steps)[0]

    @property
    def add(self) -> list[Name]:
        return removed_and_added(self.steps)[1]

    @property
    def outcome(self) -> Outcome:
        done = self.standing.done + self.standing.unconfirmed if self.standing else ()
        return outcome(self.findings, len(self.steps) + len(done))

    @property
    def hidden(self) -> bool:
        """False if any detector in the report still puts me in the group."""
        return self.outcome != "exposed"

    def to_dict(self) -> dict[str, Any]:
        """The plan file's content."""
        from hideme.report.document import document

        return document(self)


def require_plan(plan: object) -> Plan:
    if not isinstance(plan, Plan):
        raise HidemeError(
            f"This needs what plan, check or check_plan returns, not a {type(plan).__name__}."
        )
    return plan
