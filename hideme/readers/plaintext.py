"""Text with a link or a person a line: tell CSV from edge lists and from lines typed by hand."""

import re
from collections.abc import Hashable

from hideme.names import tidy
from hideme.readers import delimited, typed
from hideme.readers.choices import Choices
from hideme.readers.delimited import DELIMITERS, MOST_LINES
from hideme.readers.draft import Draft
from hideme.readers.limits import MAX_CELLS, MAX_ROWS, within
from hideme.readers.tables.columns import ONE_COLUMN
from hideme.readers.tables.grid import Grid, kind_of, unguarded
from hideme.readers.tables.headings import EXACT
from hideme.readers.tables.inference import read_grid
from hideme.readers.text import SAMPLE_LENGTH
from hideme_detectors.errors import HidemeError

_EXACT_HEADER = re.compile(re.escape(EXACT[0]) + f"([{DELIMITERS}])")
_USUAL_HEADER = re.compile(r"source([,\t])target\r?\n")
_NAME_AND_COLON = re.compile(r'^[^,;\t"]+:\s')
_BIPARTITE = re.compile(r"% *bip\b")
"""How KONECT starts a list of people and their groups."""
_ATTRIBUTES = re.compile(r" \{[^\r\n]*\}[ \t]*(?![^\r\n])")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?.*\r?\n')
_NEARLY_ALL = 0.9


def read(text: str, choices: Choices) -> Draft:
    within(max(text.count("\n"), text.count("\r")), MAX_ROWS, "rows")
    if len(text) > MAX_CELLS:  # Counted first, since one line of that many would fill the memory.
        within(max(map(text.count, DELIMITERS + " ")), MAX_CELLS, "cells")
    if told := _EXACT_HEADER.match(text):
        return _exact(text, told[1])
    if told := _USUAL_HEADER.match(text):
        return read_grid(Grid(delimited.rows(text, told[1])), choices)
    if told := _SEPARATOR_LINE.match(text):
        return read_grid(Grid(delimited.rows(text[told.end() - 1 :], told[1])), choices)
    if _ATTRIBUTES.search(text[:SAMPLE_LENGTH]):  # What networkx writes after each link.
        text = _ATTRIBUTES.sub("", text)
    return _by_sample(text, choices)


def _exact(text: str, delimiter: str) -> Draft:
    """What `apply` writes when ordinary reading would merge or drop a name."""
    _, *cells = delimited.rows(text, delimiter)
    rows = [[unguarded(tidy(cell)) for cell in row[:2]] for row in cells]
    people: dict[Hashable, object] = dict.fromkeys(name for row in rows for name in row if name)
    return Draft.of_ids(people, [(row[0], row[1]) for row in rows if len(row) == 2 and all(row)])


def _by_sample(text: str, choices: Choices) -> Draft:
    lines = [line for line in text[:SAMPLE_LENGTH].splitlines() if line.strip(' \t,;"')]
    lines = [line for line in lines if not typed.COMMENT.match(line)][:500] or lines
    candidates = "\t" if choices.format == "tsv" else DELIMITERS
    delimiter, splits = delimited.best_delimiter(lines, candidates)
    with_delimiter = typed.share_with(lines, re.compile(re.escape(delimiter)))
    if typed.share_with(lines, typed.ARROW) >= max(MOST_LINES, with_delimiter):
        return read_grid(Grid(typed.joined(text, typed.ARROW)), choices, (0, 1))
    colons = typed.share_with(lines, _NAME_AND_COLON) >= _NEARLY_ALL
    if splits and not colons:
        return read_grid(Grid(delimited.rows(text, delimiter)), choices)
    quoted = '"' in text
    rows, all_words = list(typed.words(lines, quoted)), typed.words(typed.uncommented(text), quoted)
    if not colons and _is_edge_list(rows, choices):
        if _BIPARTITE.match(text):
            choices = Choices(
                layout=choices.layout or "groups", columns=choices.columns or ("1", "2")
            )
        return read_grid(Grid(all_words), choices, (0, 1))
    for joint in typed.OTHER_JOINTS:
        if typed.share_with(lines, joint) >= _NEARLY_ALL:
            return read_grid(Grid(typed.joined(text, joint)), choices)
    are_handles = len(rows) > 3 and all(word.islower() for row in rows for word in row)
    if choices.layout or (are_handles and _names_recur(rows)):
        return read_grid(Grid(all_words), choices)
    raise HidemeError(f"{ONE_COLUMN} Put a comma, a tab or an arrow between them.")


def _is_edge_list(rows: list[list[str]], choices: Choices) -> bool:
    """Whether each line is two one-word names, and then numbers at most."""

    def has_text(words: list[str]) -> bool:
        return any(kind_of(word) == "text" for word in words)

    if max(map(len, rows), default=0) < 2:
        return False
    if not any(map(has_text, rows[1:])):
        return True
    paired = sum(len(row) >= 2 and not has_text(row[2:]) for row in rows)
    is_told = choices.format == "edgelist" or bool(choices.layout or choices.columns)
    return paired >= _NEARLY_ALL * len(rows) and (is_told or _names_recur(rows))


def _names_recur(rows: list[list[str]]) -> bool:
    """Whether first words come again, as second words or in other lines, as they do in links."""
    first, second = ({row[side].lower() for row in rows if len(row) > 1} for side in (0, 1))
    change_sides = len(first & second) >= 0.25 * min(len(first), len(second))
    are_handles = not any(word.istitle() for word in first | second)
    return change_sides or (are_handles and len(first) < len(rows))
