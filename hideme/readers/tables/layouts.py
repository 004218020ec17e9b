"""The layouts that say who knows whom."""

from collections.abc import Hashable, Sequence

import numpy as np

from hideme.names import listing
from hideme.readers.draft import Draft
from hideme.readers.tables import headings, people, repairs
from hideme.readers.tables.grid import BLANK, MARKS
from hideme.readers.tables.table import Table, row_counts
from hideme_detectors.arrays import Ints
from hideme_detectors.errors import HidemeError
from hideme_detectors.graph import Graph


def pairs(table: Table, columns: Sequence[int]) -> Draft:
    """A row is a link. A row with one name is a person without links."""
    chosen = list(columns)
    repairs.refuse_spilled_names(table, chosen)
    ends = table.cells if chosen == list(range(table.width)) else table.cells[:, chosen]
    ends, notes = repairs.without_footer(table, ends)
    if (answers := _answer_column(table, chosen, ends)) is not None:
        linked = table.grid.ticks[table.cells[:, answers]]
        notes = [f"linked the pairs that {table.label(answers)} marks"]
        return _draft(table, ends[linked], ends.ravel(), notes)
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
    grid = table.grid
    rows, columns = np.nonzero(grid.ticks[marks])
    links = np.column_stack([row_names[rows], column_names[columns]])
    between = grid.keys[links[:, 0]] != grid.keys[links[:, 1]]
    kinds = np.unique(marks[rows, columns][between])
    if grid.present(kinds).sum() > 1 and _is_complete(table, links):
        raise HidemeError(
            f"its matrix marks every pair, with {listing(map(repr, grid.text(kinds)), 3, 'or')}."
            " Put 0, or nothing, where two people are not linked."
        )
    return _draft(table, links, np.concatenate([row_names, column_names]), ["read as a matrix"])


def _answer_column(table: Table, chosen: list[int], ends: Ints) -> int | None:
    """The one column that says whether a row's two people are linked at all.

    Weights are otherwise ignored, so its heading must ask just that, or all pairs must be listed.
    """
    others = [c for c in range(table.width) if c not in chosen and table.kinds[c] in MARKS]
    if not others or len(ends) < len(table.cells):
        return None
    if not _is_complete(table, ends):
        asking = [c for c in others if table.kinds[c] == "flag" and table.roles[c] == "friend"]
        others = [c for c in asking if headings.is_heading(table.titles[c])]
    mixed = [c for c in others if len(set(table.grid.ticks[table.cells[:, c]].tolist())) == 2]
    return mixed[0] if len(mixed) == 1 else None


def _is_complete(table: Table, links: Ints) -> bool:
    """Whether everyone is linked to everyone, which no one means of more than a few people."""
    n_people = int(table.grid.present(links).sum())
    n_pairs = n_people * (n_people - 1) // 2
    if n_people < 4 or len(links) < n_pairs:
        return False
    keys = table.grid.keys[links]
    named = keys[(keys != BLANK).all(axis=1)]
    return Graph.from_links(named, len(table.grid.keys)).n_links == n_pairs


def _draft(table: Table, links: Ints, alone: Ints, notes: list[str]) -> Draft:
    names, nodes, more = people.numbered(table, links.ravel(), alone)
    return Draft(names, nodes, [*table.notes, *notes, *more])
