"""What people leave in a table beside its rows: remarks, totals, merged cells and stray commas."""

import re
from dataclasses import replace

import numpy as np

from hideme.people.names import count
from hideme.people.notes import Note
from hideme.readers.freetext import chatcells
from hideme.readers.tables import columns, headings
from hideme.readers.tables.grid import BLANK, MARKS, kind_of
from hideme.readers.tables.table import Table
from hideme_detectors.core.arrays import Flags, Ints
from hideme_detectors.errors import HidemeError

REMARK = re.compile(
    rf"^{headings.TOTAL.pattern}|^(exported|generated|updated|source:|note)\b"
    r"|\d.* .*|:$|(\S+ ){5}",
    re.IGNORECASE,
)
_OTHER_SEPARATORS = r"\s*[,;|]\s*", r" [-–—] | ?-+> ?", " "
_FEW = 0.25
_FOOTER_ROWS = 4


def sort_lone_cells(table: Table, cells: Ints, links: Ints) -> tuple[Ints, Ints, list[Note]]:
    """Tell links typed with another separator from people without links, and drop remarks."""
    grid, known = table.grid, table.grid.present(links)
    ends, alone, remarks = [], [], 0
    for text in grid.text(cells[(grid.keys[cells] != BLANK) & ~known[grid.keys[cells]]]):
        splits = (re.split(separator, text) for separator in _OTHER_SEPARATORS)
        pairs = (p for p in splits if len(p) == 2 and all(known[grid.key_of(name)] for name in p))
        if pair := next(pairs, None):
            ends += pair
        elif REMARK.search(text):
            remarks += 1
        else:
            alone.append(text)
    n_lone = np.count_nonzero(grid.keys[cells]) - remarks - len(ends) // 2
    notes = [Note(f"skipped {count(remarks, 'remark')}")] if remarks else []
    notes += [Note(f"{count(int(n_lone), 'row')} with one name only")] if n_lone else []
    return grid.encode(ends).reshape(-1, 2), grid.encode(alone), notes


def filled_down(table: Table, ends: Ints) -> Ints:
    """Repeat a first cell that heads a block of rows, as merged cells leave it."""
    first, second = (table.grid.keys[column] != BLANK for column in ends.T)
    gaps, heads = ~first & second, ends[first, 0]
    if gaps.sum() <= _FEW * len(ends) or not first[0]:
        return ends
    if table.grid.present(heads).sum() < len(heads):  # Each block has a head of its own.
        return ends
    source = np.maximum.accumulate(np.where(first, np.arange(len(ends)), 0))
    return np.column_stack([np.where(gaps, ends[source, 0], ends[:, 0]), ends[:, 1]])


def footer_rows(table: Table, ends: Ints) -> tuple[Flags, list[Note]]:
    """The last rows such as `Total, 90`, in which no one comes again and one cell is no name."""
    grid, is_footer = table.grid, np.zeros(len(ends), np.bool_)
    if grid.kind(ends[:, 0]) == grid.kind(ends[:, 1]) == "text":
        earlier = grid.present(ends[:-_FOOTER_ROWS])
        for row in range(max(len(ends) - _FOOTER_ROWS, 1), len(ends)):
            texts = grid.text(ends[row])
            odd = all(texts) and any(kind_of(text) in ("whole", "number", "date") for text in texts)
            is_footer[row] = odd and not earlier[grid.keys[ends[row]]].any()
    skipped = int(is_footer.sum())
    return is_footer, [Note(f"skipped {count(skipped, 'row')} below the table")] if skipped else []


def without_totals(table: Table) -> Table:
    """Drop a last row that has counts under columns of ticks, and a title at most beside them."""
    marks = [c for c in range(table.width) if table.kinds[c] in MARKS]
    marks = [c for c in marks if table.n_distinct(c) <= columns.MOST_MARKS]
    if len(marks) < 2 or len(table.cells) < 2:
        return table
    notes = [*table.notes, Note("skipped a row of totals")]
    above = replace(table, cells=table.cells[:-1], lines=table.lines[:-1], notes=notes)
    ticks, last = [c for c in marks if columns.is_ticks(above, c)], table.cells[-1]
    titles = [text for text in table.grid.text(last) if text and kind_of(text) == "text"]
    n_counts = np.count_nonzero(table.grid.amounts(last[ticks]) > 1)
    is_totals = n_counts + any(map(headings.TOTAL.match, titles)) > 1
    return above if is_totals and len(titles) < 2 else table


def refuse_spilled_names(table: Table, chosen: list[int]) -> None:
    """A few rows with a cell too many mean that a name held the separator and had no quotes."""
    last = table.width - 1
    if table.grid.is_sheet or last in chosen or table.titles[last] or table.kinds[last] != "text":
        return
    if table.places[last] > table.places[last - 1] + 1 or chatcells.share(table.sample(last)):
        return
    spilled = table.filled[:, last] & table.filled[:, chosen].all(axis=1)
    if 0 < spilled.sum() <= _FEW * len(spilled):
        known = table.grid.present(table.cells[~spilled][:, chosen])
        if (odd := spilled & ~known[table.keys[:, chosen]].all(axis=1)).any():
            raise HidemeError(
                f"row {table.lines[odd][0]} has more cells than the others. "
                'Put a name that holds a comma in quotes, as in "Okonta, Jr.".'
            )
