"""Turn a reading into links, and the layouts that say who knows whom."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from hideme.people.names import count, listing
from hideme.people.notes import Note
from hideme.readers.draft import Draft
from hideme.readers.tables import memberships, people, repairs, weights
from hideme.readers.tables.candidates import Reading
from hideme.readers.tables.grid import BLANK
from hideme.readers.tables.table import Table, row_counts
from hideme_detectors.core.arrays import Flags, Ints
from hideme_detectors.core.graph import Graph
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
    unlinked, notes = _unlinked_rows(table, columns, ends)
    alone = ends[unlinked].ravel()
    ends, footer = repairs.without_footer(table, ends[~unlinked] if len(alone) else ends)
    whole = row_counts(table.grid.keys[ends] != BLANK) == 2
    if whole.all():
        return _draft(table, ends, alone, notes + footer)
    mended, lone, more = repairs.sort_lone_cells(table, ends[~whole].ravel(), ends[whole])
    links = np.concatenate([ends[whole], mended])
    return _draft(table, links, np.concatenate([alone, lone]), notes + footer + more)


def _unlinked_rows(table: Table, columns: Sequence[int], ends: Ints) -> tuple[Flags, list[Note]]:
    """The rows in which every weight is 0. Columns after the first two are weights."""
    lists_all = table.width > 2 and _is_complete(table, ends)
    found = list(columns[2:]) or weights.weight_columns(table, tuple(columns), lists_all)
    unlinked = np.full(len(ends), bool(found))
    for c in found:
        unlinked &= weights.says_no(table, c, lists_all or table.kinds[c] == "flag")
    after = max(columns) + 1
    if not found and table.kinds[after:][:1] in (["whole"], ["number"]) and not table.roles[after]:
        n_zeros = int(weights.says_no(table, after, False).sum())
        words = f"linked {count(n_zeros, 'row')} with 0 in {{}}, which is not taken for a weight"
        return unlinked, [Note(words, table.label(after))] if n_zeros else []
    if not unlinked.any():
        return unlinked, []
    words = f"made no link of {count(int(unlinked.sum()), 'row')} with 0 or no in {{}}"
    return unlinked, [Note(words, listing(map(table.label, found), 3))]


def _pairs_with_ids(table: Table, ids: Sequence[int], names: Sequence[int]) -> Draft:
    """Pairs whose ends have both an id and a name, so that namesakes stay apart."""
    first, second = (people.identities(table, *side) for side in zip(ids, names, strict=True))
    labels: dict[Hashable, object] = {key: name for key, name in first + second if key}
    unlinked, notes = _unlinked_rows(table, ids, table.cells[:, ids])
    rows = zip(first, second, unlinked.tolist(), strict=True)
    draft = Draft.of_ids(labels, [(a, b) for (a, _), (b, _), no in rows if a and b and not no])
    return replace(draft, notes=notes + draft.notes, in_order=False)


def _friends(table: Table, columns: Sequence[int]) -> Draft:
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
    if grid.present(kinds).sum() > 1 and _is_complete(table, links):
        raise HidemeError(
            f"its matrix marks every pair, with {listing(map(repr, grid.text(kinds)), 3, 'or')}."
            " Put 0, or nothing, where two people are not linked."
        )
    how = Note(f"read as a matrix of {count(len(column_names), 'column')}", routine=True)
    return _draft(table, links, np.concatenate([row_names, column_names]), [how])


def _is_complete(table: Table, links: Ints) -> bool:
    """Whether everyone is linked to everyone, which no one means of more than a few people."""
    n_people = int(table.grid.present(links).sum())
    n_pairs = n_people * (n_people - 1) // 2
    if n_people < 4 or len(links) < n_pairs:
        return False
    keys = table.grid.keys[links]
    named = keys[(keys != BLANK).all(axis=1)]
    return Graph.from_links(named, len(table.grid.keys)).n_links == n_pairs


def _draft(table: Table, links: Ints, alone: Ints, notes: list[Note]) -> Draft:
    names, nodes, more = people.numbered(table, links.ravel(), alone)
    return Draft(names, nodes, notes + more)
