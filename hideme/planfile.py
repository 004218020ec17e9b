"""The plan file, which is also what `--json` prints."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, get_args

from hideme.files import PathLike, private_file
from hideme.names import Name, plain
from hideme.readers import reading
from hideme.report.wording import reason
from hideme.results import Circle, Plan, Rung, Step
from hideme_detectors.errors import HidemeError
from hideme_strategies.problem import Criterion
from hideme_strategies.verifier import Finding, Measures

FORMAT = "hideme-plan"
VERSION = 1


def save_plan(plan: Plan, path: PathLike, inputs: Iterable[PathLike | None] = ()) -> None:
    """Write a plan file that only its owner can read. It never replaces one of `inputs`."""
    with private_file(path, inputs) as file:
        file.write(json.dumps(document(plan), indent=1).encode() + b"\n")


@dataclass(frozen=True)
class SavedPlan:
    """What a plan file says to do. Its verdicts are not trusted: `check_plan` makes new ones."""

    me: Name
    group: tuple[Name, ...]
    steps: tuple[Step, ...]
    strategy: str
    criterion: Criterion
    panel: tuple[str, ...]
    second_opinions: tuple[str, ...]
    left_out: tuple[str, ...]
    own_view_only: bool


def load_plan(source: Plan | SavedPlan | PathLike) -> SavedPlan:
    if isinstance(source, SavedPlan):
        return source
    if isinstance(source, Plan):
        return replace(
            _saved(document(source)), me=source.me, group=source.group, steps=source.steps
        )
    from hideme.readers import nodelink, sources, text

    with reading(source):
        return _saved(nodelink.parse(text.as_text(sources.file_item(Path(source)).read())))


def _saved(data: Any) -> SavedPlan:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise HidemeError("it is not a plan file. Make one with hideme plan -o.")
    version = _field(data, "version", int)
    if version != VERSION:
        cause = (
            "was saved by a later version of hideme. Upgrade hideme to open it"
            if version > VERSION
            else "is damaged"
        )
        raise HidemeError(f"the plan has format version {version}, and {cause}.")
    steps = tuple(
        Step(_field(step, "action", str, ("remove", "add")), _field(step, "person", str | int))
        for step in _field(data, "steps", list)
    )
    if len({step.person for step in steps}) < len(steps):
        raise HidemeError("the plan is damaged: two of its steps name the same person.")
    data = {"strategy": "manual", "criterion": "exposure", "detectors": [], "left_out": [], **data}
    rows = [
        (_field(row, "detector", str), row.get("panel", True))
        for row in _field(data, "detectors", list)
    ]
    return SavedPlan(
        me=_field(data, "me", str | int),
        group=tuple(
            _field({"group": name}, "group", str | int) for name in _field(data, "group", list)
        ),
        steps=steps,
        strategy=_field(data, "strategy", str),
        criterion=_field(data, "criterion", str, get_args(Criterion)),
        panel=tuple(name for name, in_panel in rows if in_panel),
        second_opinions=tuple(name for name, in_panel in rows if not in_panel),
        left_out=tuple(map(str, _field(data, "left_out", list))),
        own_view_only=data.get("own_view_only") is True,
    )


def _field(entry: Any, key: str, kind: Any, choices: tuple[str, ...] = ()) -> Any:
    value = entry.get(key) if isinstance(entry, dict) else None
    if not isinstance(value, kind) or isinstance(value, bool) or (choices and value not in choices):
        raise HidemeError(f'the plan is damaged: "{key}" is missing or has a wrong value.')
    return value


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
