"""Turn what a file gives as weights into numbers, or say why that cannot be done."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from hideme_detectors.core.arrays import Floats, Ints

SECONDS_SINCE_1970 = range(600_000_000, 2_200_000_000)


class UnclearError(Exception):
    """Why some cells give no weights, in words that follow `which`."""


class _Notation:
    def __init__(self, decimal: str, thousands: str) -> None:
        grouped = rf"[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+"
        number = rf"[-+]?(?=[{decimal}]?\d)(?:{grouped}(?!\d)|\d*+)(?:[{decimal}]\d*+)?"
        self._lines = re.compile(rf"(?:{number}(?:[eE][-+]?\d++)?(?: ?%)?\n)*+")
        self._plain = str.maketrans(decimal, ".", thousands)

    def read(self, lines: str) -> Floats | None:
        if not self._lines.fullmatch(lines):
            return None
        return np.array(lines.translate(self._plain).replace("%", "e-2").split(), float)


_NOTATIONS = _Notation(".", ", '’\xa0\u202f"), _Notation(",", ". '’\xa0\u202f")


def in_one_notation(texts: Sequence[str], prefers_point: bool) -> Floats:
    """Numbers as a spreadsheet shows them. One such as `2,5` settles what `1,234` means."""
    lines, readings = "\n".join([*texts, ""]), []
    for notation in _NOTATIONS:
        with suppress(ValueError):
            if (numbers := notation.read(lines)) is not None and len(numbers) == len(texts):
                readings.append(numbers)
    if not readings:
        raise UnclearError("does not hold numbers alone, written in one way")
    if np.array_equal(readings[0], readings[-1]) or (prefers_point and "," not in lines):
        return readings[0]
    raise UnclearError("has commas or points that could mark thousands or decimals")


def as_number(weight: Any) -> float:
    """A weight as a program writes it, or NaN."""
    try:
        return float(weight)
    except (ValueError, TypeError, OverflowError):
        return np.nan


def as_numbers(weights: Sequence[Any], default: float) -> tuple[Floats, bool]:
    """The weights, with `default` for None, and whether all could be read."""
    given = [default if weight is None or weight == "" else weight for weight in weights]
    try:
        return np.fromiter(map(float, given), float, len(given)), True
    except (ValueError, TypeError, OverflowError):
        return np.fromiter(map(as_number, given), float, len(given)), False


def are_times(amounts: Floats) -> bool:
    """Whether all are seconds or milliseconds since 1970."""
    low, high = amounts.min(), amounts.max()
    first, last = SECONDS_SINCE_1970.start, SECONDS_SINCE_1970.stop
    return any(first * unit <= low and high < last * unit for unit in (1, 1000))


def are_mirrored(links: Ints, amounts: Floats) -> bool:
    """Whether each link is given from both ends, with the same weight."""
    forth, back = np.lexsort(links.T), np.lexsort(links.T[::-1])
    is_alike = np.array_equal(amounts[forth], amounts[back], equal_nan=True)
    return is_alike and np.array_equal(links[forth], links[back, ::-1])
