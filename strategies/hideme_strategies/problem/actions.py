"""What a person can do, and what that changes in the graph."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import ClassVar, Literal, NamedTuple

from hideme_detectors.core.graph import Graph

Reach = Literal["friends-of-friends", "anyone"]
Only = Literal["add", "remove"]


class Action(NamedTuple):
    who: int
    kind: str
    """A key of `ACTION_KINDS`."""
    subject: int
    cost: float = 1.0


Actions = tuple[Action, ...]
"""A plan. Its order is that of its steps, and makes no difference to what it achieves."""


def canonical(actions: Iterable[Action]) -> Actions:
    return tuple(sorted(actions))


def without(plan: Actions, dropped: Collection[Action]) -> Actions:
    return tuple(action for action in plan if action not in dropped)


def cost_of(plan: Iterable[Action]) -> float:
    """Rounded, so that the order of a sum cannot make one of two equal plans the cheaper."""
    return round(sum(map(attrgetter("cost"), plan)), 9)


@dataclass(frozen=True)
class Rules:
    budget: int | None = None
    keep: frozenset[int] = frozenset()
    avoid: frozenset[int] = frozenset()
    only: Only | None = None
    reach: Reach = "anyone"


@dataclass(frozen=True)
class Prices:
    """By default, every action costs 1, so that the cheapest plan is the shortest."""

    addition: float = 1.0
    stranger: float = 1.0
    """Of adding someone with whom I have no friend in common."""
    of_people: Mapping[int, float] = field(default_factory=dict)
    """Of losing or adding each of these."""


class Change(NamedTuple):
    """What some of a person's actions do."""

    toggled: Iterable[int] = ()
    """The people whose link to them goes if there is one, and comes if not."""
    left: Iterable[int] = ()
    """The conversations that they are no longer in."""


class ActionKind(ABC):
    adds_links: ClassVar[bool] = False
    """Whether it gains links, which others can decline, and does not lose them."""

    @abstractmethod
    def offers(
        self, graph: Graph, who: int, members: frozenset[int], rules: Rules
    ) -> Iterable[int]:
        """The subjects that the rules allow to someone who hides from `members`."""

    def costs(self, graph: Graph, who: int, subjects: list[int], prices: Prices) -> list[float]:
        return [1.0] * len(subjects)

    def change(self, graph: Graph, who: int, subjects: list[int]) -> Change:
        """The effect of taking this action on all these subjects."""
        return Change(toggled=subjects)
