"""Run an experiment's cells on this machine or a Dask cluster, saving each as it ends."""

import json
import platform
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from hideme.files import PathLike, explaining, private_file
from hideme.network import Network
from hideme.request import whole_number
from hideme.results import Progress
from hideme_detectors.errors import HidemeError
from hideme_detectors.parallel import one_core

Row = dict[str, Any]
Work = Callable[[], list[Row]]

_PACKAGES = ("hideme", "numpy", "numba", "scipy", "igraph", "cdlib", "deap", "networkx")
_CONNECT_SECONDS = 15


@dataclass(frozen=True)
class Cell:
    labels: Row
    """The columns that all its rows share. They identify it."""
    work: Callable[[], Work]
    """Makes the picklable work. It is not called for a cell that is already saved."""


@dataclass(frozen=True)
class Runner:
    folder: Path
    workers: int | None = None
    scheduler: str | None = None
    progress: Progress | None = None

    @classmethod
    def claim(
        cls,
        out: PathLike,
        settings: Mapping[str, Any],
        workers: int | None,
        scheduler: str | None,
        progress: Progress | None,
    ) -> "Runner":
        """Take a folder that is new, empty, or holds an earlier run with the same settings."""
        workers = None if workers is None else whole_number("workers", workers, 1)
        folder = Path(out)
        versions = {
            "python": platform.python_version(),
            **{name: version(name) for name in _PACKAGES},
        }
        settings = json.loads(json.dumps({**settings, "hideme": versions["hideme"]}))
        with explaining("write", folder):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            if (folder / "run.json").exists():
                earlier = _saved(folder / "run.json")
                earlier = earlier.get("settings") if isinstance(earlier, dict) else None
                if earlier != settings:
                    changed = [
                        key
                        for key in settings
                        if not isinstance(earlier, dict) or earlier.get(key) != settings[key]
                    ]
                    raise HidemeError(
                        f"{folder} holds a run with other settings ({', '.join(changed)}). Choose"
                        " another --out."
                    )
            elif any(not path.name.startswith(".") for path in folder.iterdir()):
                raise HidemeError(f"{folder} holds other files. Give --out a new or empty folder.")
            else:
                write_json(folder / "run.json", {"settings": settings, "versions": versions})
            (folder / "cells").mkdir(0o700, exist_ok=True)
        return cls(folder, workers, scheduler, progress)

    def run(self, cells: list[Cell]) -> list[Row]:
        """All rows, in the cells' order. Cells that failed earlier are tried again."""
        paths = [
            self.folder / "cells" / f"{fingerprint(json.dumps(cell.labels).encode())}.json"
            for cell in cells
        ]
        saved = {i: _saved(path) for i, path in enumerate(paths) if path.exists()}
        rows = {
            i: each for i, each in saved.items() if isinstance(each, list) and not failures(each)
        }
        self._report(len(rows), len(cells))
        jobs = [(i, cell.work()) for i, cell in enumerate(cells) if i not in rows]
        with closing(self._on_cluster(jobs) if self.scheduler else self._here(jobs)) as finished:  # type: ignore[type-var]
            for i, result in finished:
                rows[i] = [{**cells[i].labels, **row} for row in result]
                write_json(paths[i], rows[i])
                self._report(len(rows), len(cells))
        return [row for i in range(len(cells)) for row in rows[i]]

    def _report(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(f"{done} of {total} cells", done / max(total, 1), None)

    def _here(self, jobs: list[tuple[int, Work]]) -> Iterator[tuple[int, list[Row]]]:
        import warnings
        from concurrent.futures.process import BrokenProcessPool

        from joblib import Parallel, delayed

        # max_nbytes=None keeps joblib from writing graphs to temporary files.
        pool = Parallel(
            self.workers or -1, return_as="generator_unordered", batch_size=1, max_nbytes=None
        )
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings(
                    "ignore", module="joblib"
                )  # It warns when it is stopped early.
                yield from pool(delayed(_numbered)(*job) for job in jobs) if jobs else ()
        except BrokenProcessPool:
            raise HidemeError(
                "A worker was killed, perhaps for lack of memory. Run this again, with fewer"
                " --workers."
            ) from None

    def _on_cluster(self, jobs: list[tuple[int, Work]]) -> Iterator[tuple[int, list[Row]]]:
        try:
            from distributed import Client, as_completed
        except ImportError:
            raise HidemeError(
                '--scheduler needs Dask. In the clone, run: pip install ".[cluster]"'
            ) from None
        try:
            client = Client(self.scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise HidemeError(f"No Dask scheduler answers at {self.scheduler}.") from None
        with client:
            numbers = {client.submit(_numbered, *job, pure=False): job[0] for job in jobs}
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


def guarded(work: Work) -> list[Row]:
    """The work's rows, or one that records its failure."""
    try:
        return work()
    except Exception as error:
        return [error_row(error)]


def error_row(error: BaseException) -> Row:
    return {
        "error": (
            str(error) if isinstance(error, HidemeError) else f"{type(error).__name__}: {error}"
        )
    }


def failures(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.get("error")]


def fingerprint(*parts: bytes) -> str:
    return sha256(b"\0".join(parts)).hexdigest()[:20]


def network_fingerprint(network: Network) -> str:
    features = network.features
    arrays = [network.graph.links] + (
        [] if features is None else [features.indptr, features.indices, features.data]
    )
    return fingerprint(repr(list(network.people)).encode(), *(array.tobytes() for array in arrays))


def write_json(path: Path, document: object) -> None:
    with private_file(path) as file:
        file.write(json.dumps(document, indent=1).encode())


def _saved(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError:
        return None
