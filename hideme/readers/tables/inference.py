"""Read a table in the layout that the user names, or else in the one that fits."""

from collections.abc import Sequence

from hideme.readers.choices import Choices
from hideme.readers.draft import Draft
from hideme.readers.tables import layouts, matrices, memberships
from hideme.readers.tables.columns import ONE_COLUMN, best_pairs, name_columns
from hideme.readers.tables.grid import Grid
from hideme.readers.tables.heading_row import below, with_header
from hideme.readers.tables.related import by_overlap
from hideme.readers.tables.table import Table, trimmed
from hideme.readers.tables.unrelated import linking, without_overlap
from hideme_detectors.errors import HidemeError


def read_grid(grid: Grid, choices: Choices, default: tuple[int, int] | None = None) -> Draft:
    """`default` is the pair of columns to take when nothing else decides, as in an edge list."""
    whole = trimmed(grid)
    if whole.width == 1:
        raise HidemeError(ONE_COLUMN)
    if not len(whole.cells):
        raise HidemeError("it has comments but no links.")
    may_be_matrix = choices.layout in (None, "matrix") and not choices.columns
    if may_be_matrix and (found := matrices.read(whole)):
        return found
    if choices.layout == "matrix":
        raise HidemeError(
            "it is no matrix: that needs the same names along the top and down the side."
        )
    table = with_header(whole)
    if not len(table.cells):
        raise HidemeError("it has a header but no links under it.")
    columns = [table.column(wanted) for wanted in _each(choices.columns, table)]
    if len(set(columns)) != len(columns) or len(columns) == 1:
        raise HidemeError("--columns needs two or more different columns, as in --columns A,B.")
    if choices.layout:
        return _as_told(whole, table, choices.layout, columns)
    if columns:
        return linking(table, columns[0], columns[1:])
    return _inferred(table, default)


def _each(wanted: Sequence[str], table: Table) -> list[str]:
    parts = (([str(one)] if one in table.titles else str(one).split(",")) for one in wanted)
    return [part for each in parts for part in each]


def _as_told(whole: Table, table: Table, layout: str, columns: list[int]) -> Draft:
    if layout == "roster-columns":
        headed = table if table.header is not None else below(whole, 0, is_header=True)
        return memberships.roster_columns(headed, columns or range(table.width))
    if not columns:
        columns = name_columns(table)
        columns = columns if len(columns) > 1 else list(range(table.width))
        if layout == "groups" and table.roles[columns[0]] == "group":
            columns[:2] = columns[1::-1]
        if layout == "pairs" and len(columns) > 2:
            columns = list(best_pairs(table, columns)[0])
    if layout == "pairs":
        return layouts.pairs(table, columns[:2])
    if layout == "groups":
        return memberships.groups(table, columns)
    if layout == "friends":
        return layouts.friends(table, columns)
    return memberships.roster(table, columns)


def _inferred(table: Table, default: tuple[int, int] | None) -> Draft:
    roles = table.roles
    if roles.count("source") == roles.count("target") == 1:
        return layouts.pairs(table, (roles.index("source"), roles.index("target")))
    columns = name_columns(table)
    texts = [c for c in columns if table.kinds[c] == "text"]
    wholes = [c for c in columns if table.kinds[c] == "whole" and roles[c] != "other"]
    for candidates in (texts, wholes, columns):
        if found := by_overlap(table, candidates, wholes):
            return found
    if default:
        return layouts.pairs(table, default)
    return without_overlap(table, columns)
