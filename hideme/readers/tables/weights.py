"""The columns that say how strongly a row's two people are linked, if at all."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from hideme.people.names import count, listing
from hideme.people.notes import Note
from hideme.readers.amounts import UnclearError
from hideme.readers.draft import Draft
from hideme.readers.tables import columns, headings
from hideme.readers.tables.grid import BLANK, MARKS, NUMBERS, Grid
from hideme.readers.tables.table import Table
from hideme_detectors.core.arrays import Flags, Ints
from hideme_detectors.core.graph import Graph

_UNNAMED = re.compile(r"[VX]?\d?|[wn]")
"""No heading, or one that R, pandas or a mathematician gives."""
_OTHER_MEASURES = set(
    "date time timestamp since year start end first last duration id no nr index rank code"
    " distance dist km miles metres meters length cost p".split()
)
"""Words that make a heading such as `tie distance` say something else than how much people talk."""
_FEWEST_IDS = 10
_YEAR_OR_DAY = re.compile(r"(19|20)\d\d([01]\d[0-3]\d(\d{4}|\d{6})?)?")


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


def weighed(draft: Draft, table: Table, chosen: Sequence[int], rows: NDArray[np.intp]) -> Draft:
    """The draft, whose first links are these rows, with the weights of the one column of them."""
    found = [c for c in chosen[2:] or _amount_columns(table, chosen) if not _is_flag(table, c)]
    if not found:
        return draft
    labels = listing(map(table.label, found), 3)
    if found[1:]:
        words = "took no weights, since each of {} could give them; choose with --layout pairs"
        draft.notes.append(Note(f"{words} --columns A,B,WEIGHT", labels))
        return draft
    cells = np.full(np.size(draft.links) // 2, BLANK, np.int32)
    cells[: len(rows)] = table.cells[rows, found[0]]
    return from_cells(draft, table.grid, cells, labels)


def from_cells(draft: Draft, grid: Grid, cells: Ints, label: str | None) -> Draft:
    """The draft with a cell's number for each link. `label` is the column's, if it is one."""
    origin, quotes = ("{}", [label]) if label else ("the matrix", [])
    try:
        numbers = grid.numbers(cells)
    except UnclearError as error:
        draft.notes.append(Note(f"took no weights from {origin}, which {error}", *quotes))
        return draft
    # A row with 0 is still here only if another column makes it a link.
    draft.weights = np.where(numbers == 0, np.nan, numbers)
    draft.weights_note = Note(f"weights from {origin}", *quotes, routine=True)
    return draft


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


def _amount_columns(table: Table, pair: Sequence[int]) -> list[int]:
    """The columns that are meant to say how much two people talk, in numbers or not."""

    def is_meant(c: int) -> bool:
        if table.roles[c] != "weight":
            return not table.roles[c] and not _counts_or_dates(table, c)
        said = takewhile("per".__ne__, headings.words(table.titles[c]))
        return _OTHER_MEASURES.isdisjoint(said)

    if found := _weight_columns(table, tuple(pair), lists_all_pairs=False):
        return list(filter(is_meant, found))
    others = (c for c in range(table.width) if c not in pair and table.kinds[c] != "blank")
    return [c for c in others if table.roles[c] == "weight" and is_meant(c)][:1]


def _counts_or_dates(table: Table, column: int) -> bool:
    """Whether a column without a telling heading looks like times, or like the rows' ids."""
    if table.kinds[column] != "whole":
        return False
    sample = table.sample(column)
    if all(map(_YEAR_OR_DAY.fullmatch, sample)) or columns.is_clock(table, column):
        return True
    if len(table.cells) < _FEWEST_IDS or not table.is_unique(column):
        return False
    return bool(np.ptp(table.grid.amounts(table.values(column))) < 2 * len(table.cells))


def _is_flag(table: Table, column: int) -> bool:
    if table.kinds[column] == "flag":
        return True
    is_few = table.n_distinct(column) <= columns.MOST_MARKS
    return is_few and columns.is_ticks(table, column) and bool(_says_no(table, column, False).any())


def _says_no(table: Table, column: int, blank_is_no: bool) -> Flags:
    """The rows with a zero or a no. A missing weight is otherwise only unknown."""
    return np.equal(table.grid.amounts(table.cells[:, column], missing=not blank_is_no), 0)


def _rises(table: Table, column: int) -> bool:
    """Whether a column's numbers grow from row to row, as times that start at 0 do."""
    texts = table.grid.text(table.cells[:1000, column])
    steps = np.diff([float(text) for text in texts if text.isdecimal()])
    return bool((steps > 0).sum() > 3 + 10 * (steps < 0).sum())
