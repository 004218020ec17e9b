"""Recognise the layouts in which no two columns share people, mostly by their headings."""

from hideme.names import listing
from hideme.readers.draft import ONLY_CONTACTS, Draft
from hideme.readers.tables import headings, layouts, lists, memberships
from hideme.readers.tables.columns import ONE_COLUMN, AmbiguousError, identifies
from hideme.readers.tables.grid import MARKS
from hideme.readers.tables.table import Table
from hideme_detectors.errors import HidemeError


def without_overlap(table: Table, columns: list[int]) -> Draft:
    """People and their groups, pairs of people who never meet again, or no graph at all."""
    texts = [c for c in columns if table.kinds[c] == "text" and table.roles[c] != "other"]
    return _by_headings(table, columns, texts) or _by_shape(table, columns, texts)


def _by_headings(table: Table, columns: list[int], texts: list[int]) -> Draft | None:
    roles = table.roles
    people = [c for c in columns if roles[c] in ("person", "friend")]
    if labels := [c for c in range(table.width) if roles[c] == "group"]:
        unlabelled = [c for c in texts or columns if c not in labels]
        if people or unlabelled:
            person = people[0] if people else max(unlabelled, key=table.n_distinct)
            return _by_group(table, labels, person)
    if sum("firstname" in headings.words(title) for title in table.titles) > 1:
        raise HidemeError(
            "first and last names are in separate columns. Join each name in one cell."
        )
    if "contact" in roles:
        raise HidemeError(ONLY_CONTACTS)
    marks = [c for c, kind in enumerate(table.kinds) if kind in MARKS]
    ticks = [c for c in marks if table.n_distinct(c) <= 2]
    if len(texts) == 1 and 1 < len(ticks) == table.width - 1 and table.header is not None:
        return memberships.ticked_groups(table, texts[0], ticks)
    friends = [c for c in people[1:] if roles[c] == "friend"]
    if friends or (len(people) == 2 and table.stems[people[0]] == table.stems[people[1]]):
        return linking(table, people[0], friends or people[1:])
    if "id" in roles and table.is_unique(roles.index("id")):
        raise HidemeError(ONLY_CONTACTS)
    return None


def _by_shape(table: Table, columns: list[int], texts: list[int]) -> Draft:
    is_ragged = table.header is None and len(texts) > 2 and not table.filled.all()
    if is_ragged and table.is_unique(texts[0]):
        return memberships.roster(table, texts)
    complete = [c for c in texts if table.filled[:, c].all()]
    for candidates in (texts, complete, columns if table.width == 2 else []):
        if len(candidates) == 2:
            return _two_unrelated_columns(table, *candidates)
    if len(texts) < 2:
        raise HidemeError(ONE_COLUMN.replace("one column", "one column of names"))
    raise HidemeError(
        "no two of its columns name the same people. If it lists only your own contacts, nothing "
        f"says who knows whom. Otherwise choose among {listing(map(table.label, columns))} "
        "with --columns and --layout."
    )


def _by_group(table: Table, labels: list[int], person: int) -> Draft:
    """A roster if each group has one row, and else a row for each member."""
    stems = table.stems[person], ""
    more = [c for c in range(person + 1, table.width) if table.stems[c] in stems]
    if table.is_unique(labels[0]) and (more or lists.has_lists(table, person)):
        return memberships.roster(table, (labels[0], person, *more))
    ids = (c for c in range(table.width) if c != person and _is_id_of(table, c, person))
    return memberships.groups(table, (person, *labels), next(ids, None))


def _is_id_of(table: Table, column: int, person: int) -> bool:
    if table.roles[column] != "id":
        return False
    if table.kinds[column] == "whole" and table.is_unique(column) and not table.is_unique(person):
        return False  # It differs in every row though names repeat, so it only numbers the rows.
    return identifies(table, column, person)


def _two_unrelated_columns(table: Table, first: int, second: int) -> Draft:
    n_first, n_second = table.n_distinct(first), table.n_distinct(second)
    if table.is_unique(first) and lists.has_lists(table, second) and 2 * n_second > n_first:
        if table.roles[first] != "person" or table.roles[second] == "person":
            return memberships.roster(table, (first, second))
    elif not table.is_unique(first) and 2 * n_second <= n_first and table.kinds[second] == "text":
        return memberships.groups(table, (first, second))
    elif table.header is None and (n_first == 1 or table.kinds[first] == "whole"):
        return layouts.pairs(table, (first, second))
    a, b = table.places[[first, second]]
    raise AmbiguousError(
        f"no name stands in both {table.label(first)} and {table.label(second)}. If a row is two"
        " people, give --layout pairs. If it is a person and a group, give --layout groups"
        f" --columns {a},{b}, the person first. A list of only your own contacts has no links"
        " between them, and cannot be used."
    )


def linking(table: Table, owner: int, others: list[int]) -> Draft:
    """Columns that are known to hold a person and those whom they know."""
    first = others[0]
    holds_lists = lists.has_lists(table, first) or lists.lists_people_of(table, first, owner)
    if len(others) > 1 or holds_lists:
        return layouts.friends(table, (owner, *others))
    return layouts.pairs(table, (owner, first))
