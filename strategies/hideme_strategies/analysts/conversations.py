"""The analyst who reads member lists."""

from dataclasses import dataclass

from hideme_detectors.core.cover import Cover
from hideme_detectors.core.graph import Graph
from hideme_strategies.analysts.analyst import Analyst
from hideme_strategies.analysts.scores import crowd_size, exposure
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
        return [max(by_conversation(graph, goal), default=0.0) for goal in goals]


def by_conversation(graph: Graph, goal: Goal) -> list[float]:
    """How far each conversation's member list gives the group away."""
    crowd = crowd_size(goal.group, graph.n_nodes)
    return [
        exposure(Cover.from_sets([members]).holding(goal.person), goal.group, "exposure", crowd)
        for members in graph.conversations
    ]
