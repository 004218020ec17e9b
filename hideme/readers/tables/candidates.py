"""The ways in which a table could be read. None is judged here."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations

from hideme.readers.tables import columns, headings, lists
from hideme.readers.tables.table import MOST_COLUMNS_COMPARED, SAME_PEOPLE, Table

_NEARLY_ONE_EACH = 0.7


@dataclass(frozen=True)
class Reading:
    layout: str
    columns: tuple[int, ...]
    """In the order of --columns."""
    ids: tuple[int, ...] = ()
    """For pairs, the columns that tell namesakes apart."""


def candidates(table: Table, names: list[int]) -> list[Reading]:
    """`names` are the columns that could name people."""
    found = [*_friends(table, names), *_groups(table, names), *_rosters(table, names)]
    lists_read = {reading.columns for reading in found if reading.layout == "friends"}
    return [*(each for each in _pairs(table, names) if each.columns not in lists_read), *found]


def _pairs(table: Table, names: list[int]) -> Iterator[Reading]:
    """Each two columns, but for those that only describe or number the people of two others."""
    likeliest = sorted(names, key=lambda c: table.roles[c] not in headings.PEOPLE)
    pairs = list(combinations(sorted(likeliest[:MOST_COLUMNS_COMPARED]), 2))
    recurring = [pair for pair in pairs if table.shared(*pair) >= SAME_PEOPLE / 2]
    ids: dict[tuple[int, int], tuple[int, ...]] = {}
    dropped = set()
    for people, facts in permutations(sorted(recurring, key=lambda p: -table.shared(*p))[:8], 2):
        if set(people) & set(facts) or people in dropped:
            continue
        variety = columns.values_per_person(table, people, facts)
        if variety >= _NEARLY_ONE_EACH and _are_ids(table, people[0], facts[0]):
            ids[facts] = people
            dropped.add(people)
        elif 0 < variety < _NEARLY_ONE_EACH:
            dropped.add(facts)
    return (Reading("pairs", pair, ids.get(pair, ())) for pair in pairs if pair not in dropped)


def _are_ids(table: Table, ids: int, names: int) -> bool:
    def rank(c: int) -> tuple[bool, ...]:
        is_headed = "id" in headings.words(table.titles[c])
        return table.kinds[c] == "whole", is_headed, "@" in table.sample(c)[0]

    is_name = table.kinds[names] == "text" and table.roles[names] not in headings.NOT_PEOPLE
    return is_name and rank(ids) > rank(names)


def _friends(table: Table, names: list[int]) -> Iterator[Reading]:
    for owner in (c for c in names if c in names[:3] or table.roles[c] == "person"):
        is_headed = table.roles[owner] == "person"
        beside = [c for c in names if c > owner or (is_headed and table.roles[c] == "friend")]
        if len(across := _across(table, owner, beside)) > 1:
            yield Reading("friends", (owner, *across))
        others = (c for c in names[:MOST_COLUMNS_COMPARED] if c != owner and c not in across)
        texts = (c for c in others if table.kinds[c] == "text")
        yield from (
            Reading("friends", (owner, c)) for c in texts if lists.are_friends(table, c, owner)
        )
    starts_with_gap = (table.filled[:, 1] > table.filled[:, 0]).any()
    if table.header is None and starts_with_gap and all(map(table.is_unique, range(table.width))):
        yield Reading("friends-down", tuple(range(table.width)))


def _across(table: Table, owner: int, later: list[int]) -> list[int]:
    """The columns over which a row's list of people runs."""
    later = [c for c in later if table.roles[c] not in headings.NOT_PEOPLE]
    if len(headed := [c for c in later if table.roles[c] == "friend"]) > 1:
        return headed
    for first in later[:3]:
        rest = [c for c in later if c > first and table.kinds[c] == table.kinds[first]]
        rest = [c for c in rest if table.stems[c] in ("", table.stems[first])]
        if any(columns.has_more_people(table, c, owner, first) for c in rest[:3]):
            unheaded = [c for c in range(owner + 1, table.width) if not table.titles[c]]
            alike = [c for c in unheaded if table.kinds[c] == table.kinds[first]]
            listing = (c for c in alike if c > first or columns.starts_lists(table, c))
            return sorted({first, *rest, *listing})
    return []


def _groups(table: Table, names: list[int]) -> Iterator[Reading]:
    roles, every = table.roles, range(table.width)
    texts = [c for c in names if table.kinds[c] == "text" and roles[c] != "other"]
    labels = [c for c in every if roles[c] == "group"]
    headed = [c for c in names if roles[c] in ("person", "friend")]
    people = headed[:1] or [c for c in texts or names if c not in labels]
    complete = [c for c in texts if table.filled[:, c].all()]
    marks = [
        c for c in every if roles[c] != "trait" and not headings.TOTAL.fullmatch(table.titles[c])
    ]
    ticks = [c for c in marks if columns.is_ticks(table, c)]
    if len(ticks) > 1 and (person := (headed or texts or [0])[0]) not in ticks:
        yield Reading("groups", (person, *ticks))
    if labels and people and not (len(ticks) > 1 and set(labels) <= set(ticks)):
        yield Reading("groups", (max(people, key=table.n_distinct), *labels))
    elif 2 in (len(texts), len(complete)):
        yield Reading("groups", tuple(texts if len(texts) == 2 else complete))


def _rosters(table: Table, names: list[int]) -> Iterator[Reading]:
    texts = [c for c in names if table.kinds[c] == "text" and table.roles[c] != "other"]
    headed = [c for c in range(table.width) if table.roles[c] == "group"]
    for label in filter(table.is_unique, (headed or texts)[:1]):
        others = [c for c in names if c != label]
        if across := _across(table, label, others):
            yield Reading("roster", (label, *across))
        listing = (c for c in others[:3] if c in texts and lists.has_lists(table, c))
        yield from (Reading("roster", (label, c)) for c in listing)
    if len(texts) > 1 and all(table.titles[c] and table.is_unique(c) for c in texts):
        yield Reading("roster-columns", tuple(texts))
