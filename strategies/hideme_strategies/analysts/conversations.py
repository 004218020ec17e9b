"""The analyst who reads member lists."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hideme_detectors.core.cover import Cover
from hideme_detectors.core.graph import Graph
from hideme_strategies.analysts.analyst import Analyst, Run
from hideme_strategies.analysts.detectors import observe
from hideme_strategies.problem.problem import Goal, Goals


@dataclass(frozen=True)
class Conversations(Analyst):
    """Each conversation that I am in is a community."""

    @property
    def varies(self) -> bool:
        return False

    def cost(self, graph: Graph) -> float:
        return 20 + sum(map(len, graph.conversations)) / 10

    def exposures(self, graph: Graph, goals: Goals, seed: int) -> list[float]:
        return [each.exposure for each in next(self.runs(graph, goals, [seed]))]

    def runs(self, graph: Graph, goals: Goals, seeds: Sequence[int]) -> Iterator[Run]:
        cover = Cover.from_sets(graph.conversations)
        return (tuple(observe(cover, goal) for goal in goals) for _ in seeds)


def by_conversation(graph: Graph, goal: Goal) -> list[float]:
    """How far each conversation's member list gives the group away."""
    return [observe(Cover.from_sets([members]), goal).exposure for members in graph.conversations]
