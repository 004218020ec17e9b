"""The one way in which hideme starts other processes.

Unlike multiprocessing, loky does not run the caller's script again in each of them.
"""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any

_IDLE_SECONDS = 60


def process_pool(workers: int) -> Any:
    """A `concurrent.futures` executor, whose `shutdown` also takes `kill_workers`."""
    from joblib.externals.loky import ProcessPoolExecutor

    return ProcessPoolExecutor(
        workers,
        timeout=_IDLE_SECONDS,
        initializer=_become_worker,
        initargs=(os.getpid(),),
        # A library's own threads would fight the other workers.
        env=dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1"),
    )


def start_process(function: Callable[..., None], *arguments: Any) -> Any:
    """A running `multiprocessing` process, for work that talks to its parent as it goes."""
    from joblib.externals.loky.backend import get_context

    process = get_context("loky").Process(target=_work, args=(os.getpid(), function, *arguments))
    process.start()
    return process


def import_igraph_alone() -> None:
    """igraph would load matplotlib for its own plots, which costs time and writes a font cache.

    It then cannot plot, so this is only for processes that are hideme's own.
    """
    if "matplotlib" not in sys.modules:
        sys.modules["matplotlib"] = None  # type: ignore[assignment]
        try:
            import igraph  # noqa: F401
        finally:
            del sys.modules["matplotlib"]


def _work(parent: int, function: Callable[..., None], *arguments: Any) -> None:
    _become_worker(parent)
    function(*arguments)


def _become_worker(parent: int) -> None:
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
