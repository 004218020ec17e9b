"""A grid's rows and columns that hold something, and the questions that layouts ask of them."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_lowercase

import numpy as np

from hideme.people.names import fold, listing
from hideme.people.notes import Note
from hideme.readers.freetext import chatcells
from hideme.readers.tables import headings
from hideme.readers.tables.grid import BLANK, Grid, kind_of
from hideme_detectors.core.arrays import Flags, Ints
from hideme_detectors.errors import HidemeError

SAME_PEOPLE = 0.3
MOST_COLUMNS_COMPARED = 16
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
    notes: list[Note]
    _uses: dict[int, Ints] = field(default_factory=dict, init=False)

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

    def sample(self, column: int) -> list[str]:
        """Some of a column's different cells."""
        codes = self.values(column)
        return self.grid.text(np.unique(codes[:: 1 + len(codes) // 200]))

    def uses(self, column: int) -> Ints:
        """How often the column has each key."""
        if column not in self._uses:
            n_keys = len(self._uses[min(self._uses)]) if self._uses else len(self.grid.keys)
            self._uses[column] = np.bincount(self.keys[:, column], None, n_keys).astype(np.int32)
            self._uses[column][BLANK] = 0
        return self._uses[column]

    def n_distinct(self, column: int) -> int:
        return int(np.count_nonzero(self.uses(column)))

    def is_unique(self, column: int) -> bool:
        return bool(self.uses(column).max() <= 1)

    def n_equal(self, a: int, b: int) -> int:
        return int(np.count_nonzero((self.keys[:, a] == self.keys[:, b]) & self.filled[:, a]))

    def n_equal_by_chance(self, a: int, b: int) -> float:
        return float((self.uses(a) / len(self.cells) * self.uses(b)).sum())

    def shared(self, column: int, *others: int) -> float:
        """How far a column has the same different cells as some others, from 0 to 1."""
        own = self.uses(column) > 0
        theirs = np.any([self.uses(c) for c in others[:MOST_COLUMNS_COMPARED]], axis=0)
        both, n_own, n_theirs = (int(np.count_nonzero(x)) for x in (own & theirs, own, theirs))
        return float(both / max(n_own * n_theirs, 1) ** 0.5)

    def recurs(self, column: int) -> bool:
        """Whether a column nearby has many of this one's cells, in other rows."""
        near = (c for c in range(max(column - 4, 0), min(column + 5, self.width)) if c != column)
        alike = (c for c in near if self.shared(column, c) >= SAME_PEOPLE)
        return any(2 * self.n_equal(column, c) < self.uses(column).sum() for c in alike)

    def is_prose(self, column: int) -> bool:
        """Whether a column holds messages or notes. Names that look so would come again."""
        cells = self.values(column)
        share = chatcells.share(self.grid.raw(cells[:: 1 + len(cells) // 200]))
        is_one_odd_name = share * len(cells) < 2 and len(cells) < len(self.cells)
        if (share < 0.15 or is_one_odd_name) and self.roles[column] != "text":
            return False
        is_vouched_for = share < 0.5 or self.roles[column] in headings.PEOPLE
        return not (is_vouched_for and self.recurs(column))

    def may_show(self, column: int, text: str) -> bool:
        """Whether something speaks for a cell being a number, a date or a name, and no message."""
        if not text or self.roles[column] == "text" or self.is_prose(column):
            return not text
        if all(kind_of(cell) != "text" for cell in self.sample(column)):
            is_value = kind_of(text) not in ("text", "flag")
            return is_value and not re.search(r"[^\W\d]{4}|: ", text)
        is_first = "text" not in self.kinds[:column]
        is_capitalised = all(map(chatcells.is_proper_name, self.sample(column)))
        others = (c for c in range(min(self.width, MOST_COLUMNS_COMPARED)) if c != column)
        comes_again = any(self.uses(c)[self.grid.key_of(text)] for c in others)
        is_name = self.roles[column] in (*headings.PEOPLE, "group") or (is_first and is_capitalised)
        is_name = is_name or (self.recurs(column) and (is_capitalised or comes_again))
        return is_name and len(text) <= 40 and not chatcells.share([text])

    def heading(self, column: int) -> str:
        """A column's heading, unless that could be the first of its messages."""
        title, others = self.titles[column], (c for c in range(self.width) if c != column)
        is_sure = (
            self.titles[c] and (self.kinds[c] != "text" or headings.is_heading(self.titles[c]))
            for c in others
        )
        if headings.is_heading(title) or self.may_show(column, title):
            return title
        return title if any(is_sure) and not self.is_prose(column) else ""

    def label(self, column: int) -> str:
        return repr(title) if (title := self.heading(column)) else f"column {self.places[column]}"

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
