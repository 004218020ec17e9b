"""The layouts that say who knows whom."""

from collections.abc import Hashable, Sequence

import numpy as np

from hideme.readers.draft import Draft
from hideme.readers.tables import people, repairs
from hideme.readers.tables.grid import BLANK
from hideme.readers.tables.table import Table, row_counts
from hideme_detectors.arrays import Ints
from hideme_detectors.errors import HidemeError


def pairs(table: Table, columns: Sequence[int]) -> Draft:
    """A row is a link. A row with one name is a person without links."""
    chosen = list(columns)
    repairs.refuse_spilled_names(table, chosen)
    ends = table.cells if chosen == list(range(table.width)) else table.cells[:, chosen]
    ends, notes = repairs.without_footer(table, ends)
    ends = repairs.filled_down(table, ends)
    whole = row_counts(table.grid.keys[ends] != BLANK) == 2
    if whole.all():
        return _draft(table, ends, np.empty(0, np.int32), notes)
    mended, alone, more = repairs.sort_lone_cells(table, ends[~whole].ravel(), ends[whole])
    return _draft(table, np.concatenate([ends[whole], mended]), alone, notes + more)


def pairs_with_ids(table: Table, ids: Sequence[int], names: Sequence[int]) -> Draft:
    """Pairs whose ends have both an id and a name, so that namesakes stay apart."""
    first, second = (people.identities(table, *side) for side in zip(ids, names, strict=True))
    labels: dict[Hashable, object] = {key: name for key, name in first + second if key}
    links = [(a, b) for (a, _), (b, _) in zip(first, second, strict=True) if a and b]
    draft = Draft.of_ids(labels, links)
    draft.in_order = False
    return draft


def friends(table: Table, columns: Sequence[int]) -> Draft:
    """A row is a person, and their friends in one cell or across several."""
    grid, (owner, *rest) = table.grid, columns
    rows, names = people.listed(table, rest, known=[owner])
    links = np.column_stack([table.cells[rows, owner], names])
    if (nameless := grid.keys[links[:, 0]] == BLANK).any():
        line = table.lines[rows[nameless][0]]
        raise HidemeError(f"row {line} lists friends, but {table.label(owner)} is empty there.")
    owners = table.values(owner)
    unlinked = owners[~grid.present(links)[grid.keys[owners]]]
    alone = unlinked[[not repairs.REMARK.search(text) for text in grid.text(unlinked)]]
    return _draft(table, links, alone, [f"read as friends of {table.label(owner)}"])


def matrix(table: Table, row_names: Ints, column_names: Ints, marks: Ints) -> Draft:
    rows, columns = np.nonzero(table.grid.ticks()[marks])
    links = np.column_stack([row_names[rows], column_names[columns]])
    return _draft(table, links, np.concatenate([row_names, column_names]), ["read as a matrix"])


def _draft(table: Table, links: Ints, alone: Ints, notes: list[str]) -> Draft:
    names, nodes, more = people.numbered(table, links.ravel(), alone)
    return Draft(names, nodes, [*table.notes, *notes, *more])
