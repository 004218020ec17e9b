"""The files that `stackelberg` writes."""

from pathlib import Path

from hideme.experiments import game_figures, game_outcome
from hideme.experiments.folder import write_json
from hideme.experiments.rows import Row
from hideme.experiments.tables import Experiment, write_csv

_COLUMNS = "detector", "attack", "target", "added", "temperature", "rank", "error"
_TABLE_COLUMNS = "detector", "attack", "targets", "rank", "standard_error"


def write(folder: Path, rows: list[Row], n_people: int) -> Experiment:
    table = game_outcome.best_ranks(rows)
    conclusions = game_outcome.conclusions(rows, table)
    write_csv(folder / "ranks.csv", rows, _COLUMNS)
    write_csv(folder / "table1.csv", table, _TABLE_COLUMNS)
    write_json(folder / "game.json", conclusions)
    if outcomes := conclusions["detectors"]:
        game_figures.plot_attacks(folder / "figure1_attacks.svg", rows)
        game_figures.plot_replies(folder / "figure2_best_replies.svg", outcomes, n_people)
        game_figures.plot_probability(folder / "figure3_probability_of_attack.svg", outcomes)
    return Experiment(folder, rows, table, conclusions)
