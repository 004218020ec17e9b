"""A plan as JSON: what `--json` prints, and what a plan file holds."""

from dataclasses import asdict
from typing import Any

from hideme.names import plain
from hideme.report.wording import reason
from hideme.results import Circle, Plan, Rung, Step
from hideme_strategies.verifier import Finding, Measures

FORMAT = "hideme-plan"
VERSION = 1


def document(plan: Plan) -> dict[str, Any]:
    robust = plan.robustness
    return {
        "format": FORMAT,
        "version": VERSION,
        "me": plain(plan.me),
        "group": list(map(plain, plan.group)),
        "strategy": plan.strategy,
        "criterion": plan.criterion,
        "seed": plan.seed,
        "steps": list(map(_explained_step, plan.steps)),
        "outcome": plan.outcome,
        "hidden": plan.hidden,
        "links_left_to_group": plan.visibility.links_to_group,
        "outsiders": plan.visibility.outsiders,
        "outsiders_with_more_links": plan.visibility.outsiders_with_more,
        "own_view_only": plan.own_view_only,
        "detectors": [_finding(finding, plan) for finding in plan.findings],
        "left_out": list(plan.left_out),
        "proved_shortest": plan.proved_shortest,
        "allowed_for": asdict(plan.allowed_for),
        "ladder": list(map(_rung, plan.ladder)),
        "robustness": robust and {**asdict(robust), "hold_rate": robust.held / robust.graphs},
        "side_effects": [
            {"effect": effect, **circle_entry(circle)} for effect, circle in plan.side_effects
        ],
        "rest_of_circle": list(map(plain, plan.rest_of_circle)),
        "nearest_circles": list(map(circle_entry, plan.nearest_circles)),
        "hidden_now": plan.hidden_now,
        "steps_done": list(map(_step, plan.standing.done if plan.standing else ())),
        "steps_impossible": list(map(_step, plan.standing.impossible if plan.standing else ())),
        "steps_unconfirmed": list(map(_step, plan.standing.unconfirmed if plan.standing else ())),
        "renamed": [
            {"person": plain(old), "likely_name": plain(new)}
            for old, new in (plan.standing.renamed if plan.standing else ())
        ],
        "notes": list(map(str, plan.notes)),
        "aliases": plan.aliased,
        "obstacles": [
            {"rules": list(each.rules), "edits": each.edits} for each in plan.obstacles or ()
        ],
    }


def circle_entry(circle: Circle) -> dict[str, Any]:
    number = {} if circle.number is None else {"number": circle.number}
    return {
        **number,
        "members": list(map(plain, circle.members)),
        "detectors": list(circle.detectors),
    }


def _step(step: Step) -> dict[str, Any]:
    return {"action": step.action, "person": plain(step.person)}


def _explained_step(step: Step) -> dict[str, Any]:
    entry = {**_step(step), "reason": reason(step)}
    if step.beats is not None:
        entry["beats"] = list(step.beats)
    if step.action == "add":
        entry |= {"stranger": step.stranger, "holds_if_declined": step.holds_if_declined}
    return entry


def _rung(rung: Rung) -> dict[str, Any]:
    return {
        "edits": rung.edits,
        "steps": list(map(_step, rung.steps)),
        "beats": list(rung.beats),
        "runs": rung.runs,
        "verified": rung.verified,
    }


def _finding(finding: Finding, plan: Plan) -> dict[str, Any]:
    return {
        "detector": finding.detector,
        "panel": finding.detector in plan.panel,
        "runs": finding.runs,
        "required_rate": finding.required_rate,
        "verdict": finding.verdict,
        "before": _measures(finding.before),
        "after": _measures(finding.after),
    }


def _measures(measures: Measures) -> dict[str, Any]:
    return {
        "hidden_rate": measures.hidden_rate,
        "exposure": round(measures.exposure, 6),
        "A": round(measures.score, 6),
        "in_crowd": measures.in_crowd,
    }
