"""The columns that say how strongly a row's two people are linked, if at all."""

import re
from collections.abc import Sequence

import numpy as np

from hideme.people.names import count, listing
from hideme.people.notes import Note
from hideme.readers.tables import columns, headings
from hideme.readers.tables.grid import BLANK, MARKS, NUMBERS
from hideme.readers.tables.table import Table
from hideme_detectors.core.arrays import Flags, Ints
from hideme_detectors.core.graph import Graph

_UNNAMED = re.compile(r"[VX]?\d?|[wn]")
"""No heading, or one that R, pandas or a mathematician gives."""


def unlinked_rows(table: Table, chosen: Sequence[int], ends: Ints) -> tuple[Flags, list[Note]]:
    """The rows in which every weight is 0. Chosen columns after the first two are weights."""
    lists_all = table.width > 2 and is_complete(table, ends)
    found = list(chosen[2:]) or _weight_columns(table, tuple(chosen), lists_all)
    unlinked = np.full(len(ends), bool(found))
    for c in found:
        unlinked &= _says_no(table, c, lists_all or table.kinds[c] == "flag")
    if unlinked.any():
        words = f"made no link of {count(int(unlinked.sum()), 'row')} with 0 or no in {{}}"
        return unlinked, [Note(words, listing(map(table.label, found), 3))]
    after = max(chosen) + 1
    if found or after == table.width or table.kinds[after] not in NUMBERS or table.roles[after]:
        return unlinked, []
    n_zeros = int(_says_no(table, after, blank_is_no=False).sum())
    words = f"linked {count(n_zeros, 'row')} with 0 in {{}}, which is not taken for a weight"
    return unlinked, [Note(words, table.label(after))] if n_zeros else []


def is_complete(table: Table, links: Ints) -> bool:
    """Whether everyone is linked to everyone, which no one means of more than a few people."""
    n_people = int(table.grid.present(links).sum())
    n_pairs = n_people * (n_people - 1) // 2
    if n_people < 4 or len(links) < n_pairs:
        return False
    keys = table.grid.keys[links]
    named = keys[(keys != BLANK).all(axis=1)]
    return Graph.from_links(named, len(table.grid.keys)).n_links == n_pairs


def _weight_columns(table: Table, pair: tuple[int, ...], lists_all_pairs: bool) -> list[int]:
    """One column, or one for each kind of tie."""
    marks = [c for c in range(table.width) if c not in pair and table.kinds[c] in MARKS]
    marks = [c for c in marks if table.kinds[c] != "blank" and table.roles[c] != "trait"]
    if named := [c for c in marks if headings.words(table.titles[c]) == ["weight"]]:
        return named[:1]
    ticks = [c for c in marks if columns.is_ticks(table, c)]
    asking = [
        c for c in ticks if table.roles[c] == "friend" and headings.is_heading(table.titles[c])
    ]
    headed = [c for c in marks if table.roles[c] == "weight" or c in asking]
    if lists_all_pairs:
        mixed = [c for c in marks if 0 < table.grid.ticks(table.cells[:, c]).mean() < 1]
        return [c for c in mixed if c in ticks or c in headed] or mixed
    is_unnamed = pair[-1] + 1 in marks and _UNNAMED.fullmatch(table.titles[pair[-1] + 1])
    if headed or not is_unnamed or (table.header is None and pair != (0, 1)):
        return headed
    c = pair[-1] + 1
    are_traits = c + 1 in marks and columns.values_per_person(table, pair, (c, c + 1))
    is_weight = table.kinds[c] != "flag" and table.sample(c) != ["0"] and not _rises(table, c)
    return [c] if is_weight and not are_traits else []


def _says_no(table: Table, column: int, blank_is_no: bool) -> Flags:
    """The rows with a zero or a no. A missing weight is otherwise only unknown."""
    return np.equal(table.grid.amounts(table.cells[:, column], missing=not blank_is_no), 0)


def _rises(table: Table, column: int) -> bool:
    """Whether a column's numbers grow from row to row, as times that start at 0 do."""
    texts = table.grid.text(table.cells[:1000, column])
    steps = np.diff([float(text) for text in texts if text.isdecimal()])
    return bool((steps > 0).sum() > 3 + 10 * (steps < 0).sum())
