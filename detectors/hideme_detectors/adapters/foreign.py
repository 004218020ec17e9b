"""Detectors written by others, which take a networkx graph and may use global randomness."""

import random
from collections.abc import (
    Callable,
    Hashable,
    ItemsView,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
    Set,
)
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from hideme_detectors.core.cover import Cover
from hideme_detectors.core.detector import Detector
from hideme_detectors.core.graph import Graph
from hideme_detectors.core.seeds import GLOBAL_GENERATORS
from hideme_detectors.errors import HidemeError

DetectorFunction = Callable[[Any], Iterable[Iterable[Hashable]]]
"""From a networkx graph to sets of its nodes."""


@dataclass(frozen=True, kw_only=True)
class Foreign(Detector):
    draws = True  # Unknown, so every verdict takes many runs.

    def cost(self, graph: Graph) -> float:
        return 500 + 20 * graph.n_links


@dataclass(frozen=True, kw_only=True)
class Function(Foreign):
    """A caller's own function. It sees people by name, inserted in the order of the run."""

    function: DetectorFunction
    names: Sequence[Hashable] = field(compare=False)

    runs_in = "caller"

    def find(self, graph: Graph, seed: int) -> Cover:
        return self.detect(graph)

    def detect(self, graph: Graph, seed: int | None = None) -> Cover:
        order = self.order(graph, seed)
        if order is None:
            network = graph.to_networkx(self.names)
        else:
            network = graph.renumbered(order).to_networkx([self.names[node] for node in order])
        number = {name: node for node, name in enumerate(self.names)}
        with seeded_globals(seed or 0), reporting_failure(name_of(self.function)):
            found = self.function(network)
            return as_cover(getattr(found, "communities", found), number)


def name_of(choice: object) -> str:
    """A name as it is, or a caller's function by its own name."""
    return choice if isinstance(choice, str) else getattr(choice, "__name__", "function")


def as_cover(communities: Iterable[Iterable[Hashable]], number: dict[Hashable, int]) -> Cover:
    sets = [set(_collection(community)) for community in _collection(communities)]
    if unknown := set().union(*sets) - number.keys():
        raise ValueError(f"it returned {unknown.pop()!r}, which is not a node of the graph")
    return Cover.from_sets([number[name] for name in community] for community in sets)


def _collection(value: Iterable[Any]) -> Iterable[Any]:
    """Text and mappings can be iterated too, but into letters and keys, which look like nodes."""
    is_mapping = isinstance(value, Mapping) and not isinstance(value, Set)  # `graph.nodes` is both.
    if is_mapping or isinstance(value, str | bytes | ItemsView):
        raise TypeError(
            f"it returned a {type(value).__name__} where a list of sets of people was expected"
        )
    return value


@contextmanager
def seeded_globals(seed: int) -> Iterator[None]:
    with GLOBAL_GENERATORS:
        saved = random.getstate(), np.random.get_state()
        random.seed(seed)
        np.random.seed(seed % 2**32)
        try:
            yield
        finally:
            random.setstate(saved[0])
            np.random.set_state(saved[1])


@contextmanager
def reporting_failure(label: str) -> Iterator[None]:
    """A detector that fails has found nothing, and must never look as if it were beaten."""
    try:
        yield
    except (Exception, SystemExit) as error:
        reason = " ".join(str(error).split()).rstrip(".")
        raise HidemeError(f"{label} did not run: {type(error).__name__}: {reason}.") from error
