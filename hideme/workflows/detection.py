"""One detector's communities, by name."""

from dataclasses import dataclass
from typing import Any

from hideme.people.names import Name, Term, plain
from hideme.readers import Source, load
from hideme.workflows.panel import Spec, detectors_for


@dataclass(frozen=True)
class Communities:
    detector: Term
    seed: int | None
    communities: tuple[frozenset[Name], ...]
    """Largest first."""

    def to_dict(self) -> dict[str, Any]:
        members = [[plain(name) for name in sorted(each, key=str)] for each in self.communities]
        return {"detector": self.detector, "seed": self.seed, "communities": members}


def detect(graph: Source, detector: Spec = "cpm:k=3", seed: int | None = None) -> Communities:
    """Run one detector. A seed also renumbers the people; `None` keeps the graph's own order."""
    network = load(graph)
    [(name, chosen)] = detectors_for(network, [detector]).items()
    found = sorted(set(chosen.detect(network.graph, seed)), key=lambda c: (-len(c), sorted(c)))
    return Communities(name, seed, tuple(frozenset(network.names(nodes)) for nodes in found))
