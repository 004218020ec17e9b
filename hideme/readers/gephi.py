"""Gephi's two tables: links between ids, and the names that the ids stand for."""

import re
from collections.abc import Hashable
from dataclasses import replace

from hideme.names import fold, tidy
from hideme.readers.draft import Draft

_LINKS = re.compile("edge|link", re.IGNORECASE)


def names_links(name: str) -> bool:
    return bool(_LINKS.search(name))


def is_partner(links_name: str, other_name: str) -> bool:
    """Whether `other_name` is the node table of a file or sheet called `links_name`."""
    return names_links(links_name) and fold(_LINKS.sub("node", links_name)) == fold(other_name)


def with_labels(draft: Draft, rows: list[list[str]]) -> Draft:
    """Show the people by the labels in the rows of a node table, if it is one for these links."""
    start = next((i for i, row in enumerate(rows[:30]) if "id" in map(fold, row)), None)
    if start is None:
        return draft
    titles = list(map(fold, rows[start]))
    name = titles.index(next(title for title in ("label", "name", "id") if title in titles))
    padded = (row + [""] * len(titles) for row in rows[start + 1 :])
    labels: dict[Hashable, object] = {tidy(row[titles.index("id")]): row[name] for row in padded}
    labels.pop("", None)
    if 2 * len(labels.keys() & draft.names) < len(draft.names):
        return draft
    labelled = Draft.of_ids(labels, draft.named_links())
    return replace(labelled, notes=[*draft.notes, "names from the node table", *labelled.notes])
