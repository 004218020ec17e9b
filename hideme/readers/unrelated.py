"""Recognise the layouts in which no two columns share people, mostly by their headings."""

from hideme.names import listing
from hideme.readers import headings, layouts, lists, matrices
from hideme.readers.columns import ONE_COLUMN, AmbiguousError, identifies
from hideme.readers.draft import ONLY_CONTACTS, Draft
from hideme.readers.table import Table
from hideme_detectors.errors import HidemeError


def without_overlap(table: Table, columns: list[int]) -> Draft:
    """People and their groups, pairs of people who never meet again, or no graph at all."""
    roles = table.roles
    texts = [c for c in columns if table.kinds[c] == "text" and roles[c] != "other"]
    people = [c for c in columns if roles[c] in ("person", "friend")]
    labels = [c for c in range(table.width) if roles[c] == "group"]
    if labels and (members := people or [c for c in texts or columns if c not in labels]):
        return _by_group(
            table, labels, members[0] if people else max(members, key=table.n_distinct)
        )
    if "contact" in roles:
        raise HidemeError(ONLY_CONTACTS)
    ticks = [
        c
        for c, kind in enumerate(table.kinds)
        if kind in matrices.MARKS and table.n_distinct(c) <= 2
    ]
    if len(texts) == 1 and 1 < len(ticks) == table.width - 1 and table.header is not None:
        return layouts.ticked_groups(table, texts[0], ticks)
    friends = [c for c in people[1:] if roles[c] == "friend"]
    if friends or (len(people) == 2 and len({headings.stem(table.titles[c]) for c in people}) == 1):
        return linking(table, people[0], friends or people[1:])
    if "id" in roles and table.is_unique(roles.index("id")):
        raise HidemeError(ONLY_CONTACTS)
    if (
        table.header is None
        and len(texts) > 2
        and table.is_unique(texts[0])
        and not table.filled.all()
    ):
        return layouts.roster(table, texts)
    for candidates in (
        texts,
        [c for c in texts if table.filled[:, c].all()],
        columns * (table.width == 2),
    ):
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
    stems = {headings.stem(table.titles[person]), ""}
    more = [c for c in range(person + 1, table.width) if headings.stem(table.titles[c]) in stems]
    if table.is_unique(labels[0]) and (more or lists.has_lists(table, person)):
        return layouts.roster(table, (labels[0], person, *more))
    ids = [c for c in range(table.width) if table.roles[c] == "id" and c != person]
    # An id that differs in every row, though names repeat, only numbers the rows.
    ids = [
        c for c in ids if table.kinds[c] != "whole" or table.is_unique(c) <= table.is_unique(person)
    ]
    return layouts.groups(
        table, (person, *labels), next((c for c in ids if identifies(table, c, person)), None)
    )


def _two_unrelated_columns(table: Table, first: int, second: int) -> Draft:
    n_first, n_second = table.n_distinct(first), table.n_distinct(second)
    if table.is_unique(first) and lists.has_lists(table, second) and 2 * n_second > n_first:
        if table.roles[first] != "person" or table.roles[second] == "person":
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


def linking(table: Table, owner: int, others: list[int]) -> Draft:
    """Columns that are known to hold a person and those whom they know."""
    if (
        len(others) > 1
        or lists.has_lists(table, others[0])
        or lists.lists_people_of(table, others[0], owner)
    ):
        return layouts.friends(table, (owner, *others))
    return layouts.pairs(table, (owner, others[0]))
