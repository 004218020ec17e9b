"""Time and peak memory of each detector beside its peer: cdlib, or for UMSTMO the naive twin.

    python -m benchmarks.detectors [GRAPH]... [--limit SECONDS]

Each measurement is a forked process that already holds the graph and the compiled code, so this
runs on Linux. Ours is timed on a new `Graph` each run, with the renumbering that a seed implies.
"""

import argparse
from statistics import geometric_mean

from benchmarks.timing import duration, header, measure, row
from hideme_detectors.core.graph import Graph
from hideme_detectors.registry import parse_detector
from tests import datasets, naive, oracle
from tests.graphs import KARATE, to_networkx

GRAPHS = ["football", "vote", "power", "email-eu-core", "facebook"]
KERNELS = ["cpm:k=3", "cpm:k=4", "linkcomm", "demon", "slpa"]
PEERS = {**oracle.CDLIB, "umstmo": naive.umstmo}


def compare(name: str, spec: str, limit: float) -> float:
    graph, detector = datasets.graph(name), parse_detector(spec)
    network = to_networkx(graph)
    ours, memory = measure(
        lambda seed: detector.detect(Graph(graph.indptr, graph.indices), seed), 600
    )
    peer, peer_memory = measure(lambda _: PEERS[spec](network), limit)
    ratio = min(peer, limit) / ours
    figures = duration(ours), f"{memory:.0f}", duration(peer), f"{peer_memory:.0f}"
    row([name, spec, *figures, f"{'> ' * (peer > limit)}{ratio:,.0f}"])
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="*", default=GRAPHS)
    parser.add_argument("--limit", type=float, default=30, help="seconds that the peer may take")
    arguments = parser.parse_args()
    for spec, peer in PEERS.items():
        parse_detector(spec).detect(KARATE, 0)
        peer(to_networkx(KARATE))
    header("Graph", "Detector", "hideme", "MB", "Peer", "MB", "Times as fast")
    ratios = {
        (g, spec): compare(g, spec, arguments.limit) for g in arguments.graphs for spec in PEERS
    }
    for label, specs in (("CPM, LinkComm, DEMON and SLPA", KERNELS), ("UMSTMO", ["umstmo"])):
        chosen = [ratio for (_, spec), ratio in ratios.items() if spec in specs]
        print(f"\n{label}: geometric mean {geometric_mean(chosen):.0f}, lowest {min(chosen):.0f}")


if __name__ == "__main__":
    main()
