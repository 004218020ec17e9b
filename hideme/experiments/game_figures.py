"""The figures of Miller, Chan and Eliassi-Rad's paper, drawn from our own rows."""

from pathlib import Path
from statistics import fmean

from hideme.experiments.game_outcome import INTRODUCTIONS, Outcomes, expected_rank
from hideme.experiments.rows import Row, grouped
from hideme.people.names import printable
from hideme.report.figures import figure


def plot_attacks(path: Path, rows: list[Row]) -> None:
    stepwise = [row for row in rows if row.get("attack") != "epa"]
    attacks = grouped(stepwise, "attack") or grouped(rows, "attack")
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


def plot_replies(path: Path, outcomes: Outcomes, n_people: int) -> None:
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
        axes.bar(names, shares("attacked_without_introductions"), label=f"without {INTRODUCTIONS}")
        axes.set(
            ylabel="rank ÷ people (lower suits the analyst)",
            title="Each target makes its best reply",
        )
        axes.legend()


def plot_probability(path: Path, outcomes: Outcomes) -> None:
    probabilities = [10 ** (power / 10) for power in range(-30, 1)]
    with figure(path, (7, 4)) as canvas:
        axes = canvas.subplots()
        for name, outcome in outcomes.items():
            axes.semilogx(
                probabilities,
                [expected_rank(outcome, p) for p in probabilities],
                label=printable(name),
            )
        axes.set_xticks([0.001, 0.01, 0.1, 1], ["0.001", "0.01", "0.1", "1"])
        axes.set(xlabel="probability of attack", ylabel="expected rank")
        axes.legend()
