"""Split CSV and its relatives into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from hideme.readers.files.text import SAMPLE_LENGTH, lines_of
from hideme_detectors.errors import HidemeError

DELIMITERS = "\t;,|"
MOST_LINES = 0.6
"""The share of lines that a separator must split."""
_SHORT_FILE = 12
_LINE_END = re.compile(r"\r\n?|\n")
LONGEST_CELL = csv.field_size_limit()
OVERLONG = f"a cell is longer than the limit of {LONGEST_CELL:,} characters."


def best_delimiter(lines: list[str], candidates: str = DELIMITERS) -> tuple[str, bool]:
    """The delimiter that splits these lines best, and whether it splits enough of them."""
    lines = [line for line in lines if len(line) <= LONGEST_CELL] or lines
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
    is_spaced, n_lines = f"{delimiter} " in text[:SAMPLE_LENGTH].partition("\n")[0], 0
    try:
        while batch := list(islice(reader, 256)):
            is_last = bool(batch[-1]) and batch[-1][-1].endswith("\0")
            if reader.line_num > n_lines + len(batch):
                _refuse_swallowed_rows(batch, delimiter, is_spaced, n_lines + 1)
            if is_last:
                batch.pop()
            n_lines = reader.line_num
            yield batch
    except csv.Error:
        raise HidemeError(
            f"by line {reader.line_num:,}, {OVERLONG} Look for a lone quotation mark."
        ) from None


def _refuse_swallowed_rows(
    batch: list[list[str]], delimiter: str, is_spaced: bool, line: int
) -> None:
    """A cell may have several lines, but not ones that are laid out as rows of the table."""
    width = min((len(row) for row in batch if len(row) > 1), default=2)
    separator = re.compile(re.escape(delimiter) + ("" if is_spaced else "(?! )"))
    for row in batch:
        for cell in row:
            _, *further = _LINE_END.split(cell)
            # The last line ends where the quotation does, which may be in any column.
            like_rows = sum(len(separator.findall(each)) >= width - 1 for each in further)
            if (cell.endswith("\0") and row != ["\0"]) or (
                further and 2 * like_rows >= len(further)
            ):
                raise HidemeError(
                    f"a quotation mark on line {line:,} makes one cell of that line and the rows"
                    " below it. Remove the mark, or close it on its own line."
                )
            line += len(further)
        line += 1
