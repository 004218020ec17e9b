"""A grid's rows and columns that hold something, and the questions that layouts ask of them."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

import numpy as np

from hideme.names import fold, listing
from hideme.readers.tables import headings
from hideme.readers.tables.grid import BLANK, Grid
from hideme_detectors.arrays import Flags, Ints
from hideme_detectors.errors import HidemeError

_LETTERS = {letter: place for place, letter in enumerate(ascii_lowercase, 1)}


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
    def stems(self) -> list[str]:
        return [headings.stem(title) for title in self.titles]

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
        place = int(wanted[:9]) if wanted.isdecimal() else _LETTERS.get(wanted, 0)
        if place in self.places:
            return self.places.tolist().index(place)
        raise HidemeError(
            f"it has no column {wanted!r}. It has {listing(map(self.label, range(self.width)))}."
        )


def trimmed(grid: Grid) -> Table:
    """The grid without empty rows and columns or comment lines. No heading is chosen yet."""
    filled = grid.keys[grid.cells] != BLANK
    places = np.flatnonzero([column.any() for column in filled.T]).astype(np.int32)
    if not len(places):
        raise HidemeError("the file is empty.")
    kept = (row_counts(filled) > 0) & ~_comments(grid, filled, grid.cells[:, places[0]])
    cells = grid.cells if kept.all() else grid.cells[kept]
    cells = cells if len(places) == cells.shape[1] else cells[:, places]
    lines = np.flatnonzero(kept).astype(np.int32) + 1
    return Table(grid, cells, lines, places + 1, header=None, notes=[])


def row_counts(flags: Flags) -> Ints:
    return np.einsum("rc->r", flags, dtype=np.int32)


def _comments(grid: Grid, filled: Flags, first_cells: Ints) -> Flags:
    """The rows that start with # or %, unless they name someone who comes again.

    A lone # beside other cells heads a column of row numbers.
    """
    marked = np.array([text[:1] in ("#", "%") for text in grid.texts])[first_cells]
    if not marked.any():
        return marked
    keys = grid.keys[grid.cells]
    comes_again = row_counts(filled & (np.bincount(keys.ravel())[keys] > 1)) > 0
    is_lone_mark = np.array([len(text) == 1 for text in grid.texts])[first_cells]
    return marked & ~comes_again & ~(is_lone_mark & (row_counts(filled) > 1))
