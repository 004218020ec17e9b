"""The points for and against each reading of a table.

A reading is accepted if it has `ENOUGH` points, and `CLEAR_LEAD` more than any other.
"""

from collections.abc import Callable

from hideme.readers.tables import columns, headings, lists
from hideme.readers.tables.candidates import Reading
from hideme.readers.tables.table import MOST_COLUMNS_COMPARED, Table

ENOUGH = 2.5
CLEAR_LEAD = 1.0

Evidence = dict[str, float]
"""Points, each under the observation that earns them."""


def weigh(table: Table, reading: Reading, names: list[int], is_edge_list: bool) -> float:
    """`is_edge_list` says that the file's syntax already joins its first two columns."""
    if reading.layout == "pairs":
        return sum(_pairs(table, reading, names, is_edge_list).values())
    return sum(_OTHER_LAYOUTS[reading.layout](table, reading.columns, names).values())


def _pairs(table: Table, reading: Reading, names: list[int], is_edge_list: bool) -> Evidence:
    a, b = reading.columns
    roles, n_rows, shared = table.roles, len(table.cells), table.shared(a, b)
    are_numbers = table.kinds[a] == table.kinds[b] == "whole"
    are_alike, are_headed = columns.look_alike(table, a, b), _headed_as_pair(table, a, b)
    is_declared = are_headed or (is_edge_list and (a, b) == (0, 1))
    starts_row = (a, b) == (0, 1) or (reading.ids == (0, 1))
    is_bare = table.header is None and (are_numbers or is_edge_list or table.n_distinct(a) == 1)
    follows_index = shared and [a, b] == names[:2] and b == a + 1 and roles[0] in (None, "other")
    is_first = (starts_row and (shared or is_bare)) or follows_index
    texts = [c for c in names if table.kinds[c] == "text" and roles[c] not in headings.NOT_PEOPLE]
    varied = [c for c in texts if table.n_distinct(c) > max(map(table.n_distinct, (a, b)))]
    n_equal, by_chance = table.n_equal(a, b), table.n_equal_by_chance(a, b)
    evidence = {
        # Small numbers meet by chance, and names do not, so a few shared names count for much.
        "the same people are in both": 4 * (shared if are_numbers else shared**0.5),
        "the headings name two people": 3 * are_headed,
        "a heading names something else": -4
        * bool({roles[a], roles[b]} & headings.NOT_PEOPLE - {"text"}),
        "they stand side by side": b == a + 1 or bool(reading.ids),
        "they come first": 1.5 * bool(is_first),
        "their cells look different": -4 * (not (are_alike or is_declared) and shared < 0.75),
        "people are linked to themselves": -8 * n_equal / n_rows * (table.width > 2),
        "a further column of people is left out": -5 * _leaves_people_out(table, a, b, names),
    }
    if are_numbers and not are_headed:
        is_code = table.is_unique(a) and 2 * table.n_distinct(b) <= n_rows
        is_chance = table.width > 2 and by_chance >= 2 and by_chance / 3 < n_equal < by_chance * 3
        return evidence | {
            "each person has one of a few codes": -4 * (is_code and not _are_sorted(table, a, b)),
            "nothing marks these numbers as people": -2 * (not is_first),
            "the table has names too": -3 * (len(varied) > 1),
            "they never match, as chance would have them": 2 * (by_chance >= 3 and not n_equal),
            "they match as often as by chance": -3 * is_chance,
            "and as often as ratings do": -2 * (is_chance and 20 * by_chance > n_rows),
        }
    are_sides = n_rows > 7 and all(0.6 * n_rows < table.n_distinct(c) < n_rows for c in (a, b))
    is_log = any(columns.is_clock(table, c) for c in range(min(table.width, a + 4)))
    return evidence | {"both have many people, some twice": 1.5 * (are_sides and not is_log)}


def _are_sorted(table: Table, a: int, b: int) -> bool:
    """Whether each bare row has its lower number first, as programs write links."""
    first, second = table.grid.amounts(table.cells[:1000, [a, b]]).T
    return table.header is None and bool((first < second).all())


def _headed_as_pair(table: Table, a: int, b: int) -> bool:
    first, second = table.roles[a], table.roles[b]
    if table.stems[a] and table.stems[a] == table.stems[b]:
        alike = [c for c in range(table.width) if table.stems[c] == table.stems[a]]
        n_named = sum(table.kinds[c] == "text" for c in alike)
        return first not in headings.NOT_PEOPLE and n_named < 3
    return {first, second} == {"source", "target"} or (
        first in ("person", "source", "id") and second in ("friend", "target")
    )


def _leaves_people_out(table: Table, a: int, b: int, names: list[int]) -> bool:
    others = [c for c in names[:MOST_COLUMNS_COMPARED] if c not in (a, b)]
    owners = (c for c in others if c < a and table.stems[c] != table.stems[a] == table.stems[b])
    are_friends = table.roles[a] == "friend"
    if any(
        columns.is_nominated(table, c) or (are_friends and table.roles[c] == "person")
        for c in owners
    ):
        return True
    if table.is_unique(a) and any(lists.name_people_of(table, c, a) for c in others):
        return True
    return any(columns.has_more_people(table, c, a, b) for c in others)


def _friends(table: Table, chosen: tuple[int, ...], names: list[int]) -> Evidence:
    owner, first, *rest = chosen
    roles, stems = table.roles, table.stems
    is_numbered = bool(rest and stems[first]) and stems[owner] != stems[first] == stems[rest[0]]
    is_headed = (roles[first] == "friend" and stems[first] != stems[owner]) or (
        is_numbered and roles[owner] in (*headings.PEOPLE, "id")
    )
    shared = (
        table.shared(owner, first, *rest) if rest else lists.name_people_of(table, first, owner)
    )
    one_each = table.is_unique(owner)
    before = [c for c in names if c < owner and table.kinds[c] == "text"]
    before = [c for c in before if roles[c] in ("group", "person") or not table.titles[c]]
    others = [c for c in names[:MOST_COLUMNS_COMPARED] if c not in chosen]
    return {
        "the friends have rows of their own": 4 * shared**0.5,
        "the headings name friends": 3 * is_headed,
        "a heading names something else": -4 * (roles[owner] in headings.NOT_PEOPLE),
        "each person has one row": 2 * one_each,
        "nothing sets the first person apart": -4
        * bool(rest and (stems[owner] == stems[first] != "" or not (one_each or stems[first]))),
        "other names stand before it": -4 * any(table.shared(c, owner) or rest for c in before),
        "another list is left out": -7 * any(lists.name_people_of(table, c, owner) for c in others),
        "the person is a list": -7 * any(lists.name_people_of(table, owner, c) for c in others),
        "it is a number, and they are names": -3 * (table.kinds[owner] != table.kinds[first]),
    }


def _groups(table: Table, chosen: tuple[int, ...], names: list[int]) -> Evidence:
    person, label, *rest = chosen
    one_each, is_ticked = table.is_unique(person), bool(rest) and columns.is_ticks(table, label)
    are_few = 2 * table.n_distinct(label) <= table.n_distinct(person)
    others = [c for c in names[:MOST_COLUMNS_COMPARED] if table.kinds[c] == "text" and c != person]
    return {
        "a heading names groups": 3.5 * (table.roles[label] == "group" and not is_ticked),
        "each person has a row of ticks": 3 * (is_ticked and one_each),
        "people are in several of a few groups": 3 * (are_few and not one_each and not is_ticked),
        "the people are in another column too": -6 * any(table.shared(person, c) for c in others),
        "it is an address book": -3 * (is_ticked and "contact" in table.roles),
        "more than remarks stand beside the ticks": -3
        * (is_ticked and _leaves_facts_out(table, chosen, names)),
    }


def _leaves_facts_out(table: Table, chosen: tuple[int, ...], names: list[int]) -> bool:
    """Whether people, groups, or numbers other than the rows' totals stand beside the ticks."""

    def is_fact(c: int) -> bool:
        if table.kinds[c] == "text":
            return table.roles[c] in (*headings.PEOPLE, "group")
        return not columns.ends_in_totals(table.grid.amounts(table.cells[:, [*chosen[1:], c]]))

    marks = [c for c in range(table.width) if table.kinds[c] in ("number", "flag")]
    others = {*names, *(c for c in marks if table.roles[c] != "trait")} - set(chosen)
    return any(map(is_fact, others))


def _roster(table: Table, chosen: tuple[int, ...], names: list[int]) -> Evidence:
    label, first, *rest = chosen
    if rest:
        are_lists = not table.filled[:, chosen].all() or bool(table.stems[first] and rest[1:])
        is_member = table.shared(label, first, *rest) > 0
    else:
        are_lists = 2 * table.n_distinct(first) > table.n_distinct(label)
        is_member = lists.name_people_of(table, first, label) > 0
    is_person = table.roles[label] in headings.PEOPLE and (rest or table.roles[first] != "person")
    return {
        "each row has a list of its own": 3.5 * are_lists,
        "a heading names groups": 4.5 * (table.roles[label] == "group"),
        "the groups are people": -5 * bool(is_member or is_person),
        "the members are no people": -8 * (table.roles[first] in headings.NOT_PEOPLE),
    }


def _roster_columns(table: Table, chosen: tuple[int, ...], names: list[int]) -> Evidence:
    filled, first, roles = table.filled[:, chosen], chosen[0], [table.roles[c] for c in chosen]
    are_uneven = len(set(filled.sum(axis=0).tolist())) > 1
    overlap = len(chosen) > 2 and any(map(table.recurs, chosen[:MOST_COLUMNS_COMPARED]))
    are_names = len({table.stems[c] for c in chosen}) == len(chosen) or set(roles) == {"group"}
    is_worded = roles[0] != "group" and headings.is_heading(table.titles[first])
    return {
        "lists of people stand side by side": 9 * (are_uneven or overlap),
        "a list has gaps": -9 * bool((filled[:-1] < filled[1:]).any()),
        "the headings are no groups' names": -9 * (not are_names or is_worded or "id" in roles),
        "the lists look different": -9 * (not columns.look_alike(table, first, chosen[-1])),
    }


_OTHER_LAYOUTS: dict[str, Callable[[Table, tuple[int, ...], list[int]], Evidence]] = {
    "friends": _friends,
    "friends-down": lambda *_: {"no row of friends could start with a gap": 9},
    "groups": _groups,
    "roster": _roster,
    "roster-columns": _roster_columns,
}
