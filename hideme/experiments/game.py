"""Miller, Chan and Eliassi-Rad's game: an analyst picks a detector, and a target replies."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np

from hideme.custom import name_of
from hideme.experiments import game_report
from hideme.experiments.runner import (
    Cell,
    Row,
    Runner,
    Work,
    fingerprint,
    guarded,
    network_fingerprint,
)
from hideme.experiments.tables import Experiment
from hideme.files import PathLike
from hideme.names import Name, plain
from hideme.network import Network
from hideme.panel import Specs, named
from hideme.readers import Source, load
from hideme.readers.namelists import read_values
from hideme.request import one_of, whole_number
from hideme.results import Progress
from hideme_detectors.arrays import Floats
from hideme_detectors.cover import Cover
from hideme_detectors.detector import Detector
from hideme_detectors.errors import HidemeError
from hideme_detectors.foreign import reporting_failure, seeded_globals
from hideme_detectors.seeds import derive_seed
from hideme_strategies import analyst
from hideme_strategies.attacks import ATTACKS, MAX_EMBEDDED, Duel, Links, embedding_orders

AttackFunction = Callable[[Any, Name, dict[Name, float]], Iterable[Name]]
"""From a networkx graph, the target and all temperatures to the people to link to, in order."""

PAPER_DETECTORS = ("louvain", "leiden", "cpm:k=3", "cpm:k=4", "linkcomm", "umstmo", "nocd")
_TEMPERATURES = {
    "hot": 1,
    "unknown": 0,
    "cold": -1,
    "1": 1,
    "+1": 1,
    "0": 0,
    "-1": -1,
    "1.0": 1,
    "0.0": 0,
    "-1.0": -1,
}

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
    labels: PathLike | Mapping[Name, object] | None = None,
    features: Any = None,
    detectors: Specs | None = None,
    attacks: Iterable[str | AttackFunction] | None = None,
    budget: int = 50,
    targets: int = 10,
    step: int = 1,
    seed: int = 0,
    *,
    temperatures: PathLike | Mapping[Name, object] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Experiment:
    """Rank each target after every `step` links of each attack, under each detector, into `out`.

    Running it again with the same settings resumes it.
    """
    network = load(graph, features=features)
    chosen = (
        [attacks] if isinstance(attacks, str) or callable(attacks) else list(attacks or ATTACKS)
    )
    for attack in (each for each in chosen if not callable(each)):
        one_of("attack", attack, ATTACKS)
    numbers = {
        name: whole_number(name, value, 1)
        for name, value in (("budget", budget), ("step", step), ("targets", targets))
    }
    design = _Design(
        network,
        {name_of(each): each for each in chosen},
        numbers["budget"],
        numbers["step"],
        whole_number("seed", seed),
    )
    if len(design.attacks) < len(set(chosen)):
        raise HidemeError("Each attack needs a name of its own.")
    panel = named(network, detectors or PAPER_DETECTORS)
    heat = _heat_by_target(network, labels, temperatures, numbers["targets"], design.seed)
    settings = {
        "experiment": "stackelberg",
        "graph": network_fingerprint(network),
        "temperatures": fingerprint(
            repr(list(heat)).encode(), *(each.tobytes() for each in heat.values())
        ),
        **{
            "detectors": list(panel),
            "attacks": list(design.attacks),
            "seed": design.seed,
            **numbers,
        },
    }
    runner = Runner.claim(out, settings, workers, scheduler, progress)
    embedded = cache(partial(embedding_orders, network.graph, list(heat)))
    needs_embedding = {"embedding", "epa"} & set(chosen) and len(network.people) <= MAX_EMBEDDED

    def work(name: str, target: int) -> Work:
        order = embedded()[target] if needs_embedding else None
        key = (
            (settings["graph"], name, design.seed) if panel[name].runs_in != "caller" else object()
        )
        return partial(_duel, design, panel[name], target, heat[target], order, key)

    cells = [
        Cell(
            {"detector": name, "target": plain(network.people[target])}, partial(work, name, target)
        )
        for name in panel
        for target in heat
    ]
    return game_report.write(runner.folder, runner.run(cells), len(network.people))


def _heat_by_target(
    network: Network, labels: Any, temperatures: Any, count: int, seed: int
) -> dict[int, Floats]:
    """The targets, each with everyone's temperature in its game."""
    by_node = None
    if labels is not None:
        known = _by_node(network, labels)
        if missing := [name for node, name in enumerate(network.people) if node not in known]:
            raise HidemeError(
                f"{missing[0]!r} and {len(missing) - 1} more have no label. Everyone needs one."
            )
        by_node = [known[node] for node in range(len(network.people))]
    chosen = analyst.choose_targets(network.graph, by_node, count, seed)
    if not chosen:
        raise HidemeError(
            "No stable structure has a single label, so there is no target. Try without labels."
        )
    if temperatures is None:
        return {
            target: analyst.draw_temperatures(kin, derive_seed("heat", seed, target))
            for target, kin in chosen
        }
    given = np.zeros(len(network.people))
    for node, value in _by_node(network, temperatures).items():
        one_of(f"The temperature of {network.people[node]!r}", str(value).lower(), _TEMPERATURES)
        given[node] = _TEMPERATURES[str(value).lower()]
    return {target: given for target, _ in chosen}


def _by_node(network: Network, values: Any) -> dict[int, object]:
    values = values if isinstance(values, Mapping) else read_values(values, network)
    return {network.node(name): value for name, value in values.items() if network.knows(name)}


def _duel(
    design: _Design,
    detector: Detector,
    target: int,
    heat: Floats,
    embedding: list[int] | None,
    key: object,
) -> list[Row]:
    graph = design.network.graph

    def structures() -> Cover:
        if (found := _last_structures.get(key)) is None:
            found = analyst.stable_structures(graph, detector, design.seed)
            _last_structures.clear()
            _last_structures[key] = found
        return found

    order = (
        (lambda: embedding) if embedding else (lambda: embedding_orders(graph, [target])[target])
    )
    duel = Duel(
        graph, detector, target, heat, design.budget, design.step, design.seed, structures, order
    )

    def ranks(attack: str | AttackFunction) -> list[Row]:
        links = (
            ATTACKS[attack](duel)
            if isinstance(attack, str)
            else _own_attack(design.network, duel, attack)
        )
        tried = (
            dict.fromkeys([(), links]) if attack == "epa" else duel.prefixes(links)
        )  # EPA's have no order.
        return [
            {"added": len(p), **dict(zip(("temperature", "rank"), duel.standing(p), strict=True))}
            for p in tried
        ]

    return [
        {"attack": name, **row}
        for name, attack in design.attacks.items()
        for row in guarded(partial(ranks, attack))
    ]


def _own_attack(network: Network, duel: Duel, attack: AttackFunction) -> Links:
    heat = dict(zip(network.people, duel.temperatures.tolist(), strict=True))
    with seeded_globals(derive_seed(duel.seed, duel.target)), reporting_failure(name_of(attack)):
        return duel.linking(
            map(network.node, attack(network.to_networkx(), network.people[duel.target], heat))
        )
