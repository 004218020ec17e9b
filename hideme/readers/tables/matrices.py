"""Tables that are adjacency matrices."""

import re
from contextlib import suppress

import numpy as np

from hideme.people.names import fold, listing
from hideme.people.notes import Note
from hideme.readers.draft import Draft
from hideme.readers.tables import layouts
from hideme.readers.tables.grid import BLANK, MARKS
from hideme.readers.tables.table import Table, row_counts
from hideme_detectors.core.arrays import Ints

_MOST = 0.7
_ROWS_AROUND = 30


def read(table: Table, is_told: bool) -> Draft | None:
    """The links, if the table has marks under names that also run down one side, or marks alone."""
    grid = table.grid
    full = np.flatnonzero(row_counts(table.filled[:_ROWS_AROUND]) >= _MOST * table.width)
    is_narrow = table.width < 4 and not is_told
    if not len(full) or is_narrow or len(table.cells) > 2 * table.width + _ROWS_AROUND:
        return None
    cells = table.cells[full[0] :]
    top, body = cells[0], cells[1:]
    if grid.keys[top[-1]] == BLANK != grid.keys[top[0]] and grid.kind(body[:, -1]) in MARKS:
        top = np.roll(top, 1)  # R leaves out the corner cell.
    if len(body) == table.width - 1 and _follows_rows(table, top[1:], body, is_told):
        return layouts.matrix(table, body[:, 0], body[:, 0], body[:, 1:])
    if len(body) > table.width + 1 and grid.kind(top) in MARKS:
        return None  # Among so many rows, a few numbers come again by chance.
    if (side := _side(table, top, body)) is not None:
        return _labelled(table, np.delete(top, side), body[:, side], np.delete(body, side, axis=1))
    if not all(grid.kind(column) in MARKS for column in body.T):
        return None
    if len(body) == table.width == grid.present(top).sum() and (is_told or _is_square(table, body)):
        return layouts.matrix(table, top, top, body)
    if (
        len(cells) == table.width
        and grid.kind(top) in MARKS
        and (is_told or _is_square(table, cells))
    ):
        numbers = grid.encode(map(str, range(1, table.width + 1)))
        return layouts.matrix(table, numbers, numbers, cells)
    return None


def _is_square(table: Table, marks: Ints) -> bool:
    """Whether marks are more like a matrix than like a few links with weights and times."""
    keys = table.grid.keys[marks]
    is_regular = len(set(keys.diagonal().tolist())) == 1 or np.array_equal(keys, keys.T)
    return is_regular or len(keys) > 8 or len(np.unique(keys)) <= 2


def _follows_rows(table: Table, heads: Ints, body: Ints, is_told: bool) -> bool:
    """Whether the headings are the rows' names or numbers, as R rewrites them: `X7`, `Ada.Roy`."""
    grid = table.grid
    if grid.kind(body[:, 1:].ravel()) not in MARKS or grid.present(body[:, 0]).sum() < len(body):
        return False
    if grid.present(heads)[grid.keys[body[:, 0]]].all():
        return False  # The names are matched instead, in whatever order they come.
    tops, sides = (
        [re.sub(r"^[xv]|[\W_]", "", fold(t)) for t in grid.text(c)] for c in (heads, body[:, 0])
    )
    is_numbered = tops in ([str(i + start) for i in range(len(tops))] for start in (0, 1))
    is_foreign = not grid.present(heads)[grid.keys[body[:, 0]]].any()
    ticks = grid.ticks[body[:, 1:]]
    is_regular = not ticks.diagonal().any() or np.array_equal(ticks, ticks.T)
    return tops == sides or (is_foreign and (is_told or (is_numbered and is_regular)))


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
    return bool(
        totals.max(initial=0) > parts.max(initial=0) and np.allclose(parts.sum(axis=1), totals)
    )


def _labelled(table: Table, heads: Ints, side: Ints, marks: Ints) -> Draft | None:
    """A row or column without a twin is a person only if it holds the same marks as the others."""
    grid, heads = table.grid, _respelled(table, heads, side, marks)
    rows, columns = grid.present(heads)[grid.keys[side]], grid.present(side)[grid.keys[heads]]
    named_rows, named_columns = grid.keys[side] != BLANK, grid.keys[heads] != BLANK
    named_rows[-1] &= not _ends_in_totals(table, marks.T)
    named_columns[-1] &= not _ends_in_totals(table, marks)
    rows, columns = rows & named_rows, columns & named_columns
    core = marks[rows][:, columns]
    are_names = grid.present(core).sum() > 2 or (grid.present(core) & grid.present(side)).any()
    if (grid.kind(core.ravel()) not in MARKS and are_names) or 2 * rows.sum() < named_rows.sum():
        return None
    is_marked = grid.keys[marks] != BLANK
    fits = ~is_marked | grid.present(core)[grid.keys[marks]]
    more_rows = named_rows & is_marked.any(axis=1) & fits[:, columns].all(axis=1)
    more_columns = named_columns & is_marked.any(axis=0) & fits[rows].all(axis=0)
    rows, columns = rows | more_rows, columns | more_columns
    draft = layouts.matrix(table, side[rows], heads[columns], marks[rows][:, columns])
    skipped = dict.fromkeys(filter(None, grid.text(np.concatenate([side[~rows], heads[~columns]]))))
    draft.notes += [Note("skipped {}", listing(map(repr, skipped), 3))] if skipped else []
    return draft
