"""Whether plans that were reported hidden hold when others judge them."""

from collections.abc import Callable, Iterable
from random import Random
from statistics import mean, median

import networkx as nx

import hideme
from benchmarks import cases
from benchmarks.quality.shared import plan, share, spread
from benchmarks.timing import header, row
from hideme.workflows.panel import panel_for
from hideme.workflows.request import actions_for, problem_for
from hideme_strategies.verdict.verifier import Verifier
from tests import datasets, oracle


def cdlib(seed: int, size: int) -> None:
    """Plans on graphs that no test uses, judged by cdlib's detectors on other seeds and orders."""

    def lowest_rate(case: cases.Case) -> float | None:
        found = plan(case, seed=seed)
        return min(oracle.hidden_rates(case.graph, found).values()) if found.hidden else None

    def generated(make: Callable[[int], nx.Graph]) -> Iterable[cases.Case]:
        for number in range(10_000 * seed, 10_000 * seed + 3 * size):
            yield from cases.detected_in(nx.Graph(make(number).edges), 1, number)

    sources = {
        "netscience and asg": [
            case for name in ("netscience", "asg") for case in cases.detected(name, size, seed)
        ],
        "ego network 3980, its owner's circles": cases.ego_circles(3980),
        "Les Misérables": cases.detected_in(
            nx.Graph(nx.les_miserables_graph().edges), 3 * size, seed
        ),
        "generated, uneven partition": generated(
            lambda n: nx.gaussian_random_partition_graph(70, 10, 4, 0.55, 0.04, seed=n)
        ),
        "generated, rewired cliques": generated(lambda n: nx.relaxed_caveman_graph(8, 8, 0.25, n)),
        "generated, hubs and triangles": generated(
            lambda n: nx.powerlaw_cluster_graph(80, 3, 0.8, n)
        ),
        "generated, by distance": generated(lambda n: nx.random_geometric_graph(80, 0.19, seed=n)),
    }
    header("Graphs", "Reported hidden", "Of those, hold in cdlib", "Lowest rate")
    for name, chosen in sources.items():
        results = spread(lowest_rate, zip(chosen))
        rates = [rate for rate in results if rate is not None]
        hidden, held = share(r is not None for r in results), share(r >= 0.9 for r in rates)
        row([name, hidden, held, min(rates)])


def wider(seed: int, size: int) -> None:
    """Plans made on an ego network for its real circles, judged on the whole facebook graph."""

    def judged(case: cases.Case) -> list[tuple[bool, bool, int]]:
        whole, results, holds = hideme.load(datasets.path("graphs/facebook.edges")), [], {}
        problem, panel = problem_for(whole, case.me, case.group), panel_for(whole, None)
        verifier = Verifier(problem, seed)
        for whole_graph in (False, True):
            found = plan(case, seed=seed, whole_graph=whole_graph, effort="quick")
            edits = actions_for(whole, problem, set(found.remove), ())
            if found.hidden and edits not in holds:
                holds[edits] = all(verifier.beats(analyst, edits) for analyst in panel.values())
            results.append((found.hidden, holds.get(edits, False), len(edits)))
        return results

    rng, chosen = Random(seed), []
    for owner in (698, 3980, 414, 686, 348, 0, 3437):
        circles = [case for case in cases.ego_circles(owner) if len(case.group) >= 3]
        chosen += rng.sample(circles, min(size, len(circles)))
    results = spread(judged, zip(chosen))
    header("Planned", "Reported hidden", "Of those, hold on facebook", "Median edits", "Mean edits")
    for label, column in zip(
        ("by default", "with --whole-graph"), zip(*results, strict=True), strict=True
    ):
        hidden = [each for each in column if each[0]]
        edits = [each[2] for each in hidden]
        shares = share(each[0] for each in column), share(each[1] for each in hidden)
        row([label, *shares, median(edits), f"{mean(edits):.1f}"])
