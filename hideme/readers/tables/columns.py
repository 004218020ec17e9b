"""What a table's columns hold, judged by their cells."""

from itertools import combinations

import numpy as np

from hideme.names import listing
from hideme.readers.tables import headings
from hideme.readers.tables.table import Table
from hideme_detectors.errors import HidemeError

ONE_COLUMN = (
    "it has only one column, so nothing says who is linked to whom. Each row needs two names."
)
SAME_PEOPLE = 0.3
_CLEARLY_WORSE = 0.6
MOST_COLUMNS_COMPARED = 40


class AmbiguousError(HidemeError):
    """The table holds links, but more than one reading fits."""


def name_columns(table: Table) -> list[int]:
    """The columns that could hold names. Row numbers and dates cannot."""
    possible = [c for c, kind in enumerate(table.kinds) if kind in ("text", "whole")]
    return [c for c in possible if table.kinds[c] == "text" or not _counts_rows(table, c)]


def _counts_rows(table: Table, column: int) -> bool:
    if table.header is None or table.width < 3 or table.roles[column] not in (None, "other"):
        return False
    texts = table.grid.text(table.cells[:50, column])
    return texts in ([str(i + start) for i in range(len(texts))] for start in (0, 1))


def best_pairs(table: Table, columns: list[int]) -> list[tuple[int, int]]:
    """The pairs of columns that overlap about as much as any do, best first."""
    candidates = [
        (a, b)
        for a, b in combinations(columns[:MOST_COLUMNS_COMPARED], 2)
        if table.kinds[a] == table.kinds[b]
        and not np.array_equal(table.keys[:, a], table.keys[:, b])
    ]
    scores = {pair: table.overlap(*pair) for pair in candidates}
    ranked = sorted(scores, key=lambda pair: -scores[pair])
    if not ranked:
        return [(columns[0], columns[1])]
    return [pair for pair in ranked if scores[pair] >= _CLEARLY_WORSE * scores[ranked[0]]]


def ids_and_names(
    table: Table, pairs: list[tuple[int, int]], wholes: list[int]
) -> tuple[tuple[int, int], tuple[int, int]] | None:
    """A second pair of columns whose cells each stand for one name of the first."""
    everyone = [c for c in range(table.width) if c in wholes or table.kinds[c] == "text"]
    for names in pairs[:4]:
        others = [c for c in everyone[:MOST_COLUMNS_COMPARED] if c not in names]
        ids = [next((c for c in others if identifies(table, c, name)), None) for name in names]
        a, b = ids
        if a is not None and b is not None and a != b and table.overlap(a, b) >= SAME_PEOPLE:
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


def identifies(table: Table, ids: int, names: int) -> bool:
    both = table.keys[table.filled[:, ids]][:, [ids, names]].astype(np.int64) @ [2**32, 1]
    n_ids = table.n_distinct(ids)
    return len(np.unique(both)) == n_ids and n_ids > 0 and table.n_distinct(names) >= 0.5 * n_ids


def ambiguous(table: Table, pairs: list[tuple[int, int]], more: str = "") -> AmbiguousError:
    columns = sorted({column for pair in pairs for column in pair})
    a, b = (table.titles[c] or table.places[c] for c in min(pairs))
    return AmbiguousError(
        f"{listing(map(table.label, columns))} all hold people's names. Say which two are linked, "
        f'as in --columns "{a},{b}"{more}.'
    )
