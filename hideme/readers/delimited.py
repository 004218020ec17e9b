"""Split CSV and its relatives into rows of cells."""

import csv
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from hideme.readers.text import SAMPLE_LENGTH, lines_of
from hideme_detectors.errors import HidemeError

DELIMITERS = "\t;,|"
MOST_LINES = 0.6
"""The share of lines that a separator must split."""
_SHORT_FILE = 12


def best_delimiter(lines: list[str], candidates: str = DELIMITERS) -> tuple[str, bool]:
    """The delimiter that splits these lines best, and whether it splits enough of them."""
    fits = {delimiter: _fit(lines, delimiter) for delimiter in candidates}
    best = max(fits, key=fits.__getitem__)
    return best, fits[best][0] >= MOST_LINES


def rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return chain.from_iterable(_batches(text, delimiter))


def plain_rows(text: str) -> list[list[str]]:
    """The cells of a table whose meaning is known."""
    delimiter, _ = best_delimiter(text[:SAMPLE_LENGTH].splitlines()[:500])
    return list(rows(text, delimiter))


def _fit(lines: list[str], delimiter: str) -> tuple[float, float]:
    """The share of lines that split with their quotes in place, and the share that split alike."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        split = list(filter(None, reader))
    except csv.Error:
        return 0, 0
    widths = Counter(len(row) for row in split if len(row) > 1)
    if not widths:
        return 0, 0
    torn = sum(any(cell.count('"') % 2 for cell in row) for row in split) / len(split)
    share, alike = widths.total() / len(split), max(widths.values()) / len(split)
    # In a short file, a title and a remark are already a large share of the lines.
    least = MOST_LINES if len(split) < _SHORT_FILE and share > MOST_LINES / 2 else 0
    return max(share - torn / 2, least), alike


def _batches(text: str, delimiter: str) -> Iterator[list[list[str]]]:
    # A lone quotation mark makes one cell of all that follows, and so swallows the end marker.
    reader = csv.reader(chain(lines_of(text), ["\0"]), delimiter=delimiter, skipinitialspace=True)
    try:
        while batch := list(islice(reader, 256)):
            if batch[-1] and batch[-1][-1].endswith("\0") and (last := batch.pop()) != ["\0"]:
                raise csv.Error(f"it runs over the last {last[-1].count(chr(10))} lines")
            yield batch
    except csv.Error as error:
        raise HidemeError(f"a cell has no end: {error}. Look for a lone quotation mark.") from None
