"""Each detector, and a quick plan, on a generated graph the size of a city.

python -m benchmarks.scale [PEOPLE [--all]]
"""

import sys
import time

import hideme
from benchmarks.cases import city
from benchmarks.timing import duration, header, measure, peak_megabytes, row
from hideme_detectors.graph import Graph
from hideme_detectors.registry import parse_detector
from tests.graphs import KARATE

SPECS = ["cpm:k=3", "cpm:k=4", "linkcomm", "umstmo", "demon", "slpa", "louvain", "leiden"]
SLOW = ["infomap", "greedy"]


def main() -> None:
    people = int(sys.argv[1]) if len(sys.argv) > 1 else 400_000
    links, circles = city(people, 5 * people)
    graph = Graph.from_links(links, people)
    print(f"{people:,} people, {graph.n_links:,} links, largest degree {graph.degrees.max():,}\n")
    header("Work", "Time", "MB")
    for spec in SPECS + (SLOW if "--all" in sys.argv else []):
        detector = parse_detector(spec)
        detector.detect(KARATE, 0)
        result = measure(lambda seed, detector=detector: detector.detect(graph, seed), 900)
        row([spec, duration(result[0]), f"{result[1]:.0f}"] if result else [spec, "time-out", ""])
    me, *group = next(circle for circle in circles if len(circle) == 12).tolist()
    start = time.perf_counter()
    plan = hideme.plan(hideme.Network(range(people), graph), me, group, effort="quick")
    label = f"quick plan: {plan.outcome}, {len(plan.steps)} edits"
    row([label, duration(time.perf_counter() - start), f"{peak_megabytes():.0f}"])


if __name__ == "__main__":
    main()
