"""Compare a strategy of your own with mlni+.

python examples/own_strategy.py OUT_FOLDER [TARGETS]
"""

import sys

import networkx as nx

import hideme


def closest_first(graph, me, group):
    """Drop the members with whom I share most friends. hideme stops once that is enough."""
    linked = group.intersection(graph[me])
    return sorted(linked, key=lambda member: (-len(nx.common_neighbors(graph, me, member)), member))


found = hideme.compare(
    {"karate": nx.karate_club_graph()},
    out=sys.argv[1],
    strategies=["mlni+", closest_first],
    detectors=["linkcomm", "louvain"],
    budgets=[1, 3],
    targets=int(sys.argv[2]) if len(sys.argv) > 2 else 10,
)
for row in found.conclusions["overall"]:
    print(
        f"{row['strategy']:14} budget {row['budget']}: A {row['A']:.2f}, hidden"
        f" {row['success']:.0%}"
    )
