"""Tables that are adjacency matrices."""

from contextlib import suppress

import numpy as np

from hideme.names import listing
from hideme.readers.draft import Draft
from hideme.readers.tables import layouts
from hideme.readers.tables.grid import BLANK, MARKS
from hideme.readers.tables.table import Table, row_counts
from hideme_detectors.arrays import Ints

_MOST = 0.7
_ROWS_AROUND = 30


def read(table: Table) -> Draft | None:
    """The links, if the table has marks under names that also run down one side, or marks alone."""
    grid = table.grid
    full = np.flatnonzero(row_counts(table.filled[:_ROWS_AROUND]) >= _MOST * table.width)
    if not len(full) or table.width < 4 or len(table.cells) > 2 * table.width + _ROWS_AROUND:
        return None
    cells = table.cells[full[0] :]
    top, body = cells[0], cells[1:]
    if grid.keys[top[-1]] == BLANK != grid.keys[top[0]] and grid.kind(body[:, -1]) in MARKS:
        top = np.roll(top, 1)  # R leaves out the corner cell.
    if (side := _side(table, top, body)) is not None:
        return _labelled(table, np.delete(top, side), body[:, side], np.delete(body, side, axis=1))
    if not all(grid.kind(column) in MARKS for column in body.T):
        return None
    if len(body) == table.width and grid.kind(top) == "text":
        return layouts.matrix(table, top, top, body)
    is_square_of_marks = len(cells) == table.width and grid.kind(top) in MARKS
    if is_square_of_marks and grid.present(cells.diagonal()).sum() == 1:
        numbers = grid.encode(map(str, range(1, table.width + 1)))
        return layouts.matrix(table, numbers, numbers, cells)
    return None


def _side(table: Table, top: Ints, body: Ints) -> int | None:
    """The column that repeats the names of the top row."""
    heads = table.grid.present(top)
    if heads.sum() <= _MOST * table.width:
        return None
    repeated = [np.count_nonzero(heads & table.grid.present(column)) for column in body.T]
    side = int(np.argmax(repeated))
    if table.grid.kind(top[side : side + 1]) in ("whole", "number"):
        # With a number in the corner too, the top row may be a link with a weight and a time.
        return side if np.array_equal(np.delete(top, side), body[:, side]) else None
    return side if repeated[side] > _MOST * heads.sum() else None


def _respelled(table: Table, heads: Ints, side: Ints, marks: Ints) -> Ints:
    """A heading that is spelled unlike its row is that row's, if their marks mirror each other."""
    if len(heads) != len(side):
        return heads
    keys, ticks = table.grid.keys, table.grid.ticks[marks]
    unmatched = ~table.grid.present(side)[keys[heads]] & ~table.grid.present(heads)[keys[side]]
    return np.where(unmatched & (ticks == ticks.T).all(axis=0), side, heads)


def _ends_in_totals(table: Table, marks: Ints) -> bool:
    """Whether the last column adds up the others, as a pivot table's does in any language."""
    amounts = table.grid.ticks.astype(float)
    for code in np.flatnonzero(amounts).tolist():
        with suppress(ValueError):  # Any other tick counts as one.
            amounts[code] = float(table.grid.texts[code].replace(",", "."))
    parts, totals = amounts[marks[:-1, :-1]], amounts[marks[:-1, -1]]
    return bool(totals.max() > parts.max() and np.allclose(parts.sum(axis=1), totals))


def _labelled(table: Table, heads: Ints, side: Ints, marks: Ints) -> Draft | None:
    """A row or column without a twin is a person only if it holds the same marks as the others."""
    grid, heads = table.grid, _respelled(table, heads, side, marks)
    rows, columns = grid.present(heads)[grid.keys[side]], grid.present(side)[grid.keys[heads]]
    named_rows, named_columns = grid.keys[side] != BLANK, grid.keys[heads] != BLANK
    named_rows[-1] &= not _ends_in_totals(table, marks.T)
    named_columns[-1] &= not _ends_in_totals(table, marks)
    rows, columns = rows & named_rows, columns & named_columns
    core = marks[rows][:, columns]
    if grid.kind(core.ravel()) not in MARKS and grid.present(core).sum() > 2:
        return None
    is_marked = grid.keys[marks] != BLANK
    fits = ~is_marked | grid.present(core)[grid.keys[marks]]
    more_rows = named_rows & is_marked.any(axis=1) & fits[:, columns].all(axis=1)
    more_columns = named_columns & is_marked.any(axis=0) & fits[rows].all(axis=0)
    rows, columns = rows | more_rows, columns | more_columns
    draft = layouts.matrix(table, side[rows], heads[columns], marks[rows][:, columns])
    skipped = dict.fromkeys(filter(None, grid.text(np.concatenate([side[~rows], heads[~columns]]))))
    draft.notes += [f"skipped {listing(map(repr, skipped), 3)}"] if skipped else []
    return draft
