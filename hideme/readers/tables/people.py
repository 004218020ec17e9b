"""Who the cells of a table name."""

from collections.abc import Sequence

import numpy as np

from hideme.people.names import count
from hideme.people.notes import Note
from hideme.readers.draft import PLACEHOLDER, is_placeholder
from hideme.readers.tables import lists
from hideme.readers.tables.grid import BLANK
from hideme.readers.tables.table import Table
from hideme_detectors.core.arrays import Flags, Ints

_NONE = "none", "nobody", "no one", "no group", "keine", "niemand", "aucun", "ninguno", "nadie"


def numbered(table: Table, codes: Ints, others: Ints) -> tuple[list[str], Ints, list[Note]]:
    """The names in `codes` and `others`, the person of each of `codes`, and notes on merging."""
    others = others[~table.grid.present(codes)[table.grid.keys[others]]]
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


def identities(table: Table, ids: int, names: int) -> list[tuple[str, str]]:
    """Each row's id and name. A name stands in for a missing id, and addresses ignore case."""
    rows = zip(*(table.grid.text(table.cells[:, c]) for c in (ids, names)), strict=True)
    return [((key.lower() if "@" in key else key) or name, name) for key, name in rows]
