"""Text with a link or a person a line: tell CSV from edge lists and from lines typed by hand."""

import re
from collections.abc import Hashable
from dataclasses import replace
from itertools import pairwise, takewhile

import numpy as np

from hideme.people.names import tidy, unescaped
from hideme.people.notes import Note
from hideme.readers.choices import Choices
from hideme.readers.draft import Draft
from hideme.readers.files.text import SAMPLE_LENGTH
from hideme.readers.freetext import chatcells, chatlogs
from hideme.readers.limits import MAX_CELLS, MAX_ROWS, within
from hideme.readers.lines import delimited, typed
from hideme.readers.lines.delimited import DELIMITERS, MOST_LINES
from hideme.readers.tables.grid import Grid, kind_of, unguarded
from hideme.readers.tables.headings import EXACT
from hideme.readers.tables.inference import read_grid
from hideme.readers.tables.refusals import ONE_COLUMN
from hideme_detectors.errors import HidemeError

_EXACT_HEADER = re.compile(re.escape(EXACT[0]) + f"([{DELIMITERS}])")
_USUAL_HEADER = re.compile(r"source([,\t])target\r?\n")
_NAME_AND_COLON = re.compile(r'^[^,;|\t"]+:\s')
_NUMBERED_LIST = re.compile(r"\d+:[ \d]*")
_BIPARTITE = re.compile(r"% *bip\b")
"""How KONECT starts a list of people and their groups."""
_ATTRIBUTES = re.compile(r" \{[^\r\n]*\}[ \t]*(?![^\r\n])")
_WEIGHT = re.compile(r"""['"]weight['"]: (?:np\.\w+\()?['"]?([-+]?[\d.][\d.e+-]*)""")
_ONLY_WEIGHT = re.compile(r" \{'weight': (\d++(?:\.\d++)?(?:e[-+]\d++)?)\}")
_TWO_WORDS = re.compile(r"[^\s,;|]+ [^\s,;|]+ \{")
_UNKNOWN_WEIGHT = "-1"
"""A link that has no price. An empty cell would be no link where every pair is listed."""
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?.*\r?\n')
_NEARLY_ALL = 0.9
_SOME_WORDS = 0.1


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
        return _with_attributes(text, choices)
    return _by_sample(text, choices)


def _with_attributes(text: str, choices: Choices) -> Draft:
    """Keep the weight as a third column, and drop the other attributes."""
    if not _WEIGHT.search(text):
        return _by_sample(_ATTRIBUTES.sub("", text), choices)
    lines = [line for line in text[:SAMPLE_LENGTH].splitlines()[:500] if " {" in line]
    if all(map(_TWO_WORDS.match, lines)) and not (choices.layout or choices.columns):
        if draft := _with_weight_alone(text, choices):
            return draft
        choices = replace(choices, layout="pairs", columns=("1", "2", "3"))
    return _by_sample(_ATTRIBUTES.sub(_as_weight, text), choices)


def _with_weight_alone(text: str, choices: Choices) -> Draft | None:
    """The usual file, a link and its weight a line. Fractions are slow to read as cells."""
    parts = _ONLY_WEIGHT.split(text)
    pairs, weights = "".join(parts[::2]), parts[1::2]
    if len(weights) != pairs.strip().count("\n") + 1:
        return None
    draft = _by_sample(pairs, replace(choices, layout="pairs", columns=("1", "2")))
    is_aligned = np.size(draft.links) == 2 * len(weights)
    return replace(draft, weights=np.array(weights, float)) if is_aligned else None


def _as_weight(attributes: re.Match[str]) -> str:
    return " " + (found[1] if (found := _WEIGHT.search(attributes[0])) else _UNKNOWN_WEIGHT)


def _exact(text: str, delimiter: str) -> Draft:
    """What `apply` writes when ordinary reading would merge or drop a name."""
    _, *cells = delimited.rows(text, delimiter)
    rows = [[unescaped(unguarded(tidy(cell))) for cell in row[:2]] for row in cells]
    people: dict[Hashable, object] = dict.fromkeys(name for row in rows for name in row if name)
    draft = Draft.of_ids(people, [(row[0], row[1]) for row in rows if len(row) == 2 and all(row)])
    draft.notes.insert(0, Note("read as pairs of exact names from columns 1 and 2", routine=True))
    return draft


def _by_sample(text: str, choices: Choices) -> Draft:
    lines = [line for line in text[:SAMPLE_LENGTH].splitlines() if line.strip(' \t,;"')]
    lines = [line for line in lines if not typed.COMMENT.match(line)][:500] or lines
    candidates = "\t" if choices.format == "tsv" else DELIMITERS
    delimiter, splits = delimited.best_delimiter(lines, candidates)
    with_delimiter = typed.share_with(lines, re.compile(re.escape(delimiter)))
    if typed.share_with(lines, typed.ARROW) >= max(MOST_LINES, with_delimiter):
        # A timed line may be a speaker and a message, so there the arrow proves nothing.
        is_timed = typed.share_with(lines, typed.TIME) >= MOST_LINES
        return read_grid(Grid(typed.joined(text, typed.ARROW)), choices, is_edge_list=not is_timed)
    colons = typed.share_with(lines, _NAME_AND_COLON) >= _NEARLY_ALL
    if splits and not colons:
        return read_grid(Grid(delimited.rows(text, delimiter)), choices)
    return _undelimited(text, lines, choices, colons)


def _undelimited(text: str, lines: list[str], choices: Choices, colons: bool) -> Draft:
    """`lines` is a sample, and `colons` says that they start as `Ada: Bo` does."""
    if _has_one_heading_for_times(lines):
        text, lines = typed.with_times_as_words(text), list(map(typed.with_times_as_words, lines))
    quoted = '"' in text
    rows, all_words = list(typed.words(lines, quoted)), typed.words(typed.uncommented(text), quoted)
    if not colons and _is_edge_list(rows, choices):
        if _BIPARTITE.match(text):
            layout, columns = choices.layout or "groups", choices.columns or ("1", "2")
            choices = replace(choices, layout=layout, columns=columns)
        if any(map(_has_text, rows[1:])) and len(set(map(len, rows))) > 1 and _are_numbered(rows):
            all_words = map(_without_remark, all_words)
        return read_grid(Grid(all_words, prefers_point=True), choices, is_edge_list=True)
    if all(map(_NUMBERED_LIST.fullmatch, lines)):
        return read_grid(
            Grid(typed.words(typed.uncommented(text.replace(":", " ")), False)), choices
        )
    for joint in (typed.COLON, typed.GAP, typed.AND, typed.HYPHEN):
        if typed.share_joined(lines, joint) >= _NEARLY_ALL:
            return read_grid(Grid(typed.joined(text, joint)), choices)
    if max(map(len, text[:SAMPLE_LENGTH].splitlines())) > delimited.LONGEST_CELL:
        raise HidemeError(delimited.OVERLONG)
    if chatcells.share([word for row in rows for word in row]) >= _SOME_WORDS:
        raise chatlogs.refusal(chatlogs.CHAT)
    if choices.layout or choices.columns or _words_recur(rows) or _are_labelled_numbers(rows):
        return read_grid(Grid(all_words), choices)
    raise HidemeError(f"{ONE_COLUMN} Put a comma, a tab or an arrow between them.")


def _has_one_heading_for_times(lines: list[str]) -> bool:
    """Whether the first line is short by just the spaces inside the last line's times."""
    first, last = "".join(lines[:1]), "".join(lines[-1:])
    return len(first.split()) == len(typed.with_times_as_words(last).split()) < len(last.split())


def _are_labelled_numbers(rows: list[list[str]]) -> bool:
    return len(rows) > 2 and all(len(row) == 2 and row[0].isdecimal() for row in rows[1:])


def _has_text(words: list[str]) -> bool:
    return any(kind_of(word) == "text" for word in words)


def _are_numbered(rows: list[list[str]]) -> bool:
    """Whether the lines, but for a heading, start with two whole numbers."""
    numbered = sum(len(row) > 1 and row[0].isdecimal() and row[1].isdecimal() for row in rows[1:])
    return numbered >= _NEARLY_ALL * len(rows[1:])


def _without_remark(words: list[str]) -> list[str]:
    """Words of any number after a line's numbers are a remark, and no columns."""
    return list(takewhile(lambda word: kind_of(word) not in ("text", "flag"), words)) or words


def _is_edge_list(rows: list[list[str]], choices: Choices) -> bool:
    """Whether each line is two numbers, or else two one-word names and then numbers at most."""
    if max(map(len, rows), default=0) < 2:
        return False
    if not any(map(_has_text, rows[1:])) or _are_numbered(rows):
        return True
    paired = sum(len(row) >= 2 and not _has_text(row[2:]) for row in rows)
    is_told = choices.format == "edgelist" or bool(choices.layout or choices.columns)
    are_handles = not any(word.istitle() for row in rows[1:] for word in row[:2])
    recur = _change_sides(rows, 0, 1) or (are_handles and len({row[0] for row in rows}) < len(rows))
    return paired >= _NEARLY_ALL * len(rows) and (is_told or recur)


def _words_recur(rows: list[list[str]]) -> bool:
    """Whether words change places as people do in links. In a list of full names they do not."""
    widths = set(map(len, rows[1:]))
    if len(rows) < 3 or max(widths) < 2:
        return False
    if min(widths) > 3 and not any(_has_text(row[1:]) for row in rows[1:]):
        return True  # A name and its marks, as in a matrix.
    places = range(min(max(widths), 6) if len(widths) == 1 else 2)
    return any(_change_sides(rows, a, b) for a, b in pairwise(places))


def _change_sides(rows: list[list[str]], a: int, b: int) -> bool:
    first, second = ({row[side].lower() for row in rows if len(row) > side} for side in (a, b))
    return len(first & second) >= 0.25 * min(len(first), len(second))
