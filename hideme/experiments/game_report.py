"""The game's outcome: best replies, the analyst's choice, and `stackelberg`'s files."""

from itertools import combinations, pairwise
from pathlib import Path
from statistics import fmean
from typing import Any

from hideme.experiments.runner import Row, failures, write_json
from hideme.experiments.tables import Experiment, grouped, mean_and_error, write_csv
from hideme.names import printable
from hideme.report.figures import figure

_COLUMNS = ("detector", "attack", "target", "added", "temperature", "rank", "error")
_INTRODUCTIONS = "stable-neighbours"


def write(folder: Path, rows: list[Row], n_people: int) -> Experiment:
    # A detector with a failed cell would look better than it is, so it is not among the choices.
    incomplete = {row["detector"] for row in failures(rows)}
    best = [
        max(group, key=lambda row: row["rank"])
        for group in grouped(rows, "detector", "attack", "target").values()
    ]
    table = []
    for (detector, attack), group in grouped(best, "detector", "attack").items():
        mean, error = mean_and_error([row["rank"] for row in group])
        table.append(
            {
                "detector": detector,
                "attack": attack,
                "targets": len(group),
                "rank": mean,
                "standard_error": error,
            }
        )
    outcomes = {
        detector: _outcome(group, [row for row in table if row["detector"] == detector])
        for detector, group in grouped(rows, "detector").items()
        if detector not in incomplete
    }
    conclusions = {
        "detectors": outcomes,
        "analysts_choice": min(outcomes, key=lambda name: outcomes[name]["attacked"], default=None),
        "choice_by_probability_of_attack": _choices(outcomes),
    }
    write_csv(folder / "ranks.csv", rows, _COLUMNS)
    write_csv(
        folder / "table1.csv", table, ("detector", "attack", "targets", "rank", "standard_error")
    )
    write_json(folder / "game.json", conclusions)
    if outcomes:
        _plot_attacks(folder / "figure1_attacks.svg", rows)
        _plot_replies(folder / "figure2_best_replies.svg", outcomes, n_people)
        _plot_probability(folder / "figure3_probability_of_attack.svg", outcomes)
    return Experiment(folder, rows, table, conclusions)


def _outcome(rows: list[Row], table: list[Row]) -> dict[str, Any]:
    """Mean ranks with no attack, and when each target makes its own best reply."""
    by_target = grouped(rows, "target")
    replies = [
        max(group, key=lambda row: (row["rank"], -row["added"])) for group in by_target.values()
    ]
    own_links = [
        max(r["rank"] for r in group if r["attack"] != _INTRODUCTIONS or not r["added"])
        for group in by_target.values()
    ]
    attacked, error = mean_and_error([row["rank"] for row in replies])
    return {
        "unattacked": fmean(group[0]["rank"] for group in by_target.values()),
        "attacked": attacked,
        "standard_error": error,
        "attacked_without_introductions": fmean(own_links),
        "best_attack_on_average": max(table, key=lambda row: row["rank"])["attack"],
        "best_replies": [
            {key: row[key] for key in ("target", "attack", "added", "rank")} for row in replies
        ],
    }


def _expected(outcome: dict[str, Any], probability: float) -> float:
    return probability * outcome["attacked"] + (1 - probability) * outcome["unattacked"]


def _choices(outcomes: dict[str, dict[str, Any]]) -> list[Row]:
    """The best detector from each probability of attack at which it changes."""
    crossings = {0.0, 1.0}
    for first, second in combinations(outcomes.values(), 2):
        at_0, at_1 = (_expected(first, p) - _expected(second, p) for p in (0, 1))
        crossings |= {at_0 / (at_0 - at_1)} if at_0 * at_1 < 0 else set()
    choices: list[Row] = []
    for start, end in pairwise(sorted(crossings) if outcomes else ()):
        best = min(outcomes, key=lambda name: _expected(outcomes[name], (start + end) / 2))
        if not choices or choices[-1]["detector"] != best:
            choices.append({"from": start, "detector": best})
    return choices


def _plot_attacks(path: Path, rows: list[Row]) -> None:
    attacks = {
        name: group for name, group in grouped(rows, "attack").items() if name != "epa"
    } or grouped(rows, "attack")
    detectors = list(grouped(rows, "detector"))
    with figure(path, (10, 0.6 + 2.2 * len(attacks))) as canvas:
        grid = canvas.subplots(len(attacks), 2, sharex=True, sharey="col", squeeze=False)
        for pair, (attack, group) in zip(grid, attacks.items(), strict=True):
            for axes, measure in zip(pair, ("temperature", "rank"), strict=True):
                axes.set(title=printable(attack), ylabel=f"mean {measure}")
                for detector, own in grouped(group, "detector").items():
                    points = sorted(
                        (added, fmean(r[measure] for r in same))
                        for added, same in grouped(own, "added").items()
                    )
                    axes.plot(
                        *zip(*points, strict=True),
                        color=f"C{detectors.index(detector)}",
                        label=printable(detector),
                    )
        canvas.supxlabel("links added")
        canvas.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside right upper")


def _plot_replies(path: Path, outcomes: dict[str, dict[str, Any]], n_people: int) -> None:
    names = list(map(printable, outcomes))

    def shares(key: str) -> list[float]:
        return [(outcome[key] or 0) / n_people for outcome in outcomes.values()]

    with figure(path, (7, 4)) as canvas:
        axes = canvas.subplots()
        axes.bar(
            names,
            shares("attacked"),
            yerr=shares("standard_error"),
            color="0.75",
            label="every attack",
        )
        axes.bar(names, shares("attacked_without_introductions"), label=f"without {_INTRODUCTIONS}")
        axes.set(
            ylabel="rank ÷ people (lower suits the analyst)",
            title="Each target makes its best reply",
        )
        axes.legend()


def _plot_probability(path: Path, outcomes: dict[str, dict[str, Any]]) -> None:
    probabilities = [10 ** (power / 10) for power in range(-30, 1)]
    with figure(path, (7, 4)) as canvas:
        axes = canvas.subplots()
        for name, outcome in outcomes.items():
            axes.semilogx(
                probabilities, [_expected(outcome, p) for p in probabilities], label=printable(name)
            )
        axes.set_xticks([0.001, 0.01, 0.1, 1], ["0.001", "0.01", "0.1", "1"])
        axes.set(xlabel="probability of attack", ylabel="expected rank")
        axes.legend()
