"""Run an experiment's cells on this machine or a Dask cluster, saving each as it ends."""

import json
from collections.abc import Callable, Generator
from concurrent import futures
from contextlib import closing
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path

from hideme.arguments import whole_number
from hideme.experiments.folder import fingerprint, read_json, write_json
from hideme.experiments.rows import Row, Work, error_row, failures, guarded
from hideme.plans.steps import Progress
from hideme_detectors.errors import HidemeError
from hideme_detectors.runtime.parallel import cores, one_core
from hideme_detectors.runtime.workers import process_pool

Jobs = dict[int, Work]
Finished = Generator[tuple[int, list[Row]], None, None]

_CONNECT_SECONDS = 15


@dataclass(frozen=True)
class Cell:
    labels: Row
    """The columns that all its rows share. They identify it."""
    work: Callable[[], Work]
    """Makes the picklable work. It is not called for a cell that is already saved."""


@dataclass(frozen=True)
class Runner:
    workers: int | None
    scheduler: str | None
    progress: Progress | None

    def __post_init__(self) -> None:
        if self.workers is not None:
            whole_number("workers", self.workers, 1)

    def run(self, folder: Path, cells: list[Cell]) -> list[Row]:
        """All rows, in the cells' order. Cells that failed earlier are tried again."""
        names = (fingerprint(json.dumps(cell.labels).encode()) for cell in cells)
        paths = [folder / "cells" / f"{name}.json" for name in names]
        saved = enumerate(map(read_json, paths))
        rows = {i: each for i, each in saved if isinstance(each, list) and not failures(each)}
        self._report(len(rows), len(cells))
        jobs = {i: cell.work() for i, cell in enumerate(cells) if i not in rows}
        results = _on_cluster(jobs, self.scheduler) if self.scheduler else _here(jobs, self.workers)
        with closing(results):
            for i, result in results:
                rows[i] = [{**cells[i].labels, **row} for row in result]
                write_json(paths[i], rows[i])
                self._report(len(rows), len(cells))
        return [row for i in range(len(cells)) for row in rows[i]]

    def _report(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(f"{done} of {total} cells", done / max(total, 1), None)


def _here(jobs: Jobs, workers: int | None) -> Finished:
    if (workers := min(workers or cores(), len(jobs))) < 2:
        yield from starmap(_numbered, jobs.items())
        return
    pool = process_pool(workers)
    try:
        for future in futures.as_completed([pool.submit(_numbered, *job) for job in jobs.items()]):
            yield future.result()
    except futures.BrokenExecutor:
        raise HidemeError(
            "A worker was killed, perhaps for lack of memory. Run this again, with fewer --workers."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def _on_cluster(jobs: Jobs, scheduler: str) -> Finished:
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise HidemeError(
            '--scheduler needs Dask. In the clone, run: pip install ".[cluster]"'
        ) from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise HidemeError(f"No Dask scheduler answers at {scheduler}.") from None
    with client:
        numbers = {client.submit(_numbered, i, work, pure=False): i for i, work in jobs.items()}
        for future in as_completed(numbers, loop=client.loop):
            if future.cancelled():
                raise HidemeError(
                    "The scheduler has gone. Finished cells are saved: run this again."
                )
            error = future.exception()
            yield (numbers[future], [error_row(error)]) if error else future.result()


def _numbered(number: int, work: Work) -> tuple[int, list[Row]]:
    with one_core():
        return number, guarded(work)
