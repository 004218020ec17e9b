"""Which detectors a plan is made against, and which only see it once it is finished."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from hideme.names import Title
from hideme.network import Network
from hideme_detectors.cover import Cover
from hideme_detectors.detector import Detector
from hideme_detectors.errors import HidemeError
from hideme_detectors.foreign import DetectorFunction, Function, name_of
from hideme_detectors.graph import Graph
from hideme_detectors.nocd import Nocd
from hideme_detectors.registry import parse_detector
from hideme_strategies.problem import Problem
from hideme_strategies.scores import HIDDEN_UP_TO, exposure

DEFAULT_PANEL = ("cpm:k=3", "cpm:k=4", "linkcomm", "umstmo", "demon", "slpa", "louvain")
DEFAULT_SECOND_OPINIONS = ("leiden", "infomap", "nocd")
_ONLY_ON_SMALL_GRAPHS = ("infomap", "nocd")
SMALL_GRAPH = 1_500
MEMBER_LISTS = "conversations"

Spec = str | DetectorFunction
Specs = Iterable[Spec] | Spec


@dataclass(frozen=True, kw_only=True)
class _MemberLists(Detector):
    """Reads the conversations that make no links, which no other detector can see."""

    lists: tuple[frozenset[int], ...]

    depends_on_order = False

    def cost(self, graph: Graph) -> float:
        return 10

    def find(self, graph: Graph, seed: int) -> Cover:
        return Cover.from_sets(self.lists)


def telling_chats(network: Network, problem: Problem) -> tuple[Title, ...]:
    return tuple(
        each.title or f"a mail to {len(each.members)} people"
        for each in network.conversations
        if not each.makes_links
        and exposure(problem, Cover.from_sets([network.nodes(each.members)]).holding(problem.me))
        > HIDDEN_UP_TO
    )


@dataclass(frozen=True)
class Lineup:
    panel: dict[str, Detector]
    second_opinions: dict[str, Detector]
    left_out: tuple[str, ...]
    """Default second opinions that would take too long on this graph."""


def panel_for(network: Network, detectors: Specs | None) -> dict[str, Detector]:
    panel = named(network, DEFAULT_PANEL if detectors is None else detectors)
    if not panel:
        raise HidemeError("The list of detectors is empty. Name one, or leave the default.")
    return panel


def line_up(network: Network, detectors: Specs | None, also: Specs | None) -> Lineup:
    panel = panel_for(network, detectors)
    left_out: tuple[str, ...] = ()
    if also is None and detectors is None:
        left_out = _ONLY_ON_SMALL_GRAPHS if len(network.people) > SMALL_GRAPH else ()
        also = [name for name in DEFAULT_SECOND_OPINIONS if name not in left_out]
    others = named(network, also or (), panel)
    if detectors is None and any(not each.makes_links for each in network.conversations):
        others |= named(network, MEMBER_LISTS)
    return Lineup(panel, others, left_out)


def named(network: Network, specs: Specs, taken: Collection[str] = ()) -> dict[str, Detector]:
    """Detectors under the names by which they were asked for. A function goes by its own name."""
    detectors: dict[str, Detector] = {}
    for spec in [specs] if isinstance(specs, str) or callable(specs) else specs:
        if callable(spec):
            name, earlier = name_of(spec), [*detectors, *taken]
            name = f"{name} ({len(earlier) + 1})" if name in earlier else name
            detectors[name] = Function(function=spec, names=network.people)
        elif spec == MEMBER_LISTS and spec not in taken:
            lists = (each.members for each in network.conversations if not each.makes_links)
            detectors[spec] = _MemberLists(lists=tuple(map(network.nodes, lists)))
        elif spec not in taken:
            detector = parse_detector(str(spec))
            if isinstance(detector, Nocd):
                detector = replace(detector, features=network.features)
            detectors[spec] = detector.settled(network.graph)
    return detectors
