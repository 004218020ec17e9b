"""Text with a link or a person a line: CSV, TSV, edge lists, and lines typed by hand."""

import csv
import io
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from hideme.names import tidy
from hideme.readers.choices import Choices
from hideme.readers.columns import ONE_COLUMN
from hideme.readers.draft import Draft
from hideme.readers.grid import Grid, kind_of, unguarded
from hideme.readers.headings import EXACT
from hideme.readers.inference import read_grid
from hideme.readers.limits import MAX_CELLS, MAX_ROWS, within
from hideme_detectors.errors import HidemeError

_DELIMITERS = "\t;,|"
_ARROW = re.compile(r"\s*(?:<[-=]+>?|[-=]+>|[→←↔⇄⇒⇔⟶⟷➔➜–—]|--)\ufe0f?\s*|\s-\s")
_OTHER_JOINTS = re.compile(r"\s*:\s+"), re.compile(r"(?<=\S) {2,}(?=\S)"), re.compile(r"\s*-\s*")
_BULLET = re.compile(r"^\s*(?:[-*•·]|\d+[.)])\s+(?!-|>)")
_COMMENT = re.compile(r"\s*([#%]|//)")
_ATTRIBUTES = re.compile(r" \{[^\r\n]*\}[ \t]*(?![^\r\n])")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?.*\r?\n')
_MOST_LINES = 0.6
_SAMPLE = 200_000


def read(text: str, choices: Choices) -> Draft:
    within(max(text.count("\n"), text.count("\r")), MAX_ROWS, "rows")
    if len(text) > MAX_CELLS:  # Counted first, since one line of that many would fill the memory.
        within(max(map(text.count, _DELIMITERS + " ")), MAX_CELLS, "cells")
    if text.startswith(EXACT[0]):
        return _exact(text)
    if told := re.match(r"source([,\t])target\r?\n", text):
        return read_grid(Grid(_rows(text, told[1])), choices)
    if told := _SEPARATOR_LINE.match(text):
        return read_grid(Grid(_rows(text[told.end() - 1 :], told[1])), choices)
    if _ATTRIBUTES.search(text[:_SAMPLE]):  # What networkx writes after each link.
        text = _ATTRIBUTES.sub("", text)
    lines = [line for line in text[:_SAMPLE].splitlines() if line.strip(' \t,;"')]
    lines = [line for line in lines if not _COMMENT.match(line)][:500] or lines
    fits = {each: _fit(lines, each) for each in ("\t" if choices.format == "tsv" else _DELIMITERS)}
    delimiter = max(fits, key=fits.__getitem__)
    arrows, split = _share(lines, _ARROW), fits[delimiter][0] >= _MOST_LINES
    if arrows >= _MOST_LINES and arrows >= _share(lines, re.compile(re.escape(delimiter))):
        return read_grid(Grid(_typed(text, _ARROW)), choices, (0, 1))
    colons = _share(lines, re.compile(r"^[^,;\t\"]+:\s")) >= 0.9
    if split and not colons:
        return read_grid(Grid(_rows(text, delimiter)), choices)
    return _spaced(text, lines, choices, colons)


def _exact(text: str) -> Draft:
    """What `apply` writes when ordinary reading would merge or drop a name."""
    rows = [
        [unguarded(tidy(cell)) for cell in row[:2]]
        for row in plain_rows(text, text[len(EXACT[0]) :][:1])[1:]
    ]
    people: dict[Hashable, object] = dict.fromkeys(name for row in rows for name in row if name)
    return Draft.of_ids(people, [(row[0], row[1]) for row in rows if len(row) == 2 and all(row)])


def plain_rows(text: str, delimiter: str = "") -> list[list[str]]:
    """The cells of a table whose meaning is known."""
    lines = text[:_SAMPLE].splitlines()[:500]
    return list(
        _rows(
            text,
            delimiter
            if delimiter in set(_DELIMITERS)
            else max(_DELIMITERS, key=lambda each: _fit(lines, each)),
        )
    )


def _spaced(text: str, lines: list[str], choices: Choices, colons: bool) -> Draft:
    """Lines that have none of the usual delimiters."""
    rows = list(_words(iter(lines), '"' in text))
    numeric = all(kind_of(word) != "text" for row in rows[1:] for word in row)
    paired = sum(len(row) >= 2 and all(kind_of(word) != "text" for word in row[2:]) for row in rows)
    if not colons and (numeric or paired >= 0.9 * len(rows)) and max(map(len, rows), default=0) > 1:
        sure = numeric or choices.format == "edgelist" or _names_recur(rows)
        if sure or choices.layout or choices.columns:
            grid = Grid(_words(_uncommented(text), '"' in text))
            if re.match(r"% *bip\b", text):
                choices = Choices(
                    layout=choices.layout or "groups", columns=choices.columns or ("1", "2")
                )
            return read_grid(grid, choices, (0, 1))
    for joint in _OTHER_JOINTS:
        if _share(lines, joint) >= 0.9:
            return read_grid(Grid(_typed(text, joint)), choices)
    if choices.layout or (
        len(rows) > 3 and all(word.islower() for row in rows for word in row) and _names_recur(rows)
    ):
        return read_grid(Grid(_words(_uncommented(text), '"' in text)), choices)
    raise HidemeError(f"{ONE_COLUMN} Put a comma, a tab or an arrow between them.")


def _names_recur(rows: list[list[str]]) -> bool:
    """Tell `Ada Bo` the link from `Ada Lovelace` the name: in links, words change sides."""
    first, second = ({row[side].lower() for row in rows if len(row) > 1} for side in (0, 1))
    tokens = all(not word.istitle() for word in first | second)
    return len(first & second) >= 0.25 * min(len(first), len(second)) or (
        tokens and len(first) < len(rows)
    )


def _share(lines: Sequence[str], pattern: re.Pattern[str]) -> float:
    return sum(bool(pattern.search(_BULLET.sub("", line))) for line in lines) / max(len(lines), 1)


def _fit(lines: list[str], delimiter: str) -> tuple[float, ...]:
    """How well a delimiter splits these lines: how many, how evenly, and with quotes in place."""
    try:
        rows = [
            row
            for row in csv.reader(
                (line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True
            )
            if row
        ]
    except csv.Error:
        return (0.0,)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return (0.0,)
    torn = sum(any(cell.count('"') % 2 for cell in row) for row in rows) / len(rows)
    share, even = widths.total() / len(rows), widths.most_common(1)[0][1] / len(rows)
    return max(share - torn / 2, _MOST_LINES if len(rows) < 12 and share > 0.3 else 0), even


def _lines(text: str) -> Iterator[str]:
    def pieces() -> Iterator[io.StringIO]:  # One StringIO would hold four bytes for each character.
        start = 0
        while start < len(text):
            end = text.find("\n", start + 2**20) + 1 or len(text)
            yield io.StringIO(text[start:end], newline="")
            start = end

    return chain.from_iterable(pieces())


def _uncommented(text: str) -> Iterable[str]:
    lines = _lines(text)
    return (
        (line for line in lines if not _COMMENT.match(line))
        if re.search("[#%]|//", text)
        else lines
    )


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return chain.from_iterable(_batches(text, delimiter))


def _batches(text: str, delimiter: str) -> Iterator[list[list[str]]]:
    # A lone quotation mark makes one cell of all that follows, and so swallows the end marker.
    reader = csv.reader(chain(_lines(text), ["\0"]), delimiter=delimiter, skipinitialspace=True)
    try:
        while batch := list(islice(reader, 256)):
            if batch[-1] and batch[-1][-1].endswith("\0") and (last := batch.pop()) != ["\0"]:
                raise csv.Error(f"it runs over the last {last[-1].count(chr(10))} lines")
            yield batch
    except csv.Error as error:
        raise HidemeError(f"a cell has no end: {error}. Look for a lone quotation mark.") from None


def _words(lines: Iterable[str], quoted: bool) -> Iterator[list[str]]:
    if quoted:
        return ([a or b for a, b in re.findall(r'"([^"]*)"(?!\S)|(\S+)', line)] for line in lines)
    return map(str.split, lines)


def _typed(text: str, joint: re.Pattern[str]) -> Iterator[list[str]]:
    """`Ada -> Bo -> Cy` is two links."""
    for line in _uncommented(text):
        parts = [
            part.strip().rstrip(";").strip('"“”')
            for part in joint.split(_BULLET.sub("", line).strip())
        ]
        yield from map(list, pairwise(parts)) if len(parts) > 2 and joint is _ARROW else [parts]
