"""Find the table in a grid: its heading row and its body, without titles, comments or blanks."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hideme.names import count, fold, listing
from hideme.readers import headings
from hideme.readers.grid import BLANK, Grid, kind_of
from hideme_detectors.arrays import Flags, Ints
from hideme_detectors.errors import HidemeError

_MOST_ROWS_ABOVE = 30


@dataclass
class Table:
    grid: Grid
    cells: Ints
    """The body."""
    lines: Ints
    """Each row's number in the file."""
    places: Ints
    """Each column's number in the file."""
    header: Ints | None
    notes: list[str]

    @cached_property
    def keys(self) -> Ints:
        return self.grid.keys[self.cells]

    @cached_property
    def filled(self) -> Flags:
        return self.keys != BLANK

    @cached_property
    def titles(self) -> list[str]:
        return [""] * self.width if self.header is None else self.grid.text(self.header)

    @cached_property
    def roles(self) -> list[headings.Role | None]:
        return [headings.role(title) for title in self.titles]

    @cached_property
    def kinds(self) -> list[str]:
        return [self.grid.kind(column) for column in self.cells.T]

    @property
    def width(self) -> int:
        return self.cells.shape[1]

    def values(self, column: int) -> Ints:
        return self.cells[self.filled[:, column], column]

    def n_distinct(self, column: int) -> int:
        return int(np.count_nonzero(self.grid.present(self.cells[:, column])))

    def is_unique(self, column: int) -> bool:
        return self.n_distinct(column) == np.count_nonzero(self.filled[:, column])

    def share_known(self, codes: Ints, known: Flags) -> float:
        keys = self.grid.keys[codes]
        return int(np.count_nonzero(known[keys])) / max(int(np.count_nonzero(keys)), 1)

    def overlap(self, a: int, b: int) -> float:
        """How far two columns name the same people, from 0 to 1."""
        first, second = self.cells[:, a], self.cells[:, b]
        present = self.grid.present
        return max(
            self.share_known(first, present(second)), self.share_known(second, present(first))
        )

    def label(self, column: int) -> str:
        return repr(self.titles[column]) if self.titles[column] else f"column {self.places[column]}"

    def column(self, wanted: str) -> int:
        """The column with this heading, number or letter."""
        titles, wanted = list(map(fold, self.titles)), fold(wanted)
        if wanted and wanted in titles:
            return titles.index(wanted)
        is_letter = len(wanted) == 1 and "a" <= wanted <= "z"
        place = (
            ord(wanted) - ord("a") + 1
            if is_letter
            else int(wanted[:9])
            if wanted.isdecimal()
            else 0
        )
        if place in self.places:
            return self.places.tolist().index(place)
        raise HidemeError(
            f"it has no column {wanted!r}. It has {listing(map(self.label, range(self.width)))}."
        )


def trimmed(grid: Grid) -> Table:
    """The grid without empty rows and columns or comment lines. No heading is chosen yet."""
    cells = grid.cells
    filled = grid.keys[cells] != BLANK
    places = np.flatnonzero([column.any() for column in filled.T])
    if not len(places):
        raise HidemeError("the file is empty.")
    kept = row_counts(filled) > 0
    marked = np.array([text[:1] in ("#", "%") for text in grid.texts])
    if marked.any():
        first = cells[:, places[0]]
        uses = np.bincount(grid.keys[cells].ravel(), minlength=len(grid.keys))
        partnered = row_counts(filled & (uses[grid.keys[cells]] > 1)) > 0
        worded = np.array([len(text) > 1 for text in grid.texts])
        kept &= ~(marked[first] & ~partnered & (worded[first] | (row_counts(filled) == 1)))
    cells = cells if kept.all() else cells[kept]
    cells = cells if len(places) == cells.shape[1] else cells[:, places]
    return Table(
        grid,
        cells,
        np.flatnonzero(kept).astype(np.int32) + 1,
        places.astype(np.int32) + 1,
        None,
        [],
    )


def row_counts(flags: Flags) -> Ints:
    return np.einsum("rc->r", flags, dtype=np.int32)


def below(table: Table, row: int, is_header: bool) -> Table:
    """The table that starts at this row."""
    header, start = table.cells[row] if is_header else None, row + is_header
    cells, lines = table.cells[start:], table.lines[start:]
    notes = [f"skipped {count(row, 'row')} above the table"] if row else []
    if header is not None:
        repeated = row_counts(table.keys[start:] == table.keys[row]) == table.width
        if repeated.any():
            cells, lines = cells[~repeated], lines[~repeated]
    return Table(table.grid, cells, lines, table.places, header, notes)


def with_header(table: Table) -> Table:
    """Split off the titles and the heading row.

    A row is data once it names someone who comes again. Of the rows above that, the heading is
    the one with heading words, or else the last after a blank line.
    """
    grid, keys = table.grid, table.keys
    uses = np.bincount(keys.ravel(), minlength=len(grid.keys))
    numeric = [
        column for column, kind in enumerate(table.kinds) if kind in ("whole", "number", "date")
    ]
    candidates: list[tuple[int, bool]] = []
    first_data = None
    for row in range(min(len(keys), _MOST_ROWS_ABOVE)):
        texts = grid.text(table.cells[row])
        used = np.flatnonzero(table.filled[row]).tolist()
        if len(used) < min(2, table.width):
            continue
        copies = _copies(keys, row) if any(uses[keys[row, used]] > 1) else 1
        fresh = [
            c
            for c in used
            if uses[keys[row, c]] <= copies * np.count_nonzero(keys[row] == keys[row, c])
        ]
        worded = [
            c for c in used if headings.is_heading(texts[c]) and not _is_usual(table, c, texts[c])
        ]
        is_worded = len(worded) == len(used) or any(c in fresh for c in worded)
        misfits = [c for c in numeric if c in used and kind_of(texts[c]) == "text"]
        fits = [
            c
            for c in numeric
            if c in used and c not in misfits and kind_of(texts[c]) == table.kinds[c]
        ]
        if [fold(text) for text in texts[:2]] == ["source", "target"]:
            return below(table, row, True)
        if not is_worded and _is_in_lists(table, row):
            fresh = []
        if not fits and (is_worded or len(fresh) == len(used)):
            candidates.append((row, is_worded or bool(misfits)))
        else:
            first_data = row
            break
    if not candidates:
        return below(table, _titles_end(table, first_data or 0, uses), False)
    width = max(np.count_nonzero(table.filled[row]) for row, _ in candidates)
    rows = [
        (row, sure)
        for row, sure in candidates
        if sure or np.count_nonzero(table.filled[row]) == width
    ]
    after_gap = [row for row, _ in rows if row and table.lines[row] > table.lines[row - 1] + 1]
    worded_rows = [row for row, sure in rows if sure]
    if worded_rows:
        return below(table, max(worded_rows, key=lambda row: (_n_headings(table, row), row)), True)
    found = below(table, after_gap[-1] if after_gap else rows[0][0], True)
    found.notes.append(f"took {listing(map(repr, filter(None, found.titles)), 3)} as headings")
    return found


def _is_usual(table: Table, column: int, text: str) -> bool:
    """Whether people in this column are called like this, as with `Person 1` and `Person 2`."""
    last = set(table.grid.text(table.cells[-20:, column])) - {text}
    return 2 * sum(headings.stem(other) == headings.stem(text) for other in last) > len(last)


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


def _copies(keys: Ints, row: int) -> int:
    """How often a row stands in the table, as a heading does in joined exports."""
    return int(np.count_nonzero(row_counts(keys == keys[row]) == keys.shape[1]))


def _titles_end(table: Table, first_data: int, uses: np.ndarray) -> int:
    """Lone cells above the data are titles, unless they name someone who comes again."""
    named = (row for row in range(first_data) if uses[table.keys[row][table.filled[row]]].max() > 1)
    return next(named, first_data)
