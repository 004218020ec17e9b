"""Which columns of a table could name people."""

import numpy as np

from hideme.readers.amounts import SECONDS_SINCE_1970
from hideme.readers.tables import headings
from hideme.readers.tables.grid import MARKS, are_counted, kind_of
from hideme.readers.tables.table import MOST_COLUMNS_COMPARED, SAME_PEOPLE, Table, row_counts
from hideme_detectors.core.arrays import Floats

MOST_MARKS = 4
"""A column of ticks has no more different cells than this."""
STRAY = 0.25
"""A column that is less full than this may be stray cells beside the table."""
_SAMPLE = 20_000


def name_columns(table: Table) -> list[int]:
    """Times, row numbers, ticks, fractions and sentences name no one."""

    def names_people(c: int) -> bool:
        if table.kinds[c] == "whole" and table.width > 2 and table.roles[c] not in headings.PEOPLE:
            return not (is_clock(table, c) or counts_rows(table, c) or (c and is_ticks(table, c)))
        starts_bare_row = table.header is None and c < 2 and table.kinds[0] == table.kinds[1]
        is_end = table.kinds[c] == "number" and (
            starts_bare_row or table.roles[c] in headings.PEOPLE
        )
        return (is_end or table.kinds[c] in ("text", "whole")) and not table.is_prose(c)

    return list(filter(names_people, range(table.width)))


def is_ticks(table: Table, column: int) -> bool:
    """Whether a column only says yes or no. Among crosses, one other word is a yes too."""
    if table.kinds[column] not in MARKS or table.n_distinct(column) > MOST_MARKS:
        return False
    grid, codes = table.grid, np.flatnonzero(np.bincount(table.cells[:, column])).astype(np.int32)
    has_words = "text" in map(kind_of, grid.text(codes[grid.ticks(codes)]))
    if has_words and (table.kinds[column] != "flag" or table.n_distinct(column) > 2):
        return False
    return len(table.cells) > 2 and set(grid.amounts(codes).tolist()) <= {0, 1}


def ends_in_totals(amounts: Floats) -> bool:
    """Whether the last column adds up the others, as a pivot table's does in any language."""
    parts, totals = amounts[:, :-1], amounts[:, -1]
    is_larger = totals.max(initial=0) > parts.max(initial=0)
    return bool(is_larger and np.allclose(parts.sum(axis=1), totals))


def is_clock(table: Table, column: int) -> bool:
    """Whether a column holds dates, seconds since 1970, or a sensor's evenly spaced readings."""
    if table.kinds[column] != "whole" or table.recurs(column):
        return table.kinds[column] == "date"
    times = {int(text) for text in table.sample(column) if text.isdecimal() and len(text) < 14}
    if times and all(t in SECONDS_SINCE_1970 or t // 1000 in SECONDS_SINCE_1970 for t in times):
        return True
    return len(times) > 3 and bool(np.gcd.reduce(np.diff(list(times))) >= 10)


def counts_rows(table: Table, column: int) -> bool:
    texts = table.grid.text(table.cells[:50, column])
    if not are_counted(texts):
        return False
    if table.header is not None:
        is_alone = table.stems.count(table.stems[column]) == 1
        return not table.titles[column] or (is_alone and not is_nominated(table, column))
    return bool(column == 0 and len(texts) > 5 and table.filled.all() and table.shared(0, 1) < 0.6)


def is_nominated(table: Table, column: int) -> bool:
    """Whether the numbered columns after this one name its people, as in `id, pal 1, pal 2`."""
    after = [c for c in range(column + 1, table.width) if table.stems.count(table.stems[c]) > 1]
    after = [c for c in after if table.stems[c] and table.roles[c] in (None, "friend")]
    return bool(after) and table.is_unique(column) and table.shared(column, *after) >= 0.8


def look_alike(table: Table, a: int, b: int) -> bool:
    """Whether two columns have about as many capitals, spaces and addresses."""

    def style(column: int) -> list[float]:
        cells = [(t[0].isupper(), " " in t, "@" in t, t.isdecimal()) for t in table.sample(column)]
        return list(np.mean(cells or [(False,) * 4], axis=0))

    return bool(np.abs(np.subtract(style(a), style(b))).max() <= 0.5)


def has_more_people(table: Table, column: int, owner: int, other: int) -> bool:
    """Whether a further column holds people of the sort that these two do."""
    if table.kinds[column] != table.kinds[other] or table.roles[column] in headings.NOT_PEOPLE:
        return False
    shared = max(table.shared(column, owner), table.shared(column, other))
    if table.titles[column]:
        is_sibling = table.stems[column] == table.stems[other] != ""
        return is_sibling or (table.kinds[column] == "text" and shared >= SAME_PEOPLE)
    n_filled, has_row_each = len(table.values(column)), table.is_unique(owner)
    if table.kinds[column] == "whole":
        could_be_friends = shared >= 0.5 and not table.n_equal(column, owner)
        return has_row_each and column > other and (n_filled < len(table.cells) or could_be_friends)
    if not has_row_each and n_filled <= STRAY * len(table.cells):
        return False
    are_varied = 2 * table.n_distinct(column) > n_filled
    return shared >= SAME_PEOPLE or (are_varied and look_alike(table, column, other))


def starts_lists(table: Table, column: int) -> bool:
    """Whether a column has people of the lists after it, and does not just count them."""
    grid, cells, after = table.grid, table.cells[:, column], slice(column + 1, None)
    is_count = np.array_equal(grid.amounts(cells), row_counts(table.filled[:, after]))
    return not is_count and bool(grid.among(cells, table.cells[:, after]).any())


def values_per_person(table: Table, people: tuple[int, ...], facts: tuple[int, ...]) -> float:
    """If `facts` always say the same of the same one of `people`, how varied they are. Else 0.

    Names for ids give nearly 1, and classes or roles much less.
    """
    rows = table.keys[:: 1 + len(table.keys) // _SAMPLE]
    who, what = (rows[:, list(each)].ravel().astype(np.int64) for each in (people, facts))
    who, what = who[(who > 0) & (what > 0)], what[(who > 0) & (what > 0)]
    n_people = len(np.unique(who))
    if not n_people or len(np.unique(who << 32 | what)) > n_people:
        return 0
    return len(np.unique(what)) / n_people


def id_column(table: Table, person: int) -> int | None:
    """The column that tells namesakes in this one apart."""
    for c in range(min(table.width, MOST_COLUMNS_COMPARED)):
        numbers_rows = table.kinds[c] == "whole" and table.is_unique(c) > table.is_unique(person)
        is_id = c != person and table.roles[c] == "id" and not numbers_rows
        if is_id and values_per_person(table, (c,), (person,)) >= 0.5:
            return c
    return None
