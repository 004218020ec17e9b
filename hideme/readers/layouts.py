"""Turn a table whose layout is known into people and links."""

import re
from collections.abc import Hashable, Sequence

import numpy as np

from hideme.names import count
from hideme.readers import lists
from hideme.readers.draft import PLACEHOLDER, Draft, cliques, is_placeholder
from hideme.readers.grid import BLANK, kind_of
from hideme.readers.table import Table, row_counts
from hideme_detectors.arrays import Flags, Ints
from hideme_detectors.errors import HidemeError

_NO_LINK = {"false", "no", "n", "falsch", "nein", "non", "na", "nan", "."}
_REMARK = re.compile(
    r"^(total|sum|count|summe|gesamt|exported|generated|updated|source:|note)\b|\d.* .*|:$|(\S+"
    r" ){5}",
    re.I,
)
_FEW = 0.25
_FOOTER_ROWS = 4


def pairs(table: Table, columns: Sequence[int]) -> Draft:
    """A row is a link. A row with one name is a person without links."""
    grid, chosen = table.grid, list(columns)
    ends = table.cells if chosen == list(range(table.width)) else table.cells[:, chosen]
    _refuse_spilled_names(table, chosen)
    ends, notes = _without_footer(table, ends)
    ends = _filled_down(table, ends)
    whole = row_counts(grid.keys[ends] != BLANK) == 2
    if whole.all():
        return _draft(table, ends, ends[:0, 0], notes)
    known, mended, alone, remarks = grid.present(ends[whole]), [], [], 0
    halves = ends[~whole].ravel()
    for text in grid.text(halves[grid.keys[halves] != BLANK]):
        splits = [
            re.split(separator, text) for separator in (r"\s*[,;|]\s*", r" [-–—] | ?-+> ?", " ")
        ]
        pair = next(
            (p for p in splits if len(p) == 2 and all(known[grid.key_of(n)] for n in p)), None
        )
        if known[grid.key_of(text)]:
            continue
        if pair:  # A line that was typed with another separator.
            mended += pair
        elif _REMARK.search(text):
            remarks += 1
        else:
            alone.append(text)
    notes += [f"skipped {count(remarks, 'remark')}"] if remarks else []
    notes += [f"{count(len(alone), 'row')} with one name only"] if alone else []
    links = np.concatenate([ends[whole], grid.encode(mended).reshape(-1, 2)])
    return _draft(table, links, grid.encode(alone), notes)


def pairs_with_ids(table: Table, ids: Sequence[int], names: Sequence[int]) -> Draft:
    """Pairs whose ends have both an id and a name, so that namesakes stay apart."""
    labels: dict[Hashable, object] = {}
    ends = []
    for id_column, name_column in zip(ids, names, strict=True):
        keys = _identities(table, id_column, name_column)
        labels |= dict(zip(keys, table.grid.text(table.cells[:, name_column]), strict=True))
        ends.append(keys)
    labels.pop("", None)
    draft = Draft.of_ids(labels, [link for link in zip(*ends, strict=True) if all(link)])
    draft.in_order = False
    return draft


def friends(table: Table, columns: Sequence[int]) -> Draft:
    """A row is a person, and their friends in one cell or across several."""
    owner, *rest = columns
    rows, names = _listed(table, rest, table.grid.present(table.cells[:, owner]))
    links = np.column_stack([table.cells[rows, owner], names])
    if (nameless := table.grid.keys[links[:, 0]] == BLANK).any():
        raise HidemeError(
            f"row {table.lines[rows[nameless][0]]} lists friends, but {table.label(owner)} is empty"
            " there."
        )
    alone = table.values(owner)
    listed = table.grid.present(links)
    alone = alone[
        [
            listed[table.grid.keys[code]] or not _REMARK.search(table.grid.texts[code])
            for code in alone
        ]
    ]
    return _draft(table, links, alone, [f"read as friends of {table.label(owner)}"])


def matrix(table: Table, row_names: Ints, column_names: Ints, marks: Ints) -> Draft:
    rows, columns = np.nonzero(_is_mark(table)[marks])
    links = np.column_stack([row_names[rows], column_names[columns]])
    return _draft(table, links, np.concatenate([row_names, column_names]), ["read as a matrix"])


def groups(table: Table, columns: Sequence[int], ids: int | None = None) -> Draft:
    """A row is a person and one or more of their groups."""
    person, *rest = columns
    table.cells[:, rest[:1]] = _filled_down(table, table.cells[:, [rest[0], person]])[:, :1]
    rows, labels = _listed(table, rest, table.grid.present(table.cells[:, :0]))
    note = f"linked the members of each group in {table.label(rest[0])}"
    if ids is None:
        return _memberships(
            table, table.cells[rows, person], table.grid.keys[labels], table.values(person), note
        )
    keys = _identities(table, ids, person)
    names = dict(zip(keys, table.grid.text(table.cells[:, person]), strict=True))
    names.pop("", None)
    number = {key: node for node, key in enumerate(names)}
    people = np.array([number.get(key, -1) for key in keys], np.int32)[rows]
    links = cliques(_by_group(people[people >= 0], table.grid.keys[labels][people >= 0]))
    return Draft(
        [name or key for key, name in names.items()], links, [*table.notes, note], list(names)
    )


def ticked_groups(table: Table, person: int, columns: Sequence[int]) -> Draft:
    """A row is a person, and a column is a group, ticked for its members."""
    rows, labels = np.nonzero(_is_mark(table)[table.cells[:, list(columns)]])
    note = "linked the people ticked in each column"
    return _memberships(
        table, table.cells[rows, person], labels.astype(np.int32), table.values(person), note
    )


def roster(table: Table, columns: Sequence[int]) -> Draft:
    """A row is a group's name, and its members in one cell or across several."""
    label, *rest = columns
    rows, members = _listed(table, rest, table.grid.present(table.cells[:, :0]))
    labels = np.where(table.filled[rows, label], table.keys[rows, label], -1 - rows)
    return _memberships(table, members, labels, members, "linked the members of each row's group")


def roster_columns(table: Table, columns: Sequence[int]) -> Draft:
    """A column is a group, with its members below its heading."""
    cells = table.cells[:, list(columns)]
    rows, labels = np.nonzero(table.filled[:, list(columns)])
    members = cells[rows, labels]
    return _memberships(
        table,
        members,
        labels.astype(np.int32),
        members,
        "linked the members of each column's group",
    )


def _listed(table: Table, columns: Sequence[int], known: Flags) -> tuple[Ints, Ints]:
    """Each name in these columns, with its row. A lone column is split into its names."""
    rows, places = np.nonzero(table.filled[:, list(columns)])
    codes = table.cells[:, list(columns)][rows, places]
    if len(columns) == 1:
        split = lists.split_cells(table, codes, known)
        rows = np.repeat(rows, list(map(len, split)))
        codes = table.grid.encode(name for names in split for name in names)
    named = table.grid.keys[codes] != BLANK
    return rows[named].astype(np.int32), codes[named]


def _identities(table: Table, ids: int, names: int) -> list[str]:
    texts = (table.grid.text(table.cells[:, column]) for column in (ids, names))
    return [(key.lower() if "@" in key else key) or name for key, name in zip(*texts, strict=True)]


def _is_mark(table: Table) -> Flags:
    def is_mark(text: str) -> bool:
        if kind_of(text) in ("whole", "number"):
            return any(digit in "123456789" for digit in text.lower().partition("e")[0])
        return text.lower() not in _NO_LINK

    return np.array(list(map(is_mark, table.grid.texts))) & (table.grid.keys != BLANK)


def _by_group(people: Ints, labels: Ints) -> list[set[int]]:
    members: dict[int, set[int]] = {}
    for person, label in zip(people.tolist(), labels.tolist(), strict=True):
        members.setdefault(label, set()).add(person)
    return list(members.values())


def _memberships(table: Table, people: Ints, labels: Ints, everyone: Ints, note: str) -> Draft:
    named = table.grid.keys[people] != BLANK
    names, nodes, notes = _people(table, people[named], everyone)
    return Draft(names, cliques(_by_group(nodes, labels[named])), [*table.notes, note, *notes])


def _draft(table: Table, links: Ints, alone: Ints, notes: list[str]) -> Draft:
    names, nodes, more = _people(table, links.ravel(), alone)
    return Draft(names, nodes, [*table.notes, *notes, *more])


def _people(table: Table, codes: Ints, others: Ints) -> tuple[list[str], Ints, list[str]]:
    """The names in `codes` and `others`, and the person of each of `codes`."""
    others = others[~table.grid.present(codes)[table.grid.keys[others]]]
    names, nodes, merged = table.grid.spellings(np.concatenate([codes, others]))
    notes = [f"merged {count(merged, 'other spelling')}"] if merged else []
    if PLACEHOLDER.search("\n".join(names).casefold()):
        for person in [i for i, name in enumerate(names) if is_placeholder(name)]:
            later = np.flatnonzero(nodes == person)[1:]
            nodes[later] = len(names) + np.arange(len(later))
            names += [names[person]] * len(later)
    return names, nodes[: len(codes)], notes


def _filled_down(table: Table, ends: Ints) -> Ints:
    """Repeat a first cell that heads a block of rows, as merged cells leave it."""
    first, second = (table.grid.keys[column] != BLANK for column in ends.T)
    gaps = ~first & second
    heads = ends[first, 0]
    if (
        gaps.sum() <= _FEW * len(ends)
        or not first[0]
        or table.grid.present(heads).sum() < len(heads)
    ):
        return ends
    source = np.maximum.accumulate(np.where(first, np.arange(len(ends)), 0))
    return np.column_stack([np.where(gaps, ends[source, 0], ends[:, 0]), ends[:, 1]])


def _without_footer(table: Table, ends: Ints) -> tuple[Ints, list[str]]:
    """Drop last rows such as `Total, 90`, in which no one comes again and one cell is no name."""
    grid, is_footer = table.grid, np.zeros(len(ends), np.bool_)
    if grid.kind(ends[:, 1]) == "text":
        earlier = grid.present(ends[:-_FOOTER_ROWS])
        for row in range(max(len(ends) - _FOOTER_ROWS, 1), len(ends)):
            texts = grid.text(ends[row])
            odd = all(texts) and any(kind_of(text) in ("whole", "number", "date") for text in texts)
            is_footer[row] = odd and not earlier[grid.keys[ends[row]]].any()
    skipped = int(is_footer.sum())
    return (
        (ends[~is_footer], [f"skipped {count(skipped, 'row')} below the table"])
        if skipped
        else (ends, [])
    )


def _refuse_spilled_names(table: Table, chosen: list[int]) -> None:
    """A few rows with a cell too many mean that a name held the separator and had no quotes."""
    last = table.width - 1
    if last in chosen or table.titles[last] or table.kinds[last] != "text":
        return
    spilled = table.filled[:, last]
    if 0 < spilled.sum() <= _FEW * len(spilled):
        known = table.grid.present(table.cells[~spilled][:, chosen])
        if (odd := spilled & ~known[table.keys[:, chosen]].all(axis=1)).any():
            raise HidemeError(
                f"row {table.lines[odd][0]} has more cells than the others. "
                'Put a name that holds a comma in quotes, as in "Okonta, Jr.".'
            )
