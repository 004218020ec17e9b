"""What the studies share."""

from collections.abc import Callable, Iterable

from joblib import Parallel, delayed

import hideme
from benchmarks import cases
from hideme_detectors.runtime.parallel import one_core

SMALL = ["karate", "dolphins", "football", "polbooks"]
UNTUNED = ["words", "netscience", "asg"]
FIVE = ["cpm:k=3", "linkcomm", "umstmo", "demon", "slpa"]


def spread(work: Callable, jobs: Iterable[tuple]) -> list:
    def alone(*job):
        with one_core():
            return work(*job)

    return Parallel(n_jobs=-1)(delayed(alone)(*job) for job in jobs)


def plan(case: cases.Case, **settings) -> hideme.Plan:
    return hideme.plan(*case, **{"also": (), "details": False, "add_cost": 1, **settings})


def share(flags: Iterable[bool]) -> str:
    flags = list(flags)
    return f"{sum(flags)} of {len(flags)} ({sum(flags) / max(len(flags), 1):.0%})"
