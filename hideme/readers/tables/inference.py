"""Read a table as the user says, or else in the one way that clearly beats all others.

`candidates` lists the readings, `evidence` weighs them, and `refusals` explains a failure.
"""

from collections.abc import Sequence

from hideme.people.names import fold
from hideme.readers.choices import Choices
from hideme.readers.draft import Draft
from hideme.readers.tables import headings, layouts, lists, matrices, refusals, repairs
from hideme.readers.tables.candidates import Reading, candidates
from hideme.readers.tables.columns import name_columns
from hideme.readers.tables.evidence import CLEAR_LEAD, ENOUGH, weigh
from hideme.readers.tables.grid import Grid
from hideme.readers.tables.heading_row import below, with_header
from hideme.readers.tables.table import Table, trimmed
from hideme_detectors.errors import HidemeError


def read_grid(grid: Grid, choices: Choices, is_edge_list: bool = False) -> Draft:
    """`is_edge_list` says that the file's syntax already joins its first two columns."""
    whole = trimmed(grid)
    if whole.width == 1:
        raise HidemeError(refusals.ONE_COLUMN)
    if not len(whole.cells):
        raise HidemeError("it has comments but no links.")
    may_be_matrix = choices.layout in (None, "matrix") and not choices.columns
    if may_be_matrix and (found := matrices.read(whole, is_told=bool(choices.layout))):
        return found
    if choices.layout == "matrix":
        raise HidemeError("it is no matrix: that needs a row and a column for each person.")
    table = with_header(whole)
    if choices.layout == "roster-columns" and table.header is None:
        table = below(whole, 0, is_header=True)
    if not len(table.cells):
        raise HidemeError("it has a header but no links under it.")
    table = repairs.without_totals(table)
    titles, layout = list(map(fold, table.titles)), choices.layout
    chosen = tuple(map(table.column, _each(choices.columns, table)))
    if len(set(chosen)) != len(chosen) or len(chosen) == 1:
        raise HidemeError("--columns needs two or more different columns, as in --columns A,B.")
    if {"source", "target"} <= set(titles) and layout in (None, "pairs"):
        ends = titles.index("source"), titles.index("target")
        if not chosen or set(chosen) == set(ends):
            return layouts.read(table, Reading("pairs", ends))
    if choices.format == "edgelist" and not (layout or chosen) and _is_bare_pairs(table):
        layout, chosen = "pairs", (0, 1)
    reading = _as_told(table, layout, chosen) if layout or chosen else _best(table, is_edge_list)
    refusals.refuse_prose(table, reading)
    return layouts.read(table, reading)


def _is_bare_pairs(table: Table) -> bool:
    """Two columns of one kind, without headings or lists. In an edge list, those are links."""
    if table.width != 2 or table.header is not None or table.kinds[0] != table.kinds[1]:
        return False
    return table.kinds[0] == "whole" or not lists.are_friends(table, 1, 0, is_told=True)


def _each(wanted: Sequence[str], table: Table) -> list[str]:
    parts = (([str(one)] if one in table.titles else str(one).split(",")) for one in wanted)
    return [part for each in parts for part in each]


def _ranked(table: Table, is_edge_list: bool) -> list[tuple[float, Reading]]:
    names = name_columns(table)
    weighed = [(weigh(table, each, names, is_edge_list), each) for each in candidates(table, names)]
    return sorted(weighed, key=lambda each: -each[0])


def _best(table: Table, is_edge_list: bool) -> Reading:
    ranked = _ranked(table, is_edge_list)
    best = ranked[0][0] if ranked else 0
    if best >= ENOUGH and all(best - points >= CLEAR_LEAD for points, _ in ranked[1:2]):
        return ranked[0][1]
    raise refusals.undecided(table, [reading for _, reading in ranked], is_tie=best >= ENOUGH)


def _as_told(table: Table, layout: str | None, chosen: tuple[int, ...]) -> Reading:
    """Fill in whichever of the layout and the columns the user left out."""
    if chosen:
        has_lists = len(chosen) > 2 or lists.are_friends(table, chosen[1], chosen[0], is_told=True)
        return Reading(layout or ("friends" if has_lists else "pairs"), chosen)
    fitting = [(points, each) for points, each in _ranked(table, True) if each.layout == layout]
    if fitting and (layout == "pairs" or fitting[0][0] >= ENOUGH):
        return fitting[0][1]
    names = [c for c in name_columns(table) if table.roles[c] not in headings.FACTS]
    if len(names) < 2 or layout == "roster-columns":
        undated = [c for c in range(table.width) if table.kinds[c] != "date"]
        names = undated if len(undated) > 1 else list(range(table.width))
    if layout == "groups" and table.roles[names[0]] == "group":
        names[:2] = names[1::-1]
    return Reading(str(layout), tuple(names[:2] if layout == "pairs" else names))
