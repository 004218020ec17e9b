"""Miller, Chan and Eliassi-Rad's game: an analyst picks a detector, and a target replies."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from hideme.arguments import whole_number
from hideme.experiments import game_report
from hideme.experiments.folder import claim, fingerprint, network_fingerprint
from hideme.experiments.rows import Row, Work, guarded
from hideme.experiments.runner import Cell, Runner
from hideme.experiments.tables import Experiment
from hideme.experiments.temperatures import Values, heat_by_target
from hideme.files import PathLike
from hideme.people.names import Name, plain
from hideme.people.network import Network
from hideme.plans.steps import Progress
from hideme.readers import Source, load
from hideme.workflows.custom import by_name
from hideme.workflows.panel import Specs, detectors_for
from hideme_detectors.adapters.foreign import Function, name_of, reporting_failure, seeded_globals
from hideme_detectors.core.arrays import Floats
from hideme_detectors.core.cover import Cover
from hideme_detectors.core.detector import Detector
from hideme_detectors.core.seeds import derive_seed
from hideme_strategies.game.attacks import ATTACKS
from hideme_strategies.game.duel import Duel, Links
from hideme_strategies.game.embedding import MAX_EMBEDDED, embedding_orders
from hideme_strategies.game.ranks import stable_structures

AttackFunction = Callable[[Any, Name, dict[Name, float]], Iterable[Name]]
"""From a networkx graph, the target and all temperatures to the people to link to, in order."""

PAPER_DETECTORS = ("louvain", "leiden", "cpm:k=3", "cpm:k=4", "linkcomm", "umstmo", "nocd")

_last_structures: dict[object, Cover] = {}
"""A worker's cells mostly share a detector, whose 20 runs need not be repeated for each."""


@dataclass(frozen=True)
class _Design:
    network: Network
    attacks: dict[str, str | AttackFunction]
    budget: int
    step: int
    seed: int


def stackelberg(
    graph: Source,
    out: PathLike,
    labels: Values | None = None,
    features: Any = None,
    detectors: Specs | None = None,
    attacks: Iterable[str | AttackFunction] | None = None,
    budget: int = 50,
    targets: int = 10,
    step: int = 1,
    seed: int = 0,
    *,
    temperatures: Values | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Experiment:
    """Rank each target after every `step` links of each attack, under each detector, into `out`.

    Running it again with the same settings resumes it.
    """
    network = load(graph, features=features)
    design = _Design(
        network,
        by_name("attack", attacks, ATTACKS, ATTACKS),
        whole_number("budget", budget, 1),
        whole_number("step", step, 1),
        whole_number("seed", seed),
    )
    runner, targets = Runner(workers, scheduler, progress), whole_number("targets", targets, 1)
    panel = detectors_for(network, detectors or PAPER_DETECTORS)
    heat = heat_by_target(network, labels, temperatures, targets, design.seed)
    settings = {
        "experiment": "stackelberg",
        "graph": network_fingerprint(network),
        "temperatures": fingerprint(repr(list(heat)).encode(), *map(bytes, heat.values())),
        "detectors": list(panel),
        "attacks": list(design.attacks),
        "seed": design.seed,
        "budget": design.budget,
        "step": design.step,
        "targets": targets,
    }
    folder = claim(out, settings)
    embedded = cache(partial(embedding_orders, network.graph, list(heat)))
    is_embedded = (
        design.attacks.keys() & {"embedding", "epa"} and len(network.people) <= MAX_EMBEDDED
    )

    def work(name: str, target: int) -> Work:
        order = embedded()[target] if is_embedded else None
        # A caller's function can change under one name, so its runs are never shared.
        key = object() if isinstance(panel[name], Function) else (settings["graph"], name, seed)
        return partial(_duel, design, panel[name], target, heat[target], order, key)

    cells = [
        Cell({"detector": name, "target": plain(network.people[node])}, partial(work, name, node))
        for name in panel
        for node in heat
    ]
    return game_report.write(folder, runner.run(folder, cells), len(network.people))


def _duel(
    design: _Design,
    detector: Detector,
    target: int,
    heat: Floats,
    embedding: list[int] | None,
    key: object,
) -> list[Row]:
    """One target against one detector, with every attack."""
    graph = design.network.graph

    def structures() -> Cover:
        if (found := _last_structures.get(key)) is None:
            found = stable_structures(graph, detector, design.seed)
            _last_structures.clear()
            _last_structures[key] = found
        return found

    def order() -> list[int]:
        return embedding or embedding_orders(graph, [target])[target]

    def ranks(attack: str | AttackFunction) -> list[Row]:
        links = (
            _own_attack(design.network, duel, attack) if callable(attack) else ATTACKS[attack](duel)
        )
        # EPA's links have no order, so there are no steps between none and all.
        tried = dict.fromkeys([(), links]) if attack == "epa" else duel.prefixes(links)
        ranked = {len(added): duel.temperature_and_rank(added) for added in tried}
        return [{"added": n, "temperature": t, "rank": rank} for n, (t, rank) in ranked.items()]

    duel = Duel(
        graph, detector, target, heat, design.budget, design.step, design.seed, structures, order
    )
    return [
        {"attack": name, **row}
        for name, attack in design.attacks.items()
        for row in guarded(partial(ranks, attack))
    ]


def _own_attack(network: Network, duel: Duel, attack: AttackFunction) -> Links:
    heat = dict(zip(network.people, duel.temperatures.tolist(), strict=True))
    with seeded_globals(derive_seed(duel.seed, duel.target)), reporting_failure(name_of(attack)):
        people = attack(network.to_networkx(), network.people[duel.target], heat)
        return duel.linking(map(network.node, people))
