"""How short plans are, and how often none is found."""

from itertools import chain, combinations, product
from random import Random

import hideme
from benchmarks import cases
from benchmarks.quality.shared import FIVE, SMALL, UNTUNED, plan, share, spread
from benchmarks.timing import header, row
from hideme.workflows.panel import PANEL_DETECTORS, panel_for
from hideme.workflows.request import problem_for
from hideme_strategies.search.search import Search, Settings
from tests import datasets
from tests.graphs import overlapping_circles

BASELINES = ["mlni", "rh", "dh", "bih"]
LITERATURE = {"karate": (3, 96), "words": (3, 100), "vote": (3, 92), "power": (2, 85)}


def exists_plan(
    case: cases.Case, specs: list[str], most: int, seed: int, reach="friends-of-friends"
) -> bool:
    """Whether exhaustive search finds a plan of up to `most` edits."""
    network = hideme.load(case.graph)
    problem = problem_for(network, case.me, case.group, reach=reach)
    trials = Search.of(problem, panel_for(network, specs), Settings(seed)).trials
    plans = (plan for size in range(most + 1) for plan in combinations(problem.actions, size))
    return any(map(trials.passes, plans))


def optimum(seed: int, size: int) -> None:
    """Generated graphs of 40 people. Cases that need over 6 edits are too large to exhaust."""

    def is_optimal(number: int, specs: list[str]) -> bool | None:
        graph, circles = overlapping_circles(1000 * seed + number)
        me, *group = circles[0]
        found = plan(case := cases.Case(graph, me, group), detectors=specs)
        if not found.steps or (len(found.steps) > 6 and found.hidden):
            return None
        return found.hidden and not exists_plan(case, specs, len(found.steps) - 1, seed)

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
        if (
            len(
                problem_for(
                    hideme.load(case.graph), case.me, case.group, reach="friends-of-friends"
                ).actions
            )
            > 60
        ):
            return "too many"
        return "missed" if exists_plan(case, [spec], 3, seed) else "impossible"

    header("Detector", "No plan exists", "A plan was missed", "Too many plans to try")
    for spec in FIVE:
        chosen = [case for name in SMALL for case in cases.detected(name, size, seed, spec)]
        results = spread(verdict, product(chosen, [spec]))
        row([spec, *map(results.count, ("impossible", "missed", "too many"))])


def panel(seed: int, size: int) -> None:
    """The panel's seven detectors with no budget, against `cut` and `dh`."""

    def lengths(case: cases.Case) -> list[int | None]:
        plans = (
            plan(case, detectors=PANEL_DETECTORS, strategy=name, seed=seed)
            for name in ("mlni+", "cut", "dh")
        )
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
    by_graph["all"] = [result for results in by_graph.values() for result in results]
    for name, results in by_graph.items():
        longer = sum(None not in r[:2] and r[0] > r[1] for r in results)
        hidden = share(r[0] is not None for r in results)
        row([name, hidden, ratio(results, 1), longer, ratio(results, 2)])


def literature_cases(name: str, seed: int, size: int) -> list[cases.Case]:
    network, rng = hideme.load(datasets.path(f"graphs/{name}.edges")), Random(seed)
    found = hideme.detect(network, "greedy:shuffle=no").communities
    nearest = {
        min(found, key=lambda c, f=f: abs(len(c) - f * len(found[0]))) for f in (0.3, 0.5, 0.8)
    }
    return [
        cases.Case(network, me, sorted(community - {me}))
        for community in sorted(nearest, key=sorted)
        for me in rng.sample(sorted(community), min(len(community), size))
    ]


def literature(seed: int, size: int) -> None:
    """Hiding from greedy modularity, as Bernini et al. and Silvestri et al. measure it."""

    def success(case: cases.Case, budget: int) -> list[bool]:
        settings = {"criterion": "similarity", "reach": "anyone", "budget": budget, "seed": seed}
        return [
            plan(case, detectors=[s], **settings).hidden for s in ("greedy:shuffle=no", "greedy")
        ]

    header("Graph", "Budget", "Target", "Published setting", "Shuffled orders")
    for name, (budget, target) in LITERATURE.items():
        results = spread(success, product(literature_cases(name, seed, size), [budget]))
        row([name, budget, f"{target} %", *map(share, zip(*results, strict=True))])


def power(seed: int, size: int) -> None:
    """The failures on power in `literature`: every single edit, and every pair with a removal."""

    def outcome(case: cases.Case) -> str:
        settings = {"criterion": "similarity", "reach": "anyone", "budget": 2, "seed": seed}
        if plan(case, detectors=["greedy:shuffle=no"], **settings).hidden:
            return "hidden"
        problem = problem_for(case.graph, case.me, case.group)
        [analyst] = panel_for(case.graph, "greedy:shuffle=no", "similarity").values()
        plans = ({a, b} for a in problem.removals for b in problem.actions)
        for each in filter(problem.is_possible, map(tuple, chain(zip(problem.additions), plans))):
            if analyst.exposures(problem.edited(each).graph, problem.goals, 0)[0] <= 0.5:
                return "missed"
        return "none"

    results = spread(outcome, zip(literature_cases("power", seed, size)))
    header("Hidden", "A plan was missed", "No plan, unless of two additions")
    row(map(results.count, ("hidden", "missed", "none")))
