"""Recognise the layouts in which the same people stand in more than one column."""

from dataclasses import replace
from itertools import combinations

from hideme.readers import headings, layouts, lists
from hideme.readers.columns import (
    MOST_COLUMNS_COMPARED,
    SAME_PEOPLE,
    ambiguous,
    best_pairs,
    ids_and_names,
)
from hideme.readers.draft import Draft
from hideme.readers.table import Table


def by_overlap(table: Table, columns: list[int], wholes: list[int]) -> Draft | None:
    """The layouts in which people stand in more than one column."""
    roles = table.roles
    columns = [c for c in columns if roles[c] not in ("contact", "other")]
    if len(columns) > 2 and not table.titles[columns[-1]] and not table.is_unique(columns[0]):
        # A few stray cells beyond the table make no column.
        columns = [c for c in columns if table.titles[c] or table.filled[:, c].mean() > 0.25]
    if len(columns) < 2:
        return None
    if _is_roster_in_columns(table, columns):
        return layouts.roster_columns(table, columns)
    for owner in columns[:3]:
        others = [
            c for c in columns[:MOST_COLUMNS_COMPARED] if c != owner and table.kinds[c] == "text"
        ]
        listed = [c for c in others if lists.lists_people_of(table, c, owner)]
        if len(listed) > 1:
            raise ambiguous(table, [(owner, c) for c in listed])
        if listed and not any(
            table.overlap(owner, c) > 0.8 and not table.is_unique(owner)
            for c in others
            if c not in listed
        ):
            return layouts.friends(table, (owner, listed[0]))
    if table.kinds[columns[0]] != table.kinds[columns[1]] and len(columns) == 2:
        return None
    pairs = [pair for pair in best_pairs(table, columns) if table.overlap(*pair) >= SAME_PEOPLE]
    if not pairs:
        return None
    linked = sorted({column for pair in pairs for column in pair})
    if (
        table.kinds[linked[0]] == "whole"
        and table.header is None
        and (table.filled.all() or not table.is_unique(0))
    ):
        return layouts.pairs(table, columns[:2])  # Further numbers are weights and times.
    if table.header is not None and (both := ids_and_names(table, pairs, wholes)):
        return layouts.pairs_with_ids(table, *both)
    if len(pairs) == 1 and not _spreads_across(table, linked):
        return layouts.pairs(table, pairs[0])
    return _across(table, columns, linked, pairs)


def _spreads_across(table: Table, linked: list[int]) -> bool:
    """Whether further friends follow the second column, though few of them have a row."""
    after = linked[-1] + 1
    if after == table.width or table.kinds[after] != table.kinds[linked[0]]:
        return False
    numbered = table.titles[after] and headings.stem(table.titles[after]) == headings.stem(
        table.titles[after - 1]
    )
    return bool(numbered) or (not table.titles[after] and table.is_unique(linked[0]))


def _across(
    table: Table, columns: list[int], linked: list[int], pairs: list[tuple[int, int]]
) -> Draft:
    """Three or more columns of people."""
    first, titles = linked[0], table.titles
    stems = {headings.stem(titles[c]) for c in linked[1:]} - {""}
    rest = [
        c
        for c in range(first + 1, table.width)
        if c in linked or headings.stem(titles[c]) in {*stems, ""}
    ]
    rest = [c for c in rest if table.kinds[c] == table.kinds[first]]
    alike = len(stems) <= 1 or all(table.roles[c] == "friend" for c in linked[1:])
    label = first - 1
    if (
        table.header is None
        and (table.filled[:, 1] > table.filled[:, 0]).any()
        and all(map(table.is_unique, columns))
    ):
        return layouts.friends(_turned(table), range(len(table.cells)))
    if (
        label in columns
        and len(stems | {headings.stem(titles[first])} - {""}) <= 1
        and table.is_unique(label)
    ):
        if table.roles[label] in ("person", "source"):
            return layouts.friends(table, (label, first, *rest))
        if table.roles[label] == "group" or table.overlap(label, first) == 0:
            return layouts.roster(table, (label, first, *rest))
    elif alike and headings.stem(titles[first]) not in stems and (stems or table.is_unique(first)):
        return layouts.friends(table, (first, *rest))
    raise ambiguous(
        table, pairs, ", or --layout friends if each row lists the friends of its first person"
    )


def _turned(table: Table) -> Table:
    return replace(table, cells=table.cells.T.copy(), lines=table.places, places=table.lines)


def _is_roster_in_columns(table: Table, columns: list[int]) -> bool:
    """Lists of unequal length, side by side, each under a name of its own."""
    if table.header is None or any(
        table.roles[c] not in (None, "group") and headings.is_heading(table.titles[c])
        for c in columns[:1]
    ):
        return False
    filled = table.filled[:, columns]
    top_packed = (filled[:-1] >= filled[1:]).all()
    unequal = len(columns) > 2 or len(set(filled.sum(axis=0).tolist())) > 1
    stems = {headings.stem(table.titles[c]) for c in columns}
    named = len(stems) == len(columns) or all(table.roles[c] == "group" for c in columns)
    plain = all(
        table.titles[c] and table.kinds[c] == "text" and table.roles[c] != "id" for c in columns
    )
    if not (top_packed and unequal and named and plain and all(map(table.is_unique, columns))):
        return False
    return not filled.all() or any(table.overlap(a, b) > 0 for a, b in combinations(columns[:9], 2))
