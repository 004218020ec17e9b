"""Save a plan, and open it again."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

from hideme.files import PathLike, as_path, check_output, private_file
from hideme.people.names import Name
from hideme.plans.plan import FORMAT, VERSION, Plan, require_plan
from hideme.plans.steps import Step
from hideme.readers import reading
from hideme_detectors.errors import HidemeError
from hideme_strategies.analysts.scores import Criterion

ALIASED = (
    "it has aliases in place of the real names. Use the file that -o saves, which keeps the names."
)
_OTHER_FORMATS = (
    "csv doc docx edgelist edges gexf gif gml graphml gz htm html jpeg jpg md odt ods pdf png rtf"
    " svg tsv txt webp xls xlsx xml yaml yml zip"
).split()


def check_plan_name(path: PathLike) -> None:
    """Refuse a name that promises another format than JSON."""
    if as_path(path).suffix.lower()[1:] in _OTHER_FORMATS:
        raise HidemeError(
            f"A plan is saved as JSON, so {path} would not be what its name says. End the name in"
            " .json."
        )


def save_plan(plan: Plan, path: PathLike, inputs: Iterable[PathLike | None] = ()) -> None:
    """Write a plan file that only its owner can read. It never replaces a file that was read."""
    check_output(path, inputs := [*inputs, *require_plan(plan).inputs])
    check_plan_name(path)
    with private_file(path, inputs) as file:
        file.write(json.dumps(plan.to_dict(), indent=1).encode() + b"\n")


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
    inputs: tuple[Path, ...] = ()
    """The file that it came from."""


PlanSource = Plan | SavedPlan | dict[str, Any] | PathLike


def load_plan(source: PlanSource) -> SavedPlan:
    if isinstance(source, SavedPlan):
        return source
    if isinstance(source, Plan):
        saved = load_plan(source.to_dict())  # Which turns names into text or numbers.
        return replace(saved, me=source.me, group=source.group, steps=source.steps)
    if isinstance(source, dict):
        try:
            return _saved(source)
        except HidemeError as error:
            raise HidemeError(f"This plan cannot be used: {error}") from None
    from hideme.readers.files import sources
    from hideme.readers.graphs import nodelink

    with reading(path := as_path(source)):
        return replace(_saved(nodelink.parse(sources.text_of(path))), inputs=(path.absolute(),))


def _saved(data: Any) -> SavedPlan:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise HidemeError("it is not a plan file. Make one with hideme plan -o.")
    version = _field(data, "version", int)
    if version > VERSION:
        raise HidemeError(
            f"the plan has format version {version}, and was saved by a later version of hideme."
            " Upgrade hideme to open it."
        )
    if version < VERSION:
        raise HidemeError(f"the plan has format version {version}, and is damaged.")
    if data.get("aliases") is True:
        raise HidemeError(ALIASED)
    steps = tuple(
        Step(
            _field(step, "action", str, ("remove", "add")),
            _field(step, "person", str | int),
            _cost(step),
        )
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
        group=tuple(_checked(name, "group", str | int) for name in _field(data, "group", list)),
        steps=steps,
        strategy=_field(data, "strategy", str),
        criterion=_field(data, "criterion", str, get_args(Criterion)),
        panel=tuple(name for name, in_panel in rows if in_panel),
        second_opinions=tuple(name for name, in_panel in rows if not in_panel),
        left_out=tuple(map(str, _field(data, "left_out", list))),
        own_view_only=data.get("own_view_only") is True,
    )


def _cost(step: dict[str, Any]) -> float | None:
    return None if step.get("cost") is None else _field(step, "cost", int | float)


def _field(entry: Any, key: str, kind: Any, choices: tuple[str, ...] = ()) -> Any:
    return _checked(entry.get(key) if isinstance(entry, dict) else None, key, kind, choices)


def _checked(value: Any, key: str, kind: Any, choices: tuple[str, ...] = ()) -> Any:
    if not isinstance(value, kind) or isinstance(value, bool) or (choices and value not in choices):
        raise HidemeError(f'the plan is damaged: "{key}" is missing or has a wrong value.')
    return value
