"""Work out a table's layout from its headings and from which columns name the same people."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from hideme.names import listing
from hideme.readers import headings, layouts, lists, matrices
from hideme.readers.choices import Choices
from hideme.readers.draft import ONLY_CONTACTS, Draft
from hideme.readers.grid import Grid
from hideme.readers.table import Table, below, trimmed, with_header
from hideme_detectors.errors import HidemeError

ONE_COLUMN = (
    "it has only one column, so nothing says who is linked to whom. Each row needs two names."
)
_SAME_PEOPLE = 0.3
_CLEARLY_WORSE = 0.6
_MOST_COLUMNS_COMPARED = 40


class AmbiguousError(HidemeError):
    """The table holds links, but more than one reading fits."""


def read_grid(grid: Grid, choices: Choices, default: tuple[int, int] | None = None) -> Draft:
    """`default` is the pair of columns to take when nothing else decides, as in an edge list."""
    whole = trimmed(grid)
    if whole.width == 1:
        raise HidemeError(ONE_COLUMN)
    if not len(whole.cells):
        raise HidemeError("it has comments but no links.")
    if (
        choices.layout in (None, "matrix")
        and not choices.columns
        and (found := matrices.read(whole))
    ):
        return found
    if choices.layout == "matrix":
        raise HidemeError(
            "it is no matrix: that needs the same names along the top and down the side."
        )
    table = with_header(whole)
    if not len(table.cells):
        raise HidemeError("it has a header but no links under it.")
    columns = [table.column(wanted) for wanted in _each(choices.columns, table)]
    if len(set(columns)) != len(columns) or len(columns) == 1:
        raise HidemeError("--columns needs two or more different columns, as in --columns A,B.")
    if choices.layout:
        return _as_told(whole, table, choices.layout, columns)
    if columns:
        return _linking(table, columns[0], columns[1:])
    return _inferred(table, default)


def _each(wanted: Sequence[str], table: Table) -> list[str]:
    parts = (([str(one)] if one in table.titles else str(one).split(",")) for one in wanted)
    return [part for each in parts for part in each]


def _as_told(whole: Table, table: Table, layout: str, columns: list[int]) -> Draft:
    if layout == "roster-columns":
        headed = table if table.header is not None else below(whole, 0, True)
        return layouts.roster_columns(headed, columns or range(table.width))
    if not columns:
        columns = _name_columns(table)
        columns = columns if len(columns) > 1 else list(range(table.width))
        if layout == "groups" and table.roles[columns[0]] == "group":
            columns[:2] = columns[1::-1]
        if layout == "pairs" and len(columns) > 2:
            columns = list(_best_pairs(table, columns)[0])
    if layout == "pairs":
        return layouts.pairs(table, columns[:2])
    if layout == "groups":
        return layouts.groups(table, columns)
    return (
        layouts.friends(table, columns) if layout == "friends" else layouts.roster(table, columns)
    )


def _name_columns(table: Table) -> list[int]:
    """The columns that could hold names. Row numbers and dates cannot."""
    possible = [c for c, kind in enumerate(table.kinds) if kind in ("text", "whole")]
    return [c for c in possible if table.kinds[c] == "text" or not _counts_rows(table, c)]


def _counts_rows(table: Table, column: int) -> bool:
    if table.header is None or table.width < 3 or table.roles[column] not in (None, "other"):
        return False
    texts = table.grid.text(table.cells[:50, column])
    return texts in ([str(i + start) for i in range(len(texts))] for start in (0, 1))


def _best_pairs(table: Table, columns: list[int]) -> list[tuple[int, int]]:
    """The pairs of columns that overlap about as much as any do, best first."""
    candidates = [
        (a, b)
        for a, b in combinations(columns[:_MOST_COLUMNS_COMPARED], 2)
        if table.kinds[a] == table.kinds[b]
        and not np.array_equal(table.keys[:, a], table.keys[:, b])
    ]
    scores = {pair: table.overlap(*pair) for pair in candidates}
    ranked = sorted(scores, key=lambda pair: -scores[pair])
    return [p for p in ranked if scores[p] >= _CLEARLY_WORSE * scores[ranked[0]]] or [
        (columns[0], columns[1])
    ]


def _inferred(table: Table, default: tuple[int, int] | None) -> Draft:
    roles = table.roles
    if roles.count("source") == roles.count("target") == 1:
        return layouts.pairs(table, (roles.index("source"), roles.index("target")))
    columns = _name_columns(table)
    texts = [c for c in columns if table.kinds[c] == "text"]
    wholes = [c for c in columns if table.kinds[c] == "whole" and roles[c] != "other"]
    for candidates in (texts, wholes, columns):
        if found := _by_overlap(table, candidates, wholes):
            return found
    if default:
        return layouts.pairs(table, default)
    return _without_overlap(table, columns, texts)


def _by_overlap(table: Table, columns: list[int], wholes: list[int]) -> Draft | None:
    """The layouts in which people stand in more than one column."""
    roles = table.roles
    columns = [c for c in columns if roles[c] not in ("contact", "other")]
    if len(columns) > 2 and not table.titles[columns[-1]] and not table.is_unique(columns[0]):
        columns = [
            c for c in columns if table.titles[c] or table.filled[:, c].mean() > 0.25
        ]  # Strays.
    if len(columns) < 2:
        return None
    if _is_roster_in_columns(table, columns):
        return layouts.roster_columns(table, columns)
    for owner in columns[:3]:
        others = [
            c for c in columns[:_MOST_COLUMNS_COMPARED] if c != owner and table.kinds[c] == "text"
        ]
        listed = [c for c in others if lists.lists_people_of(table, c, owner)]
        if len(listed) > 1:
            raise _ambiguous(table, [(owner, c) for c in listed])
        if listed and not any(
            table.overlap(owner, c) > 0.8 and not table.is_unique(owner)
            for c in others
            if c not in listed
        ):
            return layouts.friends(table, (owner, listed[0]))
    if table.kinds[columns[0]] != table.kinds[columns[1]] and len(columns) == 2:
        return None
    pairs = [pair for pair in _best_pairs(table, columns) if table.overlap(*pair) >= _SAME_PEOPLE]
    if not pairs:
        return None
    linked = sorted({column for pair in pairs for column in pair})
    if (
        table.kinds[linked[0]] == "whole"
        and table.header is None
        and (table.filled.all() or not table.is_unique(0))
    ):
        return layouts.pairs(table, columns[:2])  # Further numbers are weights and times.
    if table.header is not None and (both := _ids_and_names(table, pairs, wholes)):
        return layouts.pairs_with_ids(table, *both)
    if len(pairs) == 1 and not _spreads_across(table, linked):
        return layouts.pairs(table, pairs[0])
    return _across(table, columns, linked, pairs)


def _spreads_across(table: Table, linked: list[int]) -> bool:
    """Whether further friends follow the second column, though few of them have a row."""
    after = linked[-1] + 1
    if after == table.width or table.kinds[after] != table.kinds[linked[0]]:
        return False
    numbered = table.titles[after] and headings.stem(table.titles[after]) == headings.stem(
        table.titles[after - 1]
    )
    return bool(numbered) or (not table.titles[after] and table.is_unique(linked[0]))


def _across(
    table: Table, columns: list[int], linked: list[int], pairs: list[tuple[int, int]]
) -> Draft:
    """Three or more columns of people."""
    first, titles = linked[0], table.titles
    stems = {headings.stem(titles[c]) for c in linked[1:]} - {""}
    rest = [
        c
        for c in range(first + 1, table.width)
        if c in linked or headings.stem(titles[c]) in {*stems, ""}
    ]
    rest = [c for c in rest if table.kinds[c] == table.kinds[first]]
    alike = len(stems) <= 1 or all(table.roles[c] == "friend" for c in linked[1:])
    label = first - 1
    if (
        table.header is None
        and (table.filled[:, 1] > table.filled[:, 0]).any()
        and all(map(table.is_unique, columns))
    ):
        return layouts.friends(_turned(table), range(len(table.cells)))
    if (
        label in columns
        and len(stems | {headings.stem(titles[first])} - {""}) <= 1
        and table.is_unique(label)
    ):
        if table.roles[label] in ("person", "source"):
            return layouts.friends(table, (label, first, *rest))
        if table.roles[label] == "group" or table.overlap(label, first) == 0:
            return layouts.roster(table, (label, first, *rest))
    elif alike and headings.stem(titles[first]) not in stems and (stems or table.is_unique(first)):
        return layouts.friends(table, (first, *rest))
    raise _ambiguous(
        table, pairs, ", or --layout friends if each row lists the friends of its first person"
    )


def _turned(table: Table) -> Table:
    return replace(table, cells=table.cells.T.copy(), lines=table.places, places=table.lines)


def _is_roster_in_columns(table: Table, columns: list[int]) -> bool:
    """Lists of unequal length, side by side, each under a name of its own."""
    if table.header is None or any(
        table.roles[c] not in (None, "group") and headings.is_heading(table.titles[c])
        for c in columns[:1]
    ):
        return False
    filled = table.filled[:, columns]
    top_packed = (filled[:-1] >= filled[1:]).all()
    unequal = len(columns) > 2 or len(set(filled.sum(axis=0).tolist())) > 1
    stems = {headings.stem(table.titles[c]) for c in columns}
    named = len(stems) == len(columns) or all(table.roles[c] == "group" for c in columns)
    plain = all(
        table.titles[c] and table.kinds[c] == "text" and table.roles[c] != "id" for c in columns
    )
    if not (top_packed and unequal and named and plain and all(map(table.is_unique, columns))):
        return False
    return not filled.all() or any(table.overlap(a, b) > 0 for a, b in combinations(columns[:9], 2))


def _ids_and_names(
    table: Table, pairs: list[tuple[int, int]], wholes: list[int]
) -> tuple[tuple[int, int], tuple[int, int]] | None:
    """A second pair of columns whose cells each stand for one name of the first."""
    everyone = [c for c in range(table.width) if c in wholes or table.kinds[c] == "text"]
    for names in pairs[:4]:
        others = [c for c in everyone[:_MOST_COLUMNS_COMPARED] if c not in names]
        ids = [next((c for c in others if _identifies(table, c, name)), None) for name in names]
        a, b = ids
        if a is not None and b is not None and a != b and table.overlap(a, b) >= _SAME_PEOPLE:
            if _holds_ids(table, names[0]):
                return names, (a, b)
            if _holds_ids(table, a):
                return (a, b), names
    return None


def _holds_ids(table: Table, column: int) -> bool:
    first = table.grid.texts[table.values(column)[0]]
    return (
        "id" in map(headings.role, headings.words(table.titles[column]))
        or table.kinds[column] == "whole"
        or "@" in first
    )


def _identifies(table: Table, ids: int, names: int) -> bool:
    both = table.keys[table.filled[:, ids]][:, [ids, names]].astype(np.int64) @ [2**32, 1]
    n_ids = table.n_distinct(ids)
    return len(np.unique(both)) == n_ids and n_ids > 0 and table.n_distinct(names) >= 0.5 * n_ids


def _without_overlap(table: Table, columns: list[int], texts: list[int]) -> Draft:
    """People and their groups, pairs of people who never meet again, or no graph at all."""
    roles = table.roles
    people = [c for c in columns if roles[c] in ("person", "friend")]
    labels = [c for c in range(table.width) if roles[c] == "group"]
    ticks = [
        c
        for c, kind in enumerate(table.kinds)
        if kind in matrices.MARKS and table.titles[c] and table.n_distinct(c) <= 2
    ]
    if "contact" in roles and not labels:
        raise HidemeError(ONLY_CONTACTS)
    if labels and (members := people or [c for c in columns if c not in labels]):
        person = members[0]
        if person > labels[0] and table.is_unique(labels[0]) and table.filled[:, labels[0]].all():
            return layouts.roster(
                table,
                (
                    labels[0],
                    *(c for c in texts if c > labels[0] and (c in members or not table.titles[c])),
                ),
            )
        ids = next(
            (
                c
                for c in columns
                if roles[c] == "id" and c != person and _identifies(table, c, person)
            ),
            None,
        )
        if (
            ids is not None
            and table.kinds[ids] == "whole"
            and table.is_unique(ids)
            and not table.is_unique(person)
        ):
            ids = None  # It numbers the rows.
        return layouts.groups(table, (person, *labels), ids)
    if len(texts) == 1 and len(ticks) > 1 and len(ticks) == table.width - 1:
        return layouts.ticked_groups(table, texts[0], ticks)
    friends = [c for c in people[1:] if roles[c] == "friend"]
    if friends or (len(people) == 2 and len({headings.stem(table.titles[c]) for c in people}) == 1):
        return _linking(table, people[0], friends or people[1:])
    if "id" in roles and table.is_unique(roles.index("id")):
        raise HidemeError(ONLY_CONTACTS)
    if len(texts) == 2 or (len(columns) == 2 == table.width):
        return _two_unrelated_columns(table, *(texts if len(texts) == 2 else columns))
    if len(texts) < 2:
        raise HidemeError(ONE_COLUMN.replace("one column", "one column of names"))
    if table.header is None and table.is_unique(texts[0]) and not table.filled.all():
        return layouts.roster(table, texts)
    raise HidemeError(
        "no two of its columns name the same people. If it lists only your own contacts, nothing"
        f" says who knows whom. Otherwise choose among {listing(map(table.label, columns))} with"
        " --columns and --layout."
    )


def _two_unrelated_columns(table: Table, first: int, second: int) -> Draft:
    n_first, n_second = table.n_distinct(first), table.n_distinct(second)
    if table.is_unique(first) and lists.has_lists(table, second) and 2 * n_second > n_first:
        if table.roles[first] != "person":
            return layouts.roster(table, (first, second))
    elif not table.is_unique(first) and 2 * n_second <= n_first and table.kinds[second] == "text":
        return layouts.groups(table, (first, second))
    elif table.header is None and (n_first == 1 or table.kinds[first] == "whole"):
        return layouts.pairs(table, (first, second))
    a, b = table.places[[first, second]]
    raise AmbiguousError(
        f"no name stands in both {table.label(first)} and {table.label(second)}. If a row is two"
        " people, give --layout pairs. If it is a person and a group, give --layout groups"
        f" --columns {a},{b}, the person first. A list of only your own contacts has no links"
        " between them, and cannot be used."
    )


def _linking(table: Table, owner: int, others: list[int]) -> Draft:
    """Columns that are known to hold a person and those whom they know."""
    if (
        len(others) > 1
        or lists.has_lists(table, others[0])
        or lists.lists_people_of(table, others[0], owner)
    ):
        return layouts.friends(table, (owner, *others))
    return layouts.pairs(table, (owner, others[0]))


def _ambiguous(table: Table, pairs: list[tuple[int, int]], more: str = "") -> AmbiguousError:
    columns = sorted({column for pair in pairs for column in pair})
    a, b = (table.titles[c] or table.places[c] for c in min(pairs))
    return AmbiguousError(
        f"{listing(map(table.label, columns))} all hold people's names. Say which two are linked, "
        f'as in --columns "{a},{b}"{more}.'
    )
