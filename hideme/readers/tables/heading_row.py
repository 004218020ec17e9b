"""Find where a table's body starts: below any titles, and below its heading row if it has one."""

import re
from typing import Literal

import numpy as np

from hideme.people.names import count, fold, listing
from hideme.people.notes import Note
from hideme.readers.tables import headings
from hideme.readers.tables.grid import kind_of
from hideme.readers.tables.table import Table, row_counts
from hideme_detectors.core.arrays import Flags, Ints

Look = Literal["title", "data", "heading", "perhaps a heading"]

_MOST_ROWS_ABOVE = 30
_NUMERIC = ("whole", "number", "date")


def with_header(table: Table) -> Table:
    """Split off the titles and the heading row.

    A row is data once it names someone who comes again. Of the rows above that, the heading is
    the one with heading words, or else the last after a blank line.
    """
    uses = np.bincount(table.keys.ravel(), minlength=len(table.grid.keys)).astype(np.int32)
    rows: dict[Look, list[int]] = {"title": [], "data": [], "heading": [], "perhaps a heading": []}
    for row in range(min(len(table.cells), _MOST_ROWS_ABOVE)):
        if list(map(fold, table.grid.text(table.cells[row, :2]))) == ["source", "target"]:
            return below(table, row, is_header=True)
        rows[_look(table, row, uses)].append(row)
        if rows["data"]:
            break
    if rows["heading"]:
        best = max(rows["heading"], key=lambda row: (_n_headings(table, row), row))
        return below(table, best, is_header=True)
    if rows["perhaps a heading"]:
        found = below(table, _likeliest(table, rows["perhaps a heading"]), is_header=True)
        shown = [repr(found.heading(c) or "…") for c in range(found.width) if found.titles[c]]
        found.notes.append(Note("took {} as headings", listing(shown, 3)))
        return found
    return below(table, _titles_end(table, min(rows["data"], default=0), uses), is_header=False)


def below(table: Table, row: int, is_header: bool) -> Table:
    """The table that starts at this row."""
    header, start = table.cells[row] if is_header else None, row + is_header
    cells, lines = table.cells[start:], table.lines[start:]
    notes = [Note(f"skipped {count(row, 'row')} above the table")] if row else []
    if is_header and not table.filled[row, -1] and table.grid.text(cells[:3, 0]) == ["1", "2", "3"]:
        is_short = table.filled[row, :-1].all() and table.filled[start:].all()
        header = np.roll(table.cells[row], int(is_short))  # R gives its row numbers no heading.
    if is_header and (repeated := _copies(table, row)[start:]).any():
        cells, lines = cells[~repeated], lines[~repeated]
    return Table(table.grid, cells, lines, table.places, header, notes)


def _look(table: Table, row: int, uses: Ints) -> Look:
    """What a row is, by its words, its kinds of cell, and whether its cells come again."""
    texts, used = table.grid.text(table.cells[row]), np.flatnonzero(table.filled[row]).tolist()
    if len(used) < min(2, table.width):
        return "title"
    if row == 0 and used == list(range(1, table.width)) and table.filled[1:, 0].all():
        return "heading"  # As pandas leaves the corner empty, even above numbered columns.
    numeric = {c: kind_of(texts[c]) for c in used if table.kinds[c] in _NUMERIC}
    if any(kind == table.kinds[c] for c, kind in numeric.items()):
        return "data"
    fresh = _never_again(table, row, used, uses)
    worded = {c for c in used if _is_heading(table, c, texts[c])}
    n_known = sum(kind_of(texts[c]) == "text" for c in set(used) - fresh - worded)
    if len(worded) == len(used) or (worded & fresh and n_known < 2):
        return "heading"
    if len(fresh) < len(used) or _is_in_lists(table, row):
        return "data"
    return "heading" if "text" in numeric.values() else "perhaps a heading"


def _never_again(table: Table, row: int, columns: list[int], uses: Ints) -> set[int]:
    """The columns whose cell in this row stands nowhere else but in copies of the row."""
    keys = table.keys[row]
    copies = np.count_nonzero(_copies(table, row)) if (uses[keys[columns]] > 1).any() else 1
    return {c for c in columns if uses[keys[c]] <= copies * np.count_nonzero(keys == keys[c])}


def _copies(table: Table, row: int) -> Flags:
    """The rows that equal this one, as a heading's do in joined exports."""
    return row_counts(table.keys == table.keys[row]) == table.width


def _likeliest(table: Table, rows: list[int]) -> int:
    """Of the widest of these rows, the last after a blank line, or else the first."""
    widths = row_counts(table.filled[rows])
    widest = [row for row, width in zip(rows, widths, strict=True) if width == widths.max()]
    after_gap = [row for row in widest if row and table.lines[row] > table.lines[row - 1] + 1]
    return after_gap[-1] if after_gap else widest[0]


def _is_heading(table: Table, column: int, text: str) -> bool:
    """Heading words, unless the column's people are called so too, as `Person 1` is."""
    if not headings.is_heading(text):
        return False
    last = set(table.grid.text(table.cells[-20:, column])) - {text}
    return 2 * sum(headings.stem(other) == headings.stem(text) for other in last) <= len(last)


def _is_in_lists(table: Table, row: int) -> bool:
    """Whether a row shares a name with the next ones once cells are split at their separators."""

    def names(cells: Ints) -> set[str]:
        parts = (
            part for text in table.grid.raw(cells.ravel()) for part in re.split(r"[,;|\n]", text)
        )
        return {fold(part) for part in parts if kind_of(part.strip()) == "text"} - {""}

    following = table.cells[row + 1 : row + 200, :50]
    others = following[(following != table.cells[row, :50]).any(axis=1)]
    return not names(table.cells[row]).isdisjoint(names(others))


def _n_headings(table: Table, row: int) -> int:
    return sum(map(headings.is_heading, table.grid.text(table.cells[row])))


def _titles_end(table: Table, first_data: int, uses: Ints) -> int:
    """Lone cells above the data are titles, unless they name someone who comes again."""
    named = (row for row in range(first_data) if uses[table.keys[row][table.filled[row]]].max() > 1)
    return next(named, first_data)
