"""Recognise the layouts in which the same people stand in more than one column."""

from dataclasses import replace
from itertools import combinations

from hideme.readers.draft import Draft
from hideme.readers.tables import headings, layouts, lists, memberships
from hideme.readers.tables.columns import (
    MOST_COLUMNS_COMPARED,
    SAME_PEOPLE,
    ambiguous,
    best_pairs,
    ids_and_names,
)
from hideme.readers.tables.table import Table

_STRAY = 0.25
_CLEARLY_PAIRED = 0.8


def by_overlap(table: Table, columns: list[int], wholes: list[int]) -> Draft | None:
    """The links, if some of these columns share people. `wholes` may hold their ids."""
    columns = _plausible(table, columns)
    if len(columns) < 2:
        return None
    if _is_roster_in_columns(table, columns):
        return memberships.roster_columns(table, columns)
    for owner in columns[:3]:
        if (listed := _list_column(table, columns, owner)) is not None:
            return layouts.friends(table, (owner, listed))
    if len(columns) == 2 and table.kinds[columns[0]] != table.kinds[columns[1]]:
        return None
    pairs = [pair for pair in best_pairs(table, columns) if table.overlap(*pair) >= SAME_PEOPLE]
    if not pairs:
        return None
    if _is_numbered_edge_list(table, min(pairs)[0]):
        return layouts.pairs(table, columns[:2])
    if table.header is not None and (both := ids_and_names(table, pairs, wholes)):
        return layouts.pairs_with_ids(table, *both)
    if len(pairs) == 1 and not _spreads_across(table, *pairs[0]):
        return layouts.pairs(table, pairs[0])
    return _across(table, columns, pairs)


def _plausible(table: Table, columns: list[int]) -> list[int]:
    """Leave out what a heading calls something else, and a few stray cells beyond the table."""
    columns = [c for c in columns if table.roles[c] not in ("contact", "other")]
    if len(columns) > 2 and not table.titles[columns[-1]] and not table.is_unique(columns[0]):
        return [c for c in columns if table.titles[c] or table.filled[:, c].mean() > _STRAY]
    return columns


def _list_column(table: Table, columns: list[int], owner: int) -> int | None:
    """The column whose cells list the owner's friends, unless a plain column pairs them better."""
    others = [c for c in columns[:MOST_COLUMNS_COMPARED] if c != owner and table.kinds[c] == "text"]
    listed = [c for c in others if lists.lists_people_of(table, c, owner)]
    if len(listed) > 1:
        raise ambiguous(table, [(owner, c) for c in listed])
    if not listed:
        return None
    has_partner = any(table.overlap(owner, c) > _CLEARLY_PAIRED for c in others if c != listed[0])
    return None if has_partner and not table.is_unique(owner) else listed[0]


def _is_numbered_edge_list(table: Table, first: int) -> bool:
    """Whether rows are two numbered people, so that any further numbers are weights and times."""
    could_be_lists = table.is_unique(0) and not table.filled.all()
    return table.header is None and table.kinds[first] == "whole" and not could_be_lists


def _spreads_across(table: Table, first: int, second: int) -> bool:
    """Whether further friends follow the second column, though few of them have a row."""
    third = second + 1
    if third == table.width or table.kinds[third] != table.kinds[first]:
        return False
    if table.titles[third]:
        return table.stems[third] == table.stems[second]
    return table.is_unique(first)


def _across(table: Table, columns: list[int], pairs: list[tuple[int, int]]) -> Draft:
    """Three or more columns of people."""
    if _lists_run_down(table, columns):
        turned = replace(table, cells=table.cells.T.copy(), lines=table.places, places=table.lines)
        return layouts.friends(turned, range(len(table.cells)))
    first, *linked = sorted({column for pair in pairs for column in pair})
    stems = {table.stems[c] for c in linked} - {""}
    later = [c for c in range(first + 1, table.width) if table.kinds[c] == table.kinds[first]]
    rest = [c for c in later if c in linked or table.stems[c] in {*stems, ""}]
    label, first_stem = first - 1, table.stems[first]
    if label in columns and table.is_unique(label) and len({*stems, first_stem} - {""}) <= 1:
        if table.roles[label] in ("person", "source"):
            return layouts.friends(table, (label, first, *rest))
        if table.roles[label] == "group" or table.overlap(label, first) == 0:
            return memberships.roster(table, (label, first, *rest))
    else:
        rest_alike = len(stems) <= 1 or all(table.roles[c] == "friend" for c in linked)
        first_stands_out = first_stem not in stems if stems else table.is_unique(first)
        if rest_alike and first_stands_out:
            return layouts.friends(table, (first, *rest))
    advice = ", or --layout friends if each row lists the friends of its first person"
    raise ambiguous(table, pairs, advice)


def _lists_run_down(table: Table, columns: list[int]) -> bool:
    """Whether each column is a person above their friends. A row could not start with a gap."""
    has_gaps = bool((table.filled[:, 1] > table.filled[:, 0]).any())
    return table.header is None and has_gaps and all(map(table.is_unique, columns))


def _is_roster_in_columns(table: Table, columns: list[int]) -> bool:
    """Lists of unequal length, side by side, each under a name of its own."""
    if not _headed_by_group_names(table, columns) or not all(map(table.is_unique, columns)):
        return False
    filled = table.filled[:, columns]
    has_gaps = (filled[:-1] < filled[1:]).any()
    could_be_pairs = len(columns) == 2 and filled[:, 0].sum() == filled[:, 1].sum()
    if has_gaps or could_be_pairs:
        return False
    return not filled.all() or any(table.overlap(a, b) > 0 for a, b in combinations(columns[:9], 2))


def _headed_by_group_names(table: Table, columns: list[int]) -> bool:
    first, roles = columns[0], table.roles
    if roles[first] not in (None, "group") and headings.is_heading(table.titles[first]):
        return False
    if not all(table.titles[c] and table.kinds[c] == "text" and roles[c] != "id" for c in columns):
        return False
    all_differ = len({table.stems[c] for c in columns}) == len(columns)
    return all_differ or all(roles[c] == "group" for c in columns)
