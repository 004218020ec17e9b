"""How the game ends: each target's best reply, and the analyst's choice."""

from itertools import combinations, pairwise
from statistics import fmean
from typing import Any

from hideme.experiments.rows import Row, failures, grouped
from hideme.experiments.tables import mean_and_error

Outcomes = dict[str, dict[str, Any]]
"""By detector."""

INTRODUCTIONS = "stable-neighbours"
"""The one attack that needs other people to link to each other."""


def best_ranks(rows: list[Row]) -> list[Row]:
    """For each detector and attack, the mean of the targets' best ranks."""
    table = []
    for (detector, attack), group in grouped(rows, "detector", "attack").items():
        ranks = [max(row["rank"] for row in own) for own in grouped(group, "target").values()]
        mean, error = mean_and_error(ranks)
        labels = {"detector": detector, "attack": attack, "targets": len(ranks)}
        table.append({**labels, "rank": mean, "standard_error": error})
    return table


def conclusions(rows: list[Row], table: list[Row]) -> dict[str, Any]:
    # A detector with a failed cell would look better than it is, so it is not among the choices.
    incomplete = {row["detector"] for row in failures(rows)}
    outcomes = {
        detector: _outcome(group, [row for row in table if row["detector"] == detector])
        for detector, group in grouped(rows, "detector").items()
        if detector not in incomplete
    }
    return {
        "detectors": outcomes,
        "analysts_choice": min(outcomes, key=lambda name: outcomes[name]["attacked"], default=None),
        "choice_by_probability_of_attack": _choices(outcomes),
    }


def _outcome(rows: list[Row], table: list[Row]) -> dict[str, Any]:
    """Mean ranks with no attack, and when each target makes its own best reply."""
    by_target = grouped(rows, "target")
    replies = [
        max(group, key=lambda row: (row["rank"], -row["added"])) for group in by_target.values()
    ]
    own_links = [
        max(r["rank"] for r in group if r["attack"] != INTRODUCTIONS or not r["added"])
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


def expected_rank(outcome: dict[str, Any], probability: float) -> float:
    return probability * outcome["attacked"] + (1 - probability) * outcome["unattacked"]


def _choices(outcomes: Outcomes) -> list[Row]:
    """The best detector from each probability of attack at which it changes."""
    crossings = {0.0, 1.0}
    for first, second in combinations(outcomes.values(), 2):
        at_0, at_1 = (expected_rank(first, p) - expected_rank(second, p) for p in (0, 1))
        crossings |= {at_0 / (at_0 - at_1)} if at_0 * at_1 < 0 else set()
    choices: list[Row] = []
    for start, end in pairwise(sorted(crossings) if outcomes else ()):
        best = min(outcomes, key=lambda name: expected_rank(outcomes[name], (start + end) / 2))
        if not choices or choices[-1]["detector"] != best:
            choices.append({"from": start, "detector": best})
    return choices
