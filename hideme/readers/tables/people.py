"""Who the cells of a table name."""

from collections.abc import Sequence

import numpy as np

from hideme.people.names import count
from hideme.people.notes import Note
from hideme.readers.draft import PLACEHOLDER, Draft, is_placeholder
from hideme.readers.tables import lists
from hideme.readers.tables.grid import BLANK
from hideme.readers.tables.table import Table
from hideme_detectors.core.arrays import Flags, Ints

_NONE = "none", "nobody", "no one", "no group", "keine", "niemand", "aucun", "ninguno", "nadie"


def numbered(table: Table, codes: Ints, others: Ints) -> tuple[list[str], Ints, list[Note]]:
    """The names in `codes` and `others`, the person of each of `codes`, and notes on merging."""
    others = others[~table.grid.among(others, codes)]
    names, nodes, merged = table.grid.spellings(np.concatenate([codes, others]))
    notes = [Note(f"merged {count(merged, 'other spelling')}")] if merged else []
    if PLACEHOLDER.search("\n".join(names).casefold()):  # Each mention may be someone else.
        for person in [i for i, name in enumerate(names) if is_placeholder(name)]:
            later = np.flatnonzero(nodes == person)[1:]
            nodes[later] = len(names) + np.arange(len(later))
            names += [names[person]] * len(later)
    return names, nodes[: len(codes)], notes


def listed(table: Table, columns: Sequence[int], known: Sequence[int] = ()) -> tuple[Ints, Ints]:
    """The row of each name in these columns, and the name.

    Lists are split into their names, though never inside a name of the columns `known`.
    """
    rows, places = np.nonzero(table.filled[:, list(columns)])
    codes = table.cells[:, list(columns)][rows, places]
    if len(columns) == 1 or any(
        lists.name_people_of(table, c, k) for c in columns[:9] for k in known
    ):
        split = lists.split_cells(table, codes, table.grid.present(table.cells[:, list(known)]))
        rows = np.repeat(rows, list(map(len, split)))
        codes = table.grid.encode(name for names in split for name in names)
    named = table.grid.keys[codes] != BLANK
    rows, codes = rows[named].astype(np.int32), codes[named]
    kept = ~_says_none(table, rows, codes, known)
    return rows[kept], codes[kept]


def _says_none(table: Table, rows: Ints, codes: Ints, known: Sequence[int]) -> Flags:
    """`None` can be a name. It is an answer if it has no row, and never stands beside another."""
    grid = table.grid
    keys, is_alone = grid.keys[codes], np.bincount(rows)[rows] == 1
    is_name = grid.present(table.cells[:, list(known)]) | grid.present(codes[~is_alone])
    return np.isin(keys, list(map(grid.key_of, _NONE))) & ~is_name[keys]


def by_id(table: Table, ids: Sequence[int], names: Sequence[int]) -> tuple[Draft, Ints]:
    """People who have both an id and a name, and each cell's person, or -1 for an empty one.

    A name stands in for a missing id, and addresses ignore case.
    """
    keys, shown = (table.grid.text(table.cells[:, list(each)].ravel()) for each in (ids, names))
    keys = [(k.lower() if "@" in k else k) or name for k, name in zip(keys, shown, strict=True)]
    labels = {key: name or key for key, name in zip(keys, shown, strict=True) if key}
    node_of = {key: node for node, key in enumerate(labels)}
    nodes = np.array([node_of.get(key, -1) for key in keys], np.int32).reshape(-1, len(ids))
    return Draft(list(labels.values()), [], tags=list(labels)), nodes
