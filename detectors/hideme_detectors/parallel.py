"""Independent runs on all cores. The results never depend on how many there are."""

import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from itertools import chain
from math import ceil
from threading import Thread
from typing import TypeVar

from hideme_detectors.detector import Detector
from hideme_detectors.graph import Graph
from hideme_detectors.partitions import import_igraph_alone

Result = TypeVar("Result")

_TASK_COST = 100_000
"""Tasks of about a tenth of a second keep progress and Ctrl-C prompt."""
_LEAST_FOR_THREADS = 100
_LEAST_FOR_PROCESSES = 3_000
"""Runs that cost less lose more to handing over than they gain."""
_STARTING_PROCESSES = 1_000_000
_LINKS_IN_FLIGHT = 8_000_000
"""Each worker holds a copy of the graph, so large graphs get fewer workers."""
_ALONE = ContextVar("alone", default=False)


class _State:
    work_for_processes = 0.0
    """Workers start only once there has been enough work to pay for it."""


@contextmanager
def one_core() -> Iterator[None]:
    """Keep runs on the calling thread, as suits one worker among many."""
    token = _ALONE.set(True)
    try:
        yield
    finally:
        _ALONE.reset(token)


def each_run(
    run: Callable[[int], Result],
    seeds: Sequence[int],
    detector: Detector,
    graph: Graph,
    cost: float | None = None,
) -> Iterator[Result]:
    """Yield `run(seed)` for each seed in order, where a run costs `cost` or a whole run's."""
    cost = detector.cost(graph) if cost is None else cost
    least = _LEAST_FOR_THREADS if detector.runs_in == "threads" else _LEAST_FOR_PROCESSES
    work = cost * len(seeds)
    if detector.runs_in == "caller" or len(seeds) < 2 or cost < least or work < 10 * least:
        return map(run, seeds)
    copies = max(2, _LINKS_IN_FLIGHT // max(graph.n_links, 1))
    workers = 1 if _ALONE.get() else min(_cores(), copies)
    if detector.runs_in == "processes":
        _State.work_for_processes += work
        workers = workers if _State.work_for_processes > _STARTING_PROCESSES else 1
    if workers < 2:
        return map(run, seeds)
    size = max(1, min(ceil(len(seeds) / workers), int(_TASK_COST / cost)))
    tasks = [seeds[start : start + size] for start in range(0, len(seeds), size)]
    pool = _threads(workers) if detector.runs_in == "threads" else _processes(workers)
    return chain.from_iterable(pool.map(partial(_run_all, run), tasks))


def _run_all(run: Callable[[int], Result], seeds: Sequence[int]) -> list[Result]:
    return [run(seed) for seed in seeds]


def start_worker(parent: int) -> None:
    """Prepare a process that does nothing but hideme's work for its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report.
    Thread(target=_end_with_parent, args=[parent], daemon=True).start()
    import_igraph_alone()


def _end_with_parent(parent: int) -> None:
    """A parent that was killed outright cannot stop its workers, which still hold the graph."""
    import psutil  # On Windows, `os.getppid` goes on naming a parent that has died.

    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(1)
    os._exit(1)


@cache
def _cores() -> int:
    from joblib import cpu_count

    return cpu_count()


@cache
def _threads(workers: int) -> Executor:
    return ThreadPoolExecutor(workers, "hideme")


@cache
def _processes(workers: int) -> Executor:
    # Unlike multiprocessing, loky does not run the caller's script again in each worker.
    from joblib.externals.loky import ProcessPoolExecutor

    return ProcessPoolExecutor(
        workers,
        timeout=60,
        initializer=start_worker,
        initargs=(os.getpid(),),
        env={"OMP_NUM_THREADS": "1"},  # Infomap's own threads would fight the other workers.
    )
