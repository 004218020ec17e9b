"""The MLNI paper's experiment: strategies against detectors, budget by budget."""

import os
import time
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from statistics import fmean
from typing import Any, get_args

import numpy as np

from hideme.arguments import one_of, whole_number
from hideme.experiments import comparison_report
from hideme.experiments.comparison_report import CONTROL
from hideme.experiments.folder import claim, network_fingerprint
from hideme.experiments.rows import Row, Work, error_row, guarded
from hideme.experiments.runner import Cell, Runner
from hideme.experiments.tables import Experiment
from hideme.files import PathLike
from hideme.people.names import plain
from hideme.people.network import Network
from hideme.plans.steps import Progress
from hideme.readers import Source, load
from hideme.workflows.custom import StrategyFunction, by_name, strategy_for
from hideme.workflows.panel import Specs, analysts_for
from hideme.workflows.previews import CURVE_STRATEGIES
from hideme_detectors.algorithms.partitions import Louvain
from hideme_detectors.core.cover import Cover
from hideme_detectors.core.detector import Detector
from hideme_detectors.core.onmi import onmi
from hideme_detectors.core.seeds import derive_seed
from hideme_detectors.errors import HidemeError
from hideme_strategies.analysts.analyst import Analyst
from hideme_strategies.analysts.detectors import DetectorAnalyst
from hideme_strategies.analysts.scores import Criterion
from hideme_strategies.problem.actions import Actions, canonical
from hideme_strategies.problem.problem import Problem
from hideme_strategies.search.registry import STRATEGIES
from hideme_strategies.search.search import EFFORTS, Effort, Search, Settings, friends_first
from hideme_strategies.verdict.stopping import MOST_RUNS
from hideme_strategies.verdict.verifier import Verifier

PAPER_DETECTORS = ("cpm:k=3", "linkcomm", "umstmo", "demon", "slpa")
_BUDGETS = 1, 3, 6
_ONMI_RUNS = 3


@dataclass(frozen=True)
class _Design:
    strategies: dict[str, str | StrategyFunction]
    budgets: list[int]
    targets: int
    seed: int
    criterion: Criterion
    effort: Effort
    runs: int


def compare(
    graphs: Source | Iterable[Source] | Mapping[str, Source],
    out: PathLike,
    strategies: Iterable[str | StrategyFunction] | None = None,
    detectors: Specs | None = None,
    budgets: Iterable[int] | None = None,
    targets: int = 10,
    seed: int = 0,
    *,
    criterion: Criterion = "exposure",
    effort: Effort = "normal",
    runs: int = MOST_RUNS,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Experiment:
    """Run every strategy and budget for each graph, detector and target, into the folder `out`.

    Running it again with the same settings resumes it.
    """
    networks = _networks(graphs)
    one_of("criterion", criterion, get_args(Criterion))
    one_of("effort", effort, EFFORTS)
    design = _Design(
        strategies=by_name("strategy", strategies, STRATEGIES, CURVE_STRATEGIES),
        budgets=sorted({whole_number("budget", size, 0) for size in budgets or _BUDGETS} - {0}),
        targets=whole_number("targets", targets, 1),
        seed=whole_number("seed", seed),
        criterion=criterion,
        effort=effort,
        runs=whole_number("runs", runs, 1),
    )
    if CONTROL in design.strategies:
        raise HidemeError(f"A strategy cannot be called {CONTROL!r}, which is the control's name.")
    runner = Runner(workers, scheduler, progress)
    panels = {
        name: analysts_for(each, detectors or PAPER_DETECTORS, criterion)
        for name, each in networks.items()
    }
    settings = {
        "experiment": "compare",
        "graphs": {name: network_fingerprint(network) for name, network in networks.items()},
        "detectors": list(next(iter(panels.values()))),
        **vars(design),
        "strategies": list(design.strategies),
    }
    folder = claim(out, settings)
    cells = [
        cell
        for name, network in networks.items()
        for spec, analyst in panels[name].items()
        for cell in _cells({"graph": name, "detector": spec}, network, analyst, design)
    ]
    return comparison_report.write(folder, runner.run(folder, cells))


def _networks(graphs: Any) -> dict[str, Network]:
    if isinstance(graphs, str | os.PathLike | Network) or hasattr(graphs, "edges"):
        graphs = [graphs]
    if isinstance(graphs, Mapping):
        networks = {str(name): load(graph) for name, graph in graphs.items()}
    else:
        networks = {}
        for number, network in enumerate(map(load, graphs), 1):
            name = network.source.stem if network.source else f"graph {number}"
            networks[f"{name} ({number})" if name in networks else name] = network
    if not networks:
        raise HidemeError("There is no graph to compare on.")
    return networks


def _cells(labels: Row, network: Network, analyst: Analyst, design: _Design) -> list[Cell]:
    name, seed = labels["detector"], design.seed
    try:
        cover = _detector_of(analyst).detect(network.graph, derive_seed("targets", seed))
        chosen = _targets(cover, design.targets, Random(derive_seed(seed, name)))
    except HidemeError as error:
        failure: Work = partial(list, [error_row(error)])
        return [Cell(labels, lambda: failure)]

    def work(me: int, group: frozenset[int]) -> Work:
        problem = Problem.alone(network.graph, me, group)
        return partial(_trial, network, problem, name, analyst, design)

    return [
        Cell({**labels, "target": plain(network.people[me])}, partial(work, me, group))
        for me, group in chosen
    ]


def _detector_of(analyst: Analyst) -> Detector:
    """Whose communities give the targets and ONMI. Louvain stands in where an analyst has none."""
    return analyst.detector if isinstance(analyst, DetectorAnalyst) else Louvain()


def _targets(cover: Cover, count: int, rng: Random) -> list[tuple[int, frozenset[int]]]:
    """People in two or more communities, as in the paper, each with one of them as the group.

    Where there are too few, as in a partition, people with one community make up the number.
    """
    memberships = Counter(cover.members.tolist())
    people = np.unique(cover.members[cover.sizes[cover.labels] >= 3]).tolist()
    if not people:
        raise HidemeError(
            "The detector finds no community of three or more people, so there is no target."
        )
    rng.shuffle(people)
    people.sort(key=lambda person: memberships[person] < 2)
    groups = (
        sorted(sorted(c - {me}) for c in cover.holding(me) if len(c) >= 3) for me in people[:count]
    )
    return [(me, frozenset(rng.choice(mine))) for me, mine in zip(people, groups, strict=False)]


def _trial(
    network: Network, problem: Problem, name: str, analyst: Analyst, design: _Design
) -> list[Row]:
    """One target: the control, then each strategy and budget, all on the same verdict seeds."""
    seed = derive_seed(design.seed, problem.me)
    panel, detector = {name: analyst}, _detector_of(analyst)
    verifier = Verifier(problem, seed, most_runs=design.runs)

    @cache
    def others_communities(plan: Actions) -> list[Cover]:
        graph, runs = problem.edited(plan).graph, _ONMI_RUNS if detector.varies else 1
        covers = (detector.detect(graph, derive_seed("onmi", seed, run)) for run in range(runs))
        return [cover.without(problem.me) for cover in covers]

    def measured(plan: Actions, seconds: float) -> Row:
        [finding] = verifier.findings(panel, plan)
        pairs = zip(others_communities(()), others_communities(canonical(plan)), strict=True)
        return {
            "edits": len(plan),
            "hidden_rate": finding.after.hidden_rate,
            "A_before": finding.before.score,
            "A_after": finding.after.score,
            "seconds": seconds,
            "success": int(finding.verdict != "exposed"),
            "onmi": fmean(onmi(*pair, problem.graph.n_nodes) for pair in pairs),
            "group_size": len(problem.group),
            "runs": finding.runs,
            "seed": seed,
        }

    def searched(strategy: str | StrategyFunction, budget: int) -> list[Row]:
        start, limited = time.perf_counter(), problem.with_rules(budget=budget)
        search = Search.of(limited, panel, Settings(seed, design.effort))
        plan = friends_first(search, strategy_for(network, strategy))
        return [measured(plan, time.perf_counter() - start)]

    rows = [{"strategy": CONTROL, "budget": 0, **measured((), 0.0)}]
    for label, strategy in design.strategies.items():
        for budget in design.budgets:
            [row] = guarded(partial(searched, strategy, budget))
            rows.append({"strategy": label, "budget": budget, **row})
    return rows
