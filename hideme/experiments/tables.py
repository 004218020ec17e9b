"""What an experiment returns, and the statistics and CSV files that both kinds share."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from hideme.experiments.rows import Row, failures
from hideme.files import private_file
from hideme.people.names import printable
from hideme.writers.graphs import as_cell


@dataclass(frozen=True)
class Experiment:
    folder: Path
    rows: list[Row]
    """The rows of `results.csv` or `ranks.csv`. Those that failed have an `error`."""
    summary: list[Row]
    """The rows of `summary.csv` or `table1.csv`."""
    conclusions: dict[str, Any]

    @property
    def failures(self) -> list[Row]:
        return failures(self.rows)

    def to_dict(self) -> dict[str, Any]:
        files = sorted(path.name for path in self.folder.iterdir() if path.is_file())
        return {
            "out": str(self.folder),
            "files": files,
            "failures": self.failures,
            "summary": self.summary,
            **self.conclusions,
        }


def mean_and_error(values: Sequence[float]) -> tuple[float, float | None]:
    """The mean and its standard error, which one value does not have."""
    return fmean(values), stdev(values) / len(values) ** 0.5 if len(values) > 1 else None


def write_csv(path: Path, rows: Iterable[Row], columns: Sequence[str]) -> None:
    def cell(value: object) -> object:
        if isinstance(value, str):
            return as_cell(printable(value))
        return round(value, 6) if isinstance(value, float) else value

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([columns, *([cell(row.get(column)) for column in columns] for row in rows)])
    with private_file(path) as file:
        file.write(text.getvalue().encode())
