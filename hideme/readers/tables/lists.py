"""Cells that hold several names."""

import re

from hideme.people.names import tidy
from hideme.readers.tables.table import Table
from hideme_detectors.core.arrays import Flags, Ints

_SEPARATOR = re.compile(r"[\n\r;；|、]")
_COMMA = re.compile("[,，،]")
_ANY_SEPARATOR = re.compile(f"{_SEPARATOR.pattern}|{_COMMA.pattern}|/")
_SUFFIX = re.compile(r"\s*(jr|sr|ii|iii|iv|phd|md)\.?\s*", re.IGNORECASE)
_BRACKETED = re.compile(r"\[(['\"].*['\"])\]")
_SAMPLE = 300
_KNOWN_ENOUGH = 0.15


def are_friends(table: Table, column: int, owner: int, is_told: bool = False) -> bool:
    """Whether a column's cells are lists of the friends of another's people."""
    is_headed = is_told or table.roles[column] in ("friend", "target")
    return (is_headed and has_lists(table, column)) or name_people_of(table, column, owner)


def name_people_of(table: Table, column: int, owners: int) -> bool:
    """Whether a column's cells hold more of another column's people once they are split."""
    grid, codes = table.grid, table.cells[table.filled[:, column] & table.filled[:, owners], column]
    codes = codes[:: max(1, len(codes) // _SAMPLE)]
    if not any(map(_ANY_SEPARATOR.search, grid.raw(codes))):
        return False
    split = split_cells(table, codes, grid.present(table.cells[:, owners]))
    parts = grid.encode(name for names in split for name in names)
    found, whole = (grid.among(each, table.cells[:, owners]).sum() for each in (parts, codes))
    return bool(found > whole and found >= _KNOWN_ENOUGH * len(parts))


def has_lists(table: Table, column: int) -> bool:
    """Whether cells look like lists, judged by their punctuation alone."""
    cells = table.grid.raw(table.values(column)[:_SAMPLE])
    if _lines_are_lists(cells):
        return True
    return any(_SEPARATOR.search(tidy(cell)) or len(_COMMA.findall(cell)) > 1 for cell in cells)


def _lines_are_lists(cells: list[str]) -> bool:
    """A line break in a few cells only wraps a long name."""
    n_lines = [len(cell.strip().splitlines()) for cell in cells]
    return max(n_lines, default=0) > 2 or 2 * n_lines.count(2) > len(cells)


def split_cells(table: Table, codes: Ints, known: Flags) -> list[list[str]]:
    """The names in each cell. A comma separates only where nothing stronger does that job."""
    grid = table.grid

    def is_known(text: str) -> bool:
        key = grid.key_of(text)
        return key < len(known) and bool(known[key])

    cells = [cell.strip() for cell in grid.raw(codes)]
    stronger, commas = (sum(map(bool, map(each.search, cells))) for each in (_SEPARATOR, _COMMA))
    commas_separate = 2 * stronger <= commas
    lines_separate = _lines_are_lists(cells)

    def split(cell: str) -> list[str]:
        if is_known(cell):
            return [cell]
        if "\n" in cell:
            unwrapped, has_name = split(tidy(cell)), any(map(is_known, cell.splitlines()))
            if all(map(is_known, unwrapped)) or not (lines_separate or has_name):
                return unwrapped
        if quoted := _BRACKETED.fullmatch(cell):  # A Python or JSON list.
            return [match[1] for match in re.findall(r"(['\"])(.*?)\1(?:, ?|$)", quoted[1])]
        if len(parts := _SEPARATOR.split(cell)) > 1:
            return [name for part in parts for name in (split(part) if commas_separate else [part])]
        parts = _COMMA.split(cell)
        if len(parts) > 1 and (commas_separate or all(map(is_known, parts))):
            return [name for part in rejoined(parts) for name in split_weakly(part)]
        return split_weakly(cell)

    def split_weakly(text: str) -> list[str]:
        parts = re.split(r"/| & |(?:^\s*| )(?:and|und|et|y) ", text)
        parts = [part for part in parts if part.strip()]
        return parts if not is_known(text) and all(map(is_known, parts)) else [text]

    def rejoined(parts: list[str]) -> list[str]:
        names: list[str] = []
        for part in parts:
            if names and (is_known(f"{names[-1]},{part}") or _SUFFIX.fullmatch(part)):
                names[-1] += f",{part}"
            else:
                names.append(part)
        return names

    return [[name for name in split(cell) if name.strip()] for cell in cells]
