"""Turn a reading into links, and the layouts that say who knows whom."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hideme.people.names import count, listing
from hideme.people.notes import Note
from hideme.readers.draft import Draft
from hideme.readers.tables import memberships, people, repairs, weights
from hideme.readers.tables.candidates import Reading
from hideme.readers.tables.grid import BLANK
from hideme.readers.tables.table import Table, row_counts
from hideme_detectors.core.arrays import Ints
from hideme_detectors.errors import HidemeError


def read(table: Table, reading: Reading) -> Draft:
    readers = {
        "pairs": _pairs,
        "friends": _friends,
        "friends-down": _friends_down,
        "groups": memberships.groups,
        "roster": memberships.roster,
        "roster-columns": memberships.roster_columns,
    }
    labels = listing(map(table.label, reading.columns), 3)
    how = Note(f"read as {reading.layout} from {{}}", labels, routine=True)
    if reading.ids:
        draft = _pairs_with_ids(table, reading.ids, reading.columns)
    else:
        draft = readers[reading.layout](table, reading.columns)
    draft.notes[:0] = [how, *table.notes]
    return draft


def _pairs(table: Table, columns: Sequence[int]) -> Draft:
    """A row is a link. A row with one name is a person without links."""
    chosen = list(columns[:2])
    repairs.refuse_spilled_names(table, chosen)
    ends = table.cells if chosen == list(range(table.width)) else table.cells[:, chosen]
    ends = repairs.filled_down(table, ends)
    unlinked, notes = weights.unlinked_rows(table, columns, ends)
    alone = ends[unlinked].ravel()
    rows, ends = np.flatnonzero(~unlinked), ends[~unlinked] if len(alone) else ends
    is_footer, footer = repairs.footer_rows(table, ends)
    if footer:
        rows, ends = rows[~is_footer], ends[~is_footer]
    whole = row_counts(table.grid.keys[ends] != BLANK) == 2
    if whole.all():
        return weights.weighed(_draft(table, ends, alone, notes + footer), table, columns, rows)
    mended, lone, more = repairs.sort_lone_cells(table, ends[~whole].ravel(), ends[whole])
    links = np.concatenate([ends[whole], mended])
    draft = _draft(table, links, np.concatenate([alone, lone]), notes + footer + more)
    return weights.weighed(draft, table, columns, rows[whole])


def _pairs_with_ids(table: Table, ids: Sequence[int], names: Sequence[int]) -> Draft:
    """Pairs whose ends have both an id and a name, so that namesakes stay apart."""
    draft, ends = people.by_id(table, ids, names)
    unlinked, notes = weights.unlinked_rows(table, ids, table.cells[:, ids])
    rows = np.flatnonzero((ends >= 0).all(axis=1) & ~unlinked)
    return weights.weighed(replace(draft, links=ends[rows], notes=notes), table, ids, rows)


def _friends(table: Table, columns: Sequence[int]) -> Draft:
    """A row is a person, and their friends in one cell or across several."""
    grid, (owner, *rest) = table.grid, columns
    rows, names = people.listed(table, rest, known=[owner])
    links = np.column_stack([table.cells[rows, owner], names])
    if (nameless := grid.keys[links[:, 0]] == BLANK).any():
        line = table.lines[rows[nameless][0]]
        raise HidemeError(f"row {line} lists friends, but {table.label(owner)} is empty there.")
    owners = table.values(owner)
    unlinked = owners[~grid.among(owners, links)]
    alone = unlinked[[not repairs.REMARK.search(text) for text in grid.text(unlinked)]]
    return _draft(table, links, alone, [])


def _friends_down(table: Table, _: Sequence[int]) -> Draft:
    """A column is a person above their friends."""
    turned = replace(table, cells=table.cells.T.copy(), lines=table.places, places=table.lines)
    return _friends(turned, range(len(table.cells)))


def matrix(table: Table, row_names: Ints, column_names: Ints, marks: Ints) -> Draft:
    grid = table.grid
    rows, columns = np.nonzero(grid.ticks(marks))
    links = np.column_stack([row_names[rows], column_names[columns]])
    between = grid.keys[links[:, 0]] != grid.keys[links[:, 1]]
    kinds = np.unique(marks[rows, columns][between])
    if grid.present(kinds).sum() > 1 and weights.is_complete(table, links):
        raise HidemeError(
            f"its matrix marks every pair, with {listing(map(repr, grid.text(kinds)), 3, 'or')}."
            " Put 0, or nothing, where two people are not linked."
        )
    how = Note(f"read as a matrix of {count(len(column_names), 'column')}", routine=True)
    draft = _draft(table, links, np.concatenate([row_names, column_names]), [how])
    draft.is_matrix = True
    if set(grid.amounts(kinds).tolist()) <= {1}:
        return draft
    # The diagonal often holds a cross or a dash.
    return weights.from_cells(draft, grid, np.where(between, marks[rows, columns], BLANK), None)


def _draft(table: Table, links: Ints, alone: Ints, notes: list[Note]) -> Draft:
    names, nodes, more = people.numbered(table, links.ravel(), alone)
    return Draft(names, nodes, notes + more)
