"""How short and how reliable plans are.

    python -m benchmarks.quality STUDY... [--seed N] [--size N]

The search was tuned on seed 0. The docs report seed 1, which draws other people and graphs.
"""

import argparse
from collections.abc import Callable, Iterable
from itertools import combinations, product
from random import Random
from statistics import mean, median
from unittest.mock import patch

import networkx as nx
from joblib import Parallel, delayed

import hideme
from benchmarks import cases
from benchmarks.timing import header, row
from hideme.panel import DEFAULT_PANEL
from hideme_detectors.parallel import one_core
from hideme_detectors.registry import parse_detector
from hideme_strategies.guide import Guide
from hideme_strategies.judge import Judge
from hideme_strategies.problem import Problem
from hideme_strategies.scores import exposure
from hideme_strategies.verifier import Verifier
from tests import datasets, oracle
from tests.graphs import from_networkx, overlapping_circles

SMALL = ["karate", "dolphins", "football", "polbooks"]
UNTUNED = ["words", "netscience", "asg"]
FIVE = ["cpm:k=3", "linkcomm", "umstmo", "demon", "slpa"]
BASELINES = ["mlni", "rh", "dh", "bih"]
LITERATURE = {"karate": (3, 96), "words": (3, 100), "vote": (3, 92), "power": (2, 85)}


def spread(work: Callable, jobs: Iterable[tuple]) -> list:
    def alone(*job):
        with one_core():
            return work(*job)

    return Parallel(n_jobs=-1)(delayed(alone)(*job) for job in jobs)


def plan(case: cases.Case, **settings) -> hideme.Plan:
    return hideme.plan(*case, **{"also": (), "details": False, **settings})


def share(flags: Iterable[bool]) -> str:
    flags = list(flags)
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / max(len(flags), 1):.0%})"


def exists_shorter(problem: Problem, specs: list[str], length: int) -> bool:
    """Whether exhaustive search finds a plan of fewer than `length` edits."""
    trackers = [parse_detector(spec).tracker(problem.graph, problem.me) for spec in specs]
    edits = problem.removable + problem.addable
    plans = (plan for size in range(length) for plan in combinations(edits, size))
    return any(
        all(exposure(problem, track(edited, 0)) <= 0.5 for track in trackers)
        for edited in (problem.edited(plan) for plan in plans if not problem.isolates(plan))
    )


def optimum(seed: int, size: int) -> None:
    """Generated graphs of 40 people. Cases that need over 6 edits are too large to exhaust."""

    def is_optimal(number: int, specs: list[str]) -> bool | None:
        graph, circles = overlapping_circles(1000 * seed + number)
        me, *group = circles[0]
        found = plan(cases.Case(graph, me, group), detectors=specs)
        problem = Problem(from_networkx(graph), me, frozenset(group))
        if not found.steps or (len(found.steps) > 6 and found.hidden):
            return None
        return found.hidden and not exists_shorter(problem, specs, len(found.steps))

    header("Detectors", "Optimal", "Not exposed, or too large to exhaust")
    for specs in (["cpm:k=3"], ["linkcomm"], ["cpm:k=3", "linkcomm"]):
        results = spread(is_optimal, product(range(10 * size), [specs]))
        row([" and ".join(specs), share(r for r in results if r is not None), results.count(None)])


def single(seed: int, size: int) -> None:
    """Failures against one detector within a budget."""
    strategies = ["mlni+", *BASELINES]

    def failures(case: cases.Case, spec: str, budget: int) -> list[bool] | None:
        if hideme.check(*case, detectors=[spec], details=False).hidden:
            return None
        settings = {"detectors": [spec], "budget": budget, "seed": seed}
        return [not plan(case, strategy=name, **settings).hidden for name in strategies]

    header("Detector", "Budget", "People", *strategies)
    totals = []
    for spec, budget in product(FIVE, (3, 6)):
        chosen = [case for name in SMALL for case in cases.detected(name, size, seed, spec)]
        results = [r for r in spread(failures, product(chosen, [spec], [budget])) if r]
        totals += results
        row([spec, budget, len(results), *map(sum, zip(*results, strict=True))])
    row(["all", "", len(totals), *map(sum, zip(*totals, strict=True))])


def hopeless(seed: int, size: int) -> None:
    """The failures of `mlni+` at budget 3 in `single`: does exhaustive search find a plan?"""

    def verdict(case: cases.Case, spec: str) -> str:
        if plan(case, detectors=[spec], budget=3, seed=seed).hidden:
            return "hidden"
        network = hideme.load(case.graph)
        problem = Problem(network.graph, network.node(case.me), network.nodes(case.group))
        if len(edits := problem.removable + problem.addable) > 60:
            return "too many"
        judge = Judge(problem, {spec: parse_detector(spec)}, seed)
        plans = (plan for length in (1, 2, 3) for plan in combinations(edits, length))
        return "missed" if any(map(judge.passes, plans)) else "impossible"

    header("Detector", "No plan exists", "A plan was missed", "Too many plans to try")
    for spec in FIVE:
        chosen = [case for name in SMALL for case in cases.detected(name, size, seed, spec)]
        results = spread(verdict, product(chosen, [spec]))
        row([spec, *map(results.count, ("impossible", "missed", "too many"))])


def panel(seed: int, size: int) -> None:
    """The default panel with no budget, against `cut` and `dh`."""

    def lengths(case: cases.Case) -> list[int | None]:
        plans = (plan(case, strategy=name, seed=seed) for name in ("mlni+", "cut", "dh"))
        return [len(each.steps) if each.hidden else None for each in plans]

    def ratio(results: list, column: int) -> str:
        pairs = [(r[0], r[column]) for r in results if None not in (r[0], r[column])]
        ours, theirs = map(sum, zip((0, 0), *pairs, strict=True))
        return f"{ours / max(theirs, 1):.2f} ({len(pairs)})"

    header("Graph", "Hidden", "Edits ÷ cut (cases)", "Longer than cut", "Edits ÷ dh (cases)")
    by_graph = {
        name: spread(lengths, zip(cases.detected(name, size, seed)))
        for name in SMALL + UNTUNED * bool(seed)
    }
    for name, results in {
        **by_graph,
        "all": [r for each in by_graph.values() for r in each],
    }.items():
        longer = sum(None not in r[:2] and r[0] > r[1] for r in results)
        row(
            [
                name,
                share(r[0] is not None for r in results),
                ratio(results, 1),
                longer,
                ratio(results, 2),
            ]
        )


def literature(seed: int, size: int) -> None:
    """Hiding from greedy modularity, as Bernini et al. and Silvestri et al. measure it."""

    def success(case: cases.Case, budget: int) -> list[bool]:
        settings = {"criterion": "similarity", "reach": "anyone", "budget": budget, "seed": seed}
        return [
            plan(case, detectors=[s], **settings).hidden for s in ("greedy:shuffle=no", "greedy")
        ]

    header("Graph", "Budget", "Target", "Published setting", "Shuffled orders")
    for name, (budget, target) in LITERATURE.items():
        network, rng = hideme.load(datasets.path(f"graphs/{name}.edges")), Random(seed)
        found = hideme.detect(network, "greedy:shuffle=no").communities
        nearest = {
            min(found, key=lambda c, f=f: abs(len(c) - f * len(found[0]))) for f in (0.3, 0.5, 0.8)
        }
        chosen = [
            cases.Case(network, me, sorted(community - {me}))
            for community in sorted(nearest, key=sorted)
            for me in rng.sample(sorted(community), min(len(community), size))
        ]
        results = spread(success, product(chosen, [budget]))
        row([name, budget, f"{target} %", *map(share, zip(*results, strict=True))])


def cdlib(seed: int, size: int) -> None:
    """Plans that were reported hidden, judged by cdlib's detectors on other seeds and orders."""

    def lowest_rate(case: cases.Case) -> float | None:
        found = plan(case, seed=seed)
        return min(oracle.hidden_rates(case.graph, found).values()) if found.hidden else None

    def generated(make: Callable[[int], tuple[nx.Graph, list]]) -> Iterable[cases.Case]:
        for graph, groups in map(make, range(10_000 * seed, 10_000 * seed + 5 * size)):
            me, *group = sorted(groups[0])
            yield cases.Case(graph, me, group)

    def planted(number: int) -> tuple[nx.Graph, list]:
        graph = nx.random_partition_graph(
            [Random(number).randint(6, 14)] + [9] * 5, 0.55, 0.04, number
        )
        return nx.Graph(graph.edges), graph.graph["partition"]

    sources = {
        "dolphins, polbooks, football": [
            c for name in SMALL[1:] for c in cases.detected(name, 2 * size, seed + 100)
        ],
        "ego networks 3980 and 698": [c for owner in (3980, 698) for c in cases.ego_circles(owner)],
        "generated, overlapping circles": generated(lambda n: overlapping_circles(n, 60, 8)),
        "generated, planted partition": generated(planted),
    }
    header("Graphs", "Reported hidden", "Of those, hold in cdlib", "Lowest rate")
    for name, chosen in sources.items():
        results = spread(lowest_rate, zip(case for case in chosen if case.me in case.graph))
        rates = [rate for rate in results if rate is not None]
        row(
            [
                name,
                share(r is not None for r in results),
                share(r >= 0.9 for r in rates),
                min(rates),
            ]
        )


def wider(seed: int, size: int) -> None:
    """Plans made on an ego network for its real circles, judged on the whole facebook graph."""

    def judged(case: cases.Case) -> list[tuple[bool, bool, int]]:
        whole, results, holds = hideme.load(datasets.path("graphs/facebook.edges")), [], {}
        verifier = Verifier(
            Problem(whole.graph, whole.node(case.me), whole.nodes(case.group)), seed
        )
        for whole_graph in (False, True):
            found = plan(case, seed=seed, whole_graph=whole_graph, effort="quick")
            edits = tuple(sorted(whole.nodes(found.remove)))
            if found.hidden and edits not in holds:
                holds[edits] = all(verifier.beats(parse_detector(s), edits) for s in DEFAULT_PANEL)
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
        row(
            [
                label,
                share(e[0] for e in column),
                share(e[1] for e in hidden),
                median(edits),
                f"{mean(edits):.1f}",
            ]
        )


def guidance(seed: int, size: int) -> None:
    """`mlni+` with MLNI's guidance, and with the same gains dealt out to the edits at random."""
    with_mlni = Guide.from_model

    def at_random(model, rng, spend) -> Guide:
        guide = with_mlni(model, rng, spend)
        return Guide(guide.problem, rng.sample(guide.edits, len(guide.edits)), guide.gains)

    def both(case: cases.Case, spec: str, only: str | None) -> list[int]:
        """The edits needed, where a failure within 8 counts as 9."""
        settings = {"detectors": [spec], "budget": 8, "only": only, "seed": seed}
        settings["effort"] = "quick"
        guided = plan(case, **settings)
        with patch.object(Guide, "from_model", at_random):
            return [len(p.steps) if p.hidden else 9 for p in (guided, plan(case, **settings))]

    header(
        "Graphs", "Edits", "Cases", "Shorter with", "Shorter without", "Mean edits with", "Without"
    )
    for names, only in product(
        (["football", "polbooks"], ["power", "email-eu-core"]), (None, "add")
    ):
        jobs = [
            (case, spec, only)
            for name, spec in product(names, [*FIVE, "louvain"])
            for case in cases.detected(name, size, seed, spec)
        ]
        results = spread(both, jobs)
        wins = sum(a < b for a, b in results), sum(a > b for a, b in results)
        row(
            [
                ", ".join(names),
                only or "any",
                len(results),
                *wins,
                *(f"{mean(c):.2f}" for c in zip(*results, strict=True)),
            ]
        )


STUDIES = {
    study.__name__: study
    for study in (optimum, single, hopeless, panel, literature, cdlib, wider, guidance)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="+", choices=STUDIES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=10, help="people for each graph or community")
    arguments = parser.parse_args()
    for study in arguments.studies:
        print(f"\n{STUDIES[study].__doc__}\n")
        STUDIES[study](arguments.seed, arguments.size)
