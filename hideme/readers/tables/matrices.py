"""Tables that are adjacency matrices."""

import numpy as np

from hideme.names import listing
from hideme.readers.draft import Draft
from hideme.readers.tables import layouts
from hideme.readers.tables.grid import BLANK
from hideme.readers.tables.table import Table, row_counts
from hideme_detectors.arrays import Ints

MARKS = ("whole", "number", "flag", "blank")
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
    return int(np.argmax(repeated)) if max(repeated) > _MOST * heads.sum() else None


def _labelled(table: Table, heads: Ints, side: Ints, marks: Ints) -> Draft | None:
    """A row or column without a twin is a person only if it holds the same marks as the others."""
    grid = table.grid
    rows, columns = grid.present(heads)[grid.keys[side]], grid.present(side)[grid.keys[heads]]
    core = marks[rows][:, columns]
    if grid.kind(core.ravel()) not in MARKS and grid.present(core).sum() > 2:
        return None
    usual = grid.present(core)
    usual[BLANK] = True
    fits, named = usual[grid.keys[marks]], grid.keys != BLANK
    rows, columns = (
        rows | (fits[:, columns].all(axis=1) & named[side] & named[marks].any(axis=1)),
        columns | (fits[rows].all(axis=0) & named[heads] & named[marks].any(axis=0)),
    )
    draft = layouts.matrix(table, side[rows], heads[columns], marks[rows][:, columns])
    if skipped := list(filter(None, grid.text(np.concatenate([side[~rows], heads[~columns]])))):
        draft.notes.append(f"skipped {listing(map(repr, skipped), 3)}")
    return draft
