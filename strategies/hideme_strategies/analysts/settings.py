"""Detectors at other settings than their defaults, for plans that keep a link into the group."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from hideme_detectors.algorithms.linkcomm import LinkComm
from hideme_detectors.algorithms.partitions import Louvain
from hideme_detectors.core.graph import Graph
from hideme_strategies.analysts.analyst import Analyst
from hideme_strategies.analysts.detectors import DetectorAnalyst
from hideme_strategies.problem.problem import Goals

_CUTS = 0.2, 0.3, 0.5
_RESOLUTION_FACTOR = 2


@dataclass(frozen=True)
class OtherSettings(Analyst):
    """Louvain at a resolution that each run draws, or LinkComm at several cuts.

    It spares someone with no link into the group. Little is then left to find, and beating every
    setting would cost them their other friends.
    """

    inner: DetectorAnalyst

    @property
    def varies(self) -> bool:
        return self.inner.varies

    def cost(self, graph: Graph) -> float:
        return self.inner.cost(graph) * len(self._variants(0))

    def exposures(self, graph: Graph, goals: Goals, seed: int) -> Sequence[float]:
        is_linked = [not group.isdisjoint(graph.neighbours(me).tolist()) for me, group in goals]
        variants = self._variants(seed) if any(is_linked) else []
        runs = [variant.exposures(graph, goals, seed) for variant in variants]
        return [
            max(run[i] for run in runs) if linked else 0.0 for i, linked in enumerate(is_linked)
        ]

    def _variants(self, seed: int) -> list[DetectorAnalyst]:
        if isinstance(detector := self.inner.detector, Louvain):
            resolution = detector.resolution * _RESOLUTION_FACTOR ** Random(seed).uniform(-1, 1)
            return [replace(self.inner, detector=replace(detector, resolution=resolution))]
        return [replace(self.inner, detector=LinkComm(threshold=cut)) for cut in _CUTS]


def has_others(analyst: DetectorAnalyst) -> bool:
    return type(analyst.detector) in (Louvain, LinkComm)
