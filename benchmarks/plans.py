"""A whole default plan without second opinions, beside cdlib's time for the verdict alone.

    python -m benchmarks.plans [GRAPH]... [--people N]

cdlib's verdict is 50 runs of DEMON, SLPA and Louvain and one of the rest. It is worked out from
timed single runs. A run that passes the time limit counts as the limit, so the ratio is a bound.
"""

import argparse
import time
from statistics import median

import hideme
from benchmarks import cases
from benchmarks.timing import duration, header, measure, peak_megabytes, row
from hideme.api import demo_problem
from tests import oracle

GRAPHS = ["polbooks", "words", "football", "ego-414", "netscience", "vote", "email-eu-core"]
GRAPHS += ["power", "facebook", "email-enron"]
LIMIT = 10


def cdlib_verdict(network: hideme.Network) -> tuple[float, bool]:
    graph, total, timed_out = network.graph.to_networkx(), 0.0, False
    for name, peer in {**oracle.CDLIB, "umstmo": oracle.algorithms().umstmo}.items():
        run, _ = measure(lambda _, peer=peer: peer(graph), LIMIT)
        total += min(run, LIMIT) * (50 if name in oracle.RANDOM else 1)
        timed_out |= run > LIMIT
    return total, timed_out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="*", default=GRAPHS)
    parser.add_argument("--people", type=int, default=5, help="plans on each small graph")
    arguments = parser.parse_args()
    hideme.plan(*demo_problem(), also=())
    header(
        "Graph", "Plans", "Hidden", "Edits", "Median", "Slowest", "MB",
        "cdlib's verdict", "Slowest ÷ cdlib",
    )  # fmt: skip
    for name in arguments.graphs:
        if name.startswith("ego-"):
            chosen = list(cases.ego_circles(int(name[4:])))[: arguments.people]
        else:
            chosen = list(cases.detected(name, arguments.people, seed=1))
        network = hideme.load(chosen[0].graph)
        chosen = chosen[:2] if network.graph.n_links > 50_000 else chosen
        times, plans = [], []
        for _, me, group in chosen:
            start = time.perf_counter()
            plans.append(hideme.plan(network, me, group, also=()))
            times.append(time.perf_counter() - start)
        memory = peak_megabytes()
        peer, timed_out = cdlib_verdict(network)
        lengths = [len(plan.steps) for plan in plans]
        found = name, len(plans), sum(p.hidden for p in plans), f"{min(lengths)}–{max(lengths)}"
        ours = duration(median(times)), duration(max(times)), f"{memory:.0f}"
        ratio = "< " * timed_out + f"{max(times) / peer:.2f}"
        row([*found, *ours, "> " * timed_out + duration(peer), ratio])


if __name__ == "__main__":
    main()
