"""The files that `compare` writes."""

from pathlib import Path
from typing import TYPE_CHECKING

from hideme.experiments.rows import Row, grouped
from hideme.experiments.tables import Experiment, mean_and_error, write_csv
from hideme.people.names import printable
from hideme.report.figures import figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CONTROL = "none"
"""The strategy of the rows without edits."""
_KEYS = ("graph", "detector", "strategy", "budget")
_COLUMNS = (
    *_KEYS, "target", "edits", "hidden_rate", "A_before", "A_after", "seconds",
    "success", "onmi", "group_size", "runs", "seed", "error",
)  # fmt: skip
_MEASURES = {
    "A": "A_after",
    "success": "success",
    "edits": "edits",
    "seconds": "seconds",
    "onmi": "onmi",
}


def write(folder: Path, rows: list[Row]) -> Experiment:
    summary = [
        {**dict(zip(_KEYS, key, strict=True)), **_intervals(group)}
        for key, group in grouped(rows, *_KEYS).items()
    ]
    write_csv(folder / "results.csv", rows, _COLUMNS)
    write_csv(folder / "summary.csv", summary, list(summary[0]) if summary else _KEYS)
    if summary:
        _plot(folder / "A_by_budget.svg", summary)
    overall = [
        {"strategy": s, "budget": b, **_intervals(group)}
        for (s, b), group in grouped(rows, "strategy", "budget").items()
    ]
    return Experiment(folder, rows, summary, {"overall": overall})


def _intervals(rows: list[Row]) -> Row:
    """Means over the targets, with 95 % intervals: Wilson's for success, Student's for the rest."""
    from scipy import stats

    found: Row = {"targets": len(rows)}
    for name, column in _MEASURES.items():
        values = [row[column] for row in rows]
        mean, error = mean_and_error(values)
        low = high = None
        if name == "success":
            interval = stats.binomtest(sum(values), len(values)).proportion_ci(method="wilson")
            low, high = map(float, interval)
        elif error is not None:
            margin = float(stats.t.ppf(0.975, len(values) - 1)) * error
            low, high = mean - margin, mean + margin
        found |= {name: mean, f"{name}_low": low, f"{name}_high": high}
    return found


def _plot(path: Path, summary: list[Row]) -> None:
    graphs, detectors = list(grouped(summary, "graph")), list(grouped(summary, "detector"))
    strategies = [name for name in grouped(summary, "strategy") if name != CONTROL]
    with figure(path, (1.2 + 2.6 * len(detectors), 0.8 + 2.1 * len(graphs))) as canvas:
        grid = canvas.subplots(len(graphs), len(detectors), sharex=True, sharey=True, squeeze=False)
        for (graph, detector), rows in grouped(summary, "graph", "detector").items():
            axes = grid[graphs.index(graph), detectors.index(detector)]
            axes.set(
                title=printable(f"{graph}, {detector}"),
                ylim=(0, 1),
                xticks=list(grouped(rows, "budget")),
            )
            for number, strategy in enumerate(strategies):
                points = [row for row in rows if row["strategy"] in (CONTROL, strategy)]
                _curve(axes, points, strategy, number)
        canvas.supxlabel("budget (bands: 95 % intervals)")
        canvas.supylabel("A(n,C_i)")
        canvas.legend(*axes.get_legend_handles_labels(), loc="outside right upper")


def _curve(axes: "Axes", rows: list[Row], strategy: str, number: int) -> None:
    budgets = [row["budget"] for row in rows]
    axes.plot(
        budgets,
        [row["A"] for row in rows],
        color=f"C{number}",
        marker="os^vD*P"[number % 7],
        ms=4,
        label=printable(strategy),
    )
    low, high = (
        [row["A"] if row[edge] is None else row[edge] for row in rows]
        for edge in ("A_low", "A_high")
    )
    axes.fill_between(budgets, low, high, color=f"C{number}", alpha=0.08, linewidth=0)
