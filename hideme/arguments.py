"""Checks on the values that callers give."""

from collections.abc import Collection
from numbers import Integral

from hideme_detectors.errors import HidemeError


def one_of(option: str, value: object, choices: Collection[object]) -> None:
    if value not in list(choices):
        *others, last = map(str, choices)
        raise HidemeError(f"{option} is {value!r}. The choices are {', '.join(others)} and {last}.")


def whole_number(option: str, value: object, least: int | None = None) -> int:
    if not isinstance(value, Integral) or (least is not None and int(value) < least):
        floor = "" if least is None else f", {least} or more"
        raise HidemeError(f"{option} is {value!r}, but it must be a whole number{floor}.")
    return int(value)
