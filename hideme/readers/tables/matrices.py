"""Tables that are adjacency matrices."""

import re

import numpy as np

from hideme.people.names import count, fold, listing
from hideme.people.notes import Note
from hideme.readers.draft import Draft
from hideme.readers.tables import layouts
from hideme.readers.tables.columns import ends_in_totals
from hideme.readers.tables.grid import BLANK, MARKS, NUMBERS, are_counted
from hideme.readers.tables.table import Table, row_counts
from hideme_detectors.core.arrays import Flags, Ints
from hideme_detectors.errors import HidemeError

_MOST = 0.7
_NEARLY_SQUARE = 0.8
_ROWS_AROUND = 30
_REWRITTEN = re.compile(r"^[xv](?=[\W\d_])|[\W_]")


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
    if (heads := _rows_meant(table, top, body, is_told)) is not None:
        return _labelled(table, heads, body[:, 0], body[:, 1:])
    if len(body) > table.width + 1 and grid.kind(top) in MARKS:
        return None  # Among so many rows, a few numbers come again by chance.
    if (side := _side(table, top, body)) is not None:
        return _labelled(table, np.delete(top, side), body[:, side], np.delete(body, side, axis=1))
    if not all(grid.kind(column) in MARKS for column in body.T):
        return None
    if len(cells) == table.width and grid.kind(top) in MARKS:  # There are no names at all.
        top, body = grid.encode(map(str, range(1, table.width + 1))), cells
    if len(body) == table.width == grid.present(top).sum() and (is_told or _is_square(table, body)):
        return layouts.matrix(table, top, top, body)
    return None


def _is_square(table: Table, marks: Ints) -> bool:
    """Whether marks are more like a matrix than like a few links with weights and times."""
    keys = table.grid.keys[marks]
    is_regular = len(set(keys.diagonal().tolist())) == 1 or np.array_equal(keys, keys.T)
    return is_regular or len(keys) > 8 or len(np.unique(keys)) <= 2


def _rows_meant(table: Table, top: Ints, body: Ints, is_told: bool) -> Ints | None:
    """The rows' names for headings that number them, or that R rewrote: `V7`, `X7`, `Ada.Roy`."""
    grid, heads, side, marks = table.grid, top[1:], body[:, 0], body[:, 1:]
    if grid.kind(marks.ravel()) not in MARKS or not 0 < len(side) == grid.present(side).sum():
        return None
    tops, sides = ([_REWRITTEN.sub("", fold(t)) for t in grid.text(c)] for c in (heads, side))
    numbers, ticks = list(filter(str.isdecimal, tops)), grid.ticks(marks)
    if len(heads) == len(side):
        is_foreign = not grid.among(side, heads).any()
        is_regular = not ticks.diagonal().any() or np.array_equal(ticks, ticks.T)
        if tops == sides or (is_foreign and (is_told or (are_counted(tops) and is_regular))):
            return side
    if grid.kind(top[:1]) in NUMBERS:
        return None
    if set(sides).isdisjoint(tops):
        sides = [str(row + ("0" not in tops)) for row in range(len(side))]
    row_of = {name: row for row, name in enumerate(sides)}
    rows = np.array([row_of.get(name, -1) for name in tops])
    if len(row_of) < len(side) or (rows >= 0).mean() <= _MOST:
        return None
    if 2 * len(numbers) > len(tops) and set(numbers) != set(filter(str.isdecimal, grid.text(side))):
        core = ticks[rows[rows >= 0]][:, rows >= 0]
        if not _are_numbers_people(core, len(side), len(numbers)):
            return None
    if grid.kind(side) == "whole":  # `X7` is 7 even where that row is missing.
        heads = np.where(list(map(str.isdecimal, tops)), grid.encode(tops), heads)
    return np.where(rows >= 0, side[rows], heads)


def _are_numbers_people(core: Flags, n_rows: int, n_columns: int) -> bool:
    """Numbered columns may be groups, or have moved up to close a gap, unless they mirror rows."""
    is_mirrored = np.array_equal(core, core.T) and core.sum() > core.trace()
    is_nearly_square = min(n_rows, n_columns) / max(n_rows, n_columns) >= _NEARLY_SQUARE
    if is_nearly_square and n_rows != n_columns and not is_mirrored:
        raise HidemeError(
            f"it has {n_rows} rows but {n_columns} numbered columns. A matrix needs a row and a"
            " column for each person. If the columns are groups, give --layout groups."
        )
    return bool(is_mirrored and (is_nearly_square or len(core) > 5))


def _side(table: Table, top: Ints, body: Ints) -> int | None:
    """The column that repeats the names of the top row."""
    heads = table.grid.present(top)
    if heads.sum() <= _MOST * table.width:
        return None
    repeated = [np.count_nonzero(heads & table.grid.present(column)) for column in body.T]
    side = int(np.argmax(repeated))
    if table.grid.kind(top[side : side + 1]) in NUMBERS:
        # With a number in the corner too, the top row may be a link with a weight and a time.
        return side if np.array_equal(np.delete(top, side), body[:, side]) else None
    return side if repeated[side] > _MOST * heads.sum() else None


def _respelled(table: Table, heads: Ints, side: Ints, marks: Ints) -> Ints:
    """A heading that is spelled unlike its row is that row's, if their marks mirror each other."""
    if len(heads) != len(side):
        return heads
    ticks = table.grid.ticks(marks)
    unmatched = ~table.grid.among(heads, side) & ~table.grid.among(side, heads)
    return np.where(unmatched & (ticks == ticks.T).all(axis=0), side, heads)


def _labelled(table: Table, heads: Ints, side: Ints, marks: Ints) -> Draft | None:
    """A row or column without a twin is a person only if it holds the same marks as the others."""
    grid, heads = table.grid, _respelled(table, heads, side, marks)
    rows, columns = grid.among(side, heads), grid.among(heads, side)
    named_rows, named_columns = grid.keys[side] != BLANK, grid.keys[heads] != BLANK
    named_rows[-1] &= not ends_in_totals(grid.amounts(marks.T[:-1]))
    named_columns[-1] &= not ends_in_totals(grid.amounts(marks[:-1]))
    rows, columns = rows & named_rows, columns & named_columns
    core = marks[rows][:, columns]
    are_names = grid.present(core).sum() > 2 or grid.among(side, core).any()
    if (grid.kind(core.ravel()) not in MARKS and are_names) or 2 * rows.sum() < named_rows.sum():
        return None
    is_marked = grid.keys[marks] != BLANK
    fits = ~is_marked | grid.among(marks, core)
    more_rows = named_rows & is_marked.any(axis=1) & fits[:, columns].all(axis=1)
    more_columns = named_columns & is_marked.any(axis=0) & fits[rows].all(axis=0)
    n_unmatched = int((more_rows & ~rows).sum() + (more_columns & ~columns).sum())
    rows, columns = rows | more_rows, columns | more_columns
    draft = layouts.matrix(table, side[rows], heads[columns], marks[rows][:, columns])
    skipped = dict.fromkeys(filter(None, grid.text(np.concatenate([side[~rows], heads[~columns]]))))
    draft.notes += [Note("skipped {}", listing(map(repr, skipped), 3))] if skipped else []
    if n_unmatched:
        words = f"{count(n_unmatched, 'person', 'people')} with only a row or only a column"
        draft.notes.append(Note(words))
    return draft
