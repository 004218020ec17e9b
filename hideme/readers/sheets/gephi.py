"""Gephi's two tables: links between ids, and the names that the ids stand for."""

import re
from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from hideme.people.names import fold, tidy
from hideme.people.notes import Note
from hideme.readers.draft import Draft
from hideme.readers.freetext import chatcells
from hideme.readers.tables import headings

_LINKS = re.compile("edge|link", re.IGNORECASE)
_ID_WORDS = {"id", "ids", "nodeid", "key"}
_NUMBER_WORDS = {"node", "vertex", "no", "nr", "number", "index", "code"}


def names_links(name: str) -> bool:
    return bool(_LINKS.search(name))


def is_partner(links_name: str, other_name: str) -> bool:
    """Whether `other_name` is the node table of a file or sheet called `links_name`."""
    twins = (fold(_LINKS.sub(word, links_name)) for word in ("node", "vertice"))
    return names_links(links_name) and fold(other_name) in twins


def with_labels(draft: Draft, rows: list[list[str]]) -> Draft:
    """Show the people by the labels in the rows of a node table, if it is one for these links."""
    are_numbers = all(map(str.isdecimal, draft.names))
    start = next((i for i, row in enumerate(rows[:30]) if _keys(row, are_numbers)), None)
    if start is None:
        return draft
    titles = rows[start]
    padded = [row + [""] * len(titles) for row in rows[start + 1 :]]
    columns = [[tidy(row[c]) for row in padded] for c in range(len(titles))]
    linked = set(draft.names)
    key = max(_keys(titles, are_numbers), key=lambda c: len(linked.intersection(columns[c])))
    if 2 * len(linked.intersection(columns[key])) < len(linked):
        return draft
    labels: dict[Hashable, object] = dict(
        zip(columns[key], _names(titles, columns, key), strict=True)
    )
    labels.pop("", None)
    # Those whose links all weigh 0 are people too, listed or not.
    unlinked = linked.difference(draft.names[node] for node in np.unique(draft.links).tolist())
    labels |= dict.fromkeys(sorted(unlinked.difference(labels)))
    labelled = Draft.of_ids(labels, draft.named_links())
    how = Note("names from the node table", routine=True)
    notes = [*draft.notes, how, *labelled.notes]
    return replace(
        draft,
        names=labelled.names,
        links=labelled.links,
        tags=labelled.tags,
        in_order=True,
        notes=notes,
    )


def _keys(titles: list[str], are_numbers: bool) -> list[int]:
    """The columns whose headings say that they hold what the links call people."""
    words = _ID_WORDS | _NUMBER_WORDS if are_numbers else _ID_WORDS
    return [c for c, title in enumerate(titles) if words.intersection(headings.words(title)[-1:])]


def _names(titles: list[str], columns: list[list[str]], key: int) -> list[str]:
    """The best column of names, or else the keys themselves."""
    said = ["".join(headings.words(title)) for title in titles]
    filled = [c for c, cells in enumerate(columns) if c != key and any(cells)]
    if plain := [c for word in ("label", "name") for c in filled if said[c] == word]:
        return columns[plain[0]]
    if {"firstname", "lastname"} <= set(said):
        parts = (columns[said.index(word)] for word in ("firstname", "lastname"))
        return list(map(" ".join, zip(*parts, strict=True)))
    named = (
        c
        for c in filled
        if headings.role(titles[c]) == "person" or said[c].endswith(("name", "label"))
    )
    varied = (c for c in named if 2 * len(set(columns[c])) > len(columns[c]))
    return columns[next((c for c in varied if chatcells.share(columns[c][:200]) < 0.5), key)]
