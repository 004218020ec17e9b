"""Which detectors a plan is made against, and which only see it once it is finished."""

from collections.abc import Iterable
from dataclasses import dataclass

from hideme_detectors.detector import Detector
from hideme_detectors.errors import HidemeError
from hideme_detectors.graph import Graph
from hideme_detectors.registry import parse_detector

DEFAULT_PANEL = ("cpm:k=3", "cpm:k=4", "linkcomm", "umstmo", "demon", "slpa", "louvain")
DEFAULT_SECOND_OPINIONS = ("leiden", "infomap")
_ONLY_ON_SMALL_GRAPHS = ("infomap",)
SMALL_GRAPH = 1_500

Specs = Iterable[str] | str


@dataclass(frozen=True)
class Lineup:
    panel: dict[str, Detector]
    second_opinions: dict[str, Detector]
    left_out: tuple[str, ...]
    """Default second opinions that would take too long on this graph."""


def line_up(graph: Graph, detectors: Specs | None, also: Specs | None) -> Lineup:
    panel = named(graph, DEFAULT_PANEL if detectors is None else detectors)
    if not panel:
        raise HidemeError("The list of detectors is empty. Name one, or leave the default.")
    left_out: tuple[str, ...] = ()
    if also is None and detectors is None:
        left_out = _ONLY_ON_SMALL_GRAPHS if graph.n_nodes > SMALL_GRAPH else ()
        also = [name for name in DEFAULT_SECOND_OPINIONS if name not in left_out]
    others = {name: each for name, each in named(graph, also or ()).items() if name not in panel}
    return Lineup(panel, others, left_out)


def named(graph: Graph, specs: Specs) -> dict[str, Detector]:
    specs = [specs] if isinstance(specs, str) else specs
    return {spec: parse_detector(spec).settled(graph) for spec in specs}
