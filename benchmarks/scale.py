"""Each detector, and a quick plan, on a generated graph the size of a city.

python -m benchmarks.scale [WORK]... [--people N] [--limit SECONDS]
"""

import argparse
import time

import hideme
from benchmarks.cases import city
from benchmarks.timing import duration, header, measure, peak_megabytes, row
from hideme_detectors.core.graph import Graph
from hideme_detectors.registry import parse_detector
from tests.graphs import KARATE

WORK = [*hideme.DEFAULT_PANEL, "leiden", "infomap", "greedy", "plan"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", nargs="*", default=WORK)
    parser.add_argument("--people", type=int, default=400_000)
    parser.add_argument("--limit", type=float, default=600)
    arguments = parser.parse_args()
    links, circles = city(arguments.people, 5 * arguments.people)
    graph = Graph.from_links(links, arguments.people)
    print(f"{graph.n_nodes:,} people, {graph.n_links:,} links\n")
    header("Work", "Time", "MB")
    for spec in (each for each in arguments.work if each != "plan"):
        detector = parse_detector(spec)
        detector.detect(KARATE, 0)
        run, memory = measure(lambda seed, d=detector: d.detect(graph, seed), arguments.limit)
        row([spec, duration(run), f"{memory:.0f}"])
    if "plan" in arguments.work:
        me, *group = next(circle for circle in circles if len(circle) == 12).tolist()
        start = time.perf_counter()
        plan = hideme.plan(hideme.Network(range(graph.n_nodes), graph), me, group, effort="quick")
        label = f"quick plan: {plan.outcome}, {len(plan.steps)} edits"
        row([label, duration(time.perf_counter() - start), f"{peak_megabytes():.0f}"])


if __name__ == "__main__":
    main()
