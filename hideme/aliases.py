"""Stand-ins for names, so that a report or a picture can be shared."""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from hideme.names import Name

Result = TypeVar("Result")

_NAME_FIELDS = {"me", "person"}
_NAMES_FIELDS = {"group", "members", "gone", "rest_of_circle"}


class Aliases:
    """`Me`, `Member 1` and `Person 1`, numbered as they are first asked for."""

    def __init__(self, me: Name | None = None, group: Iterable[Name] = ()) -> None:
        self._known: dict[Name, str] = {name: f"Member {i}" for i, name in enumerate(group, 1)}
        self._known[me] = "Me"
        self._others = 0

    def __call__(self, name: Name) -> str:
        if name not in self._known:
            self._others += 1
            self._known[name] = f"Person {self._others}"
        return self._known[name]

    def applied(self, result: Result) -> Result:
        return relabelled(result, self)


def relabelled(result: Result, label: Callable[[Name], str]) -> Result:
    """A copy of a plan, an inspection or a cover with every name replaced."""

    def value_of(field: str, value: Any) -> Any:
        if value is None:
            return None
        if field in _NAME_FIELDS:
            return label(value)
        if field in _NAMES_FIELDS:
            return tuple(map(label, value))
        if field == "communities":
            return tuple(frozenset(map(label, sorted(each, key=str))) for each in value)
        if field == "best_connected":
            return tuple((label(name), links) for name, links in value)
        if field == "notes":  # They quote headings, which can be names.
            return ()
        if is_dataclass(value) and not isinstance(value, type):
            return replace(
                value, **{f.name: value_of(f.name, getattr(value, f.name)) for f in fields(value)}
            )
        return tuple(value_of("", each) for each in value) if isinstance(value, tuple) else value

    return value_of("", result)
