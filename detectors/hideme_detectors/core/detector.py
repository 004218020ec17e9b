"""The interface that every detector shares."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

from hideme_detectors.core.arrays import Ints
from hideme_detectors.core.cover import Cover
from hideme_detectors.core.graph import Edited, Graph
from hideme_detectors.core.seeds import random_order
from hideme_detectors.errors import HidemeError
from hideme_detectors.runtime.parallel import RunsIn, each_run

Tracker = Callable[[Edited, int], Cover]
"""From my edits and a seed to the communities that then hold me."""

SEED_BITS = 2**63 - 1


@dataclass(frozen=True, kw_only=True)
class Detector(ABC):
    """A community detector. Its dataclass fields are the parameters that users can set."""

    shuffle: bool = True

    summary: ClassVar[str]
    draws: ClassVar[bool] = False
    """Whether it uses random numbers."""
    depends_on_order: ClassVar[bool] = True
    """Whether renumbering the nodes can change its answer."""
    tracked_cost: ClassVar[float] = 1.0
    """The cost of a trial through `tracker`, as a share of a whole run's."""
    tracks_exactly: ClassVar[bool] = True
    """False where `tracker` gives only an estimate, which can screen plans but not pass one."""
    runs_in: ClassVar[RunsIn] = "threads"
    """Where several runs can go on at once. Code that holds the GIL needs processes."""

    @abstractmethod
    def find(self, graph: Graph, seed: int) -> Cover:
        """Detect in the graph's own node order. `seed` has at most 63 bits."""

    @abstractmethod
    def cost(self, graph: Graph) -> float:
        """Roughly the microseconds of one run, from counts alone so that all machines agree."""

    @property
    def varies(self) -> bool:
        """Whether two seeds can give different covers."""
        return self.draws or (self.depends_on_order and self.shuffle)

    def settled(self, graph: Graph) -> Self:
        """Fix the parameters that are chosen from the unedited graph."""
        return self

    def order(self, graph: Graph, seed: int | None) -> Ints | None:
        """The renumbering of the run with this seed, or None where it keeps the graph's order."""
        if seed is None or not (self.shuffle and self.depends_on_order):
            return None
        return random_order(graph.n_nodes, seed & SEED_BITS)

    def detect(self, graph: Graph, seed: int | None = None) -> Cover:
        """One run. A seed also renumbers the nodes, since an analyst's numbering is unknown."""
        order, stream = self.order(graph, seed), (seed or 0) & SEED_BITS
        if order is None:
            return self.find(graph, stream)
        cover = self.find(graph.renumbered(order), stream)
        return Cover(cover.starts, order.take(cover.members))

    def detect_each(self, graph: Graph, seeds: Sequence[int]) -> Iterator[Cover]:
        """A run for each seed, on all cores."""
        detect = partial(self.detect, graph)
        return each_run(detect, seeds, self.runs_in, self.cost(graph), graph.n_links)

    def mine(self, edited: Edited, seed: int) -> Cover:
        """My communities in a whole fresh run on the edited graph."""
        return self.detect(edited.graph, seed).holding(edited.me)

    def tracker(self, graph: Graph, me: int) -> Tracker:
        """Prepare for many trials of my edits. It equals `mine` if `tracks_exactly`."""
        return self.mine


def cache_misses(graph: Graph) -> float:
    """How much slower random access gets once a graph outgrows the processor's caches."""
    return 1 + min(graph.n_nodes, 500_000) / 60_000


def require(condition: bool, name: str, value: object, expected: str) -> None:
    """Reject a parameter's value unless `condition` holds."""
    if not condition:
        raise HidemeError(f"{name} is {value}, but it must be {expected}.")
