"""The layouts that say who is in which group. The members of a group are all linked."""

from collections.abc import Sequence

import numpy as np

from hideme.readers.draft import Draft, cliques
from hideme.readers.tables import people, repairs
from hideme.readers.tables.grid import BLANK
from hideme.readers.tables.table import Table
from hideme_detectors.arrays import Ints


def groups(table: Table, columns: Sequence[int], ids: int | None = None) -> Draft:
    """A row is a person and one or more of their groups."""
    person, *rest = columns
    table.cells[:, rest[0]] = repairs.filled_down(table, table.cells[:, [rest[0], person]])[:, 0]
    rows, codes = people.listed(table, rest)
    labels = table.grid.keys[codes]
    note = f"linked the members of each group in {table.label(rest[0])}"
    if ids is None:
        return _draft(table, table.cells[rows, person], labels, table.values(person), note)
    identities = people.identities(table, ids, person)
    names = {key: name or key for key, name in identities if key}
    number = {key: node for node, key in enumerate(names)}
    nodes = np.array([number.get(key, -1) for key, _ in identities], np.int32)[rows]
    links = cliques(_by_group(nodes[nodes >= 0], labels[nodes >= 0]))
    return Draft(list(names.values()), links, [*table.notes, note], list(names))


def ticked_groups(table: Table, person: int, columns: Sequence[int]) -> Draft:
    """A row is a person, and a column is a group, ticked for its members."""
    rows, labels = np.nonzero(table.grid.ticks[table.cells[:, list(columns)]])
    members, note = table.cells[rows, person], "linked the people ticked in each column"
    return _draft(table, members, labels.astype(np.int32), table.values(person), note)


def roster(table: Table, columns: Sequence[int]) -> Draft:
    """A row is a group's name, and its members in one cell or across several."""
    label, *rest = columns
    rows, members = people.listed(table, rest)
    labels = np.where(table.filled[rows, label], table.keys[rows, label], -1 - rows)
    return _draft(table, members, labels, members, "linked the members of each row's group")


def roster_columns(table: Table, columns: Sequence[int]) -> Draft:
    """A column is a group, with its members below its heading."""
    rows, labels = np.nonzero(table.filled[:, list(columns)])
    members = table.cells[:, list(columns)][rows, labels]
    note = "linked the members of each column's group"
    return _draft(table, members, labels.astype(np.int32), members, note)


def _draft(table: Table, members: Ints, labels: Ints, everyone: Ints, note: str) -> Draft:
    named = table.grid.keys[members] != BLANK
    names, nodes, notes = people.numbered(table, members[named], everyone)
    return Draft(names, cliques(_by_group(nodes, labels[named])), [*table.notes, note, *notes])


def _by_group(nodes: Ints, labels: Ints) -> list[set[int]]:
    members: dict[int, set[int]] = {}
    for node, label in zip(nodes.tolist(), labels.tolist(), strict=True):
        members.setdefault(label, set()).add(node)
    return list(members.values())
