"""NOCD's overlapping NMI on the six ego networks of its paper, and its training time.

python -m benchmarks.nocd
"""

from statistics import mean

from benchmarks.timing import duration, header, row, seconds
from hideme_detectors.algorithms.nocd import Nocd
from tests import datasets, oracle

PUBLISHED = {348: 34.7, 414: 56.3, 686: 20.6, 698: 49.3, 1684: 34.7, 1912: 36.8}

if __name__ == "__main__":
    header("Ego network", "k", "ONMI × 100, mean of 5 seeds", "Published")
    for owner, published in PUBLISHED.items():
        graph, circles = datasets.nocd(owner)
        covers = (Nocd(k=len(circles)).detect(graph, seed) for seed in range(5))
        score = mean(oracle.onmi(cover, circles, graph.n_nodes) for cover in covers)
        row([owner, len(circles), f"{100 * score:.1f}", published])
    football = datasets.graph("football")
    print(
        "\nOne training on football:", duration(seconds(lambda seed: Nocd().detect(football, seed)))
    )
