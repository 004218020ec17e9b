"""The layouts that say who is in which group. The members of a group are all linked."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hideme.people.names import listing
from hideme.people.notes import Note
from hideme.readers.draft import Draft, cliques
from hideme.readers.tables import people, repairs
from hideme.readers.tables.columns import id_column, is_ticks
from hideme.readers.tables.grid import BLANK
from hideme.readers.tables.table import Table
from hideme_detectors.core.arrays import Ints


def groups(table: Table, columns: Sequence[int]) -> Draft:
    """A row is a person and one or more of their groups, or a tick under each group."""
    person, *rest = columns
    if len(rest) > 1 and all(is_ticks(table, c) for c in rest):
        ticked, under = np.nonzero(table.grid.ticks(table.cells[:, rest]))
        draft = _draft(table, table.cells[ticked, person], under, table.values(person))
        others = [table.label(c) for c in range(table.width) if c not in columns]
        draft.notes += [Note("left out {}", listing(others, 3))] if others else []
        return draft
    ids = id_column(table, person)
    table.cells[:, rest[0]] = repairs.filled_down(table, table.cells[:, [rest[0], person]])[:, 0]
    rows, codes = people.listed(table, rest)
    labels = table.grid.keys[codes]
    if ids is None:
        return _draft(table, table.cells[rows, person], labels, table.values(person))
    draft, nodes = people.by_id(table, [ids], [person])
    return replace(draft, links=_links(nodes[rows, 0], labels))


def roster(table: Table, columns: Sequence[int]) -> Draft:
    """A row is a group's name, and its members in one cell or across several."""
    label, *rest = columns
    rows, members = people.listed(table, rest)
    labels = np.where(table.filled[rows, label], table.keys[rows, label], -1 - rows)
    return _draft(table, members, labels, members)


def roster_columns(table: Table, columns: Sequence[int]) -> Draft:
    """A column is a group, with its members below its heading."""
    rows, labels = np.nonzero(table.filled[:, list(columns)])
    members = table.cells[:, list(columns)][rows, labels]
    return _draft(table, members, labels, members)


def _draft(table: Table, members: Ints, labels: NDArray[np.integer], everyone: Ints) -> Draft:
    named = table.grid.keys[members] != BLANK
    names, nodes, notes = people.numbered(table, members[named], everyone)
    return Draft(names, _links(nodes, labels[named]), notes)


def _links(nodes: Ints, labels: NDArray[np.integer]) -> ArrayLike:
    members: dict[int, set[int]] = {}
    for node, label in zip(nodes.tolist(), labels.tolist(), strict=True):
        members.setdefault(label, set()).add(node)
    return cliques([group - {-1} for group in members.values()])
