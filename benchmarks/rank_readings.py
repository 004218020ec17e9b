"""Other readings of Miller et al.'s rank, to see where our Table 1 and theirs part ways.

    python -m benchmarks.rank_readings

It prints the mean best rank under the attack `stable`. The product uses none of these readings.
"""

from functools import cache
from itertools import product
from statistics import fmean

import numpy as np

from benchmarks.timing import header, row
from hideme_detectors.core.seeds import derive_seed
from hideme_detectors.registry import parse_detector
from hideme_strategies.game import ranks as game
from hideme_strategies.game.attacks import stable
from hideme_strategies.game.duel import Duel
from tests import datasets


def ranks(duel: Duel) -> tuple[int, int]:
    """The best rank with everyone counted, and with only the people who are in a community."""
    best = []
    for links in duel.prefixes(stable(duel)):
        graph = duel.graph.toggled(duel.target, [other for _, other in links])
        cover = duel.detector.detect(graph, derive_seed(duel.target, len(links)))
        heat, rank = game.temperature_and_rank(cover, duel.temperatures, duel.target)
        alone = ~graph.mask(cover.members)
        best.append((rank, rank - np.count_nonzero(alone & (duel.temperatures >= heat))))
    return tuple(np.max(best, axis=0))


if __name__ == "__main__":
    header("Graph", "Detector", "Ours", "Loners not counted", "Target always hot", "Both")
    for name, spec in product(["netscience", "asg", "power"], ["cpm:k=3", "linkcomm", "umstmo"]):
        graph, detector, means = datasets.graph(name), parse_detector(spec), []
        structures = cache(lambda g=graph, d=detector: game.stable_structures(g, d, 0))
        for always_hot in (False, True):
            results = []
            for target, kin in game.choose_targets(graph, None, 10, 0):
                heat = game.draw_temperatures(kin, derive_seed("heat", 0, target))
                heat[target] = 1 if always_hot else heat[target]
                results.append(
                    ranks(Duel(graph, detector, target, heat, 50, 1, 0, structures, list))
                )
            means += [f"{fmean(column):.0f}" for column in zip(*results, strict=True)]
        row([name, spec, *means])
