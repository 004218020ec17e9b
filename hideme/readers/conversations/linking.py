"""What message exports and mailboxes share: everyone in one conversation is linked."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hideme.people.names import count
from hideme.people.notes import Note
from hideme.readers.draft import Draft, Group, cliques, counted_cliques
from hideme.readers.limits import (
    LARGEST_LINKING_CONVERSATION,
    LARGEST_SMALL_CONVERSATION,
    MAX_PEOPLE,
    within,
)


class Talk(NamedTuple):
    """A conversation whose members are whatever identifies them in the file."""

    title: str | None
    members: frozenset[str]


def link_members(
    names: Mapping[str, str], talks: Sequence[Talk], times: Sequence[int] = ()
) -> Draft:
    """`names` has everyone in the file, by what identifies them.

    `times` says how often each of the talks, all different, took place, and gives the weights.
    """
    within(len(names), MAX_PEOPLE, "people")
    number = {key: node for node, key in enumerate(names)}
    groups = [
        Group(title, frozenset(map(number.__getitem__, keys)), makes_links(len(keys), len(names)))
        for title, keys in talks
    ]
    has_groups = any(len(group.members) > 2 for group in groups)
    draft = Draft(list(names.values()), [], conversations=groups, has_groups=has_groups)
    if times:
        counted = zip(groups, times, strict=True)
        linking = {frozenset(group.members): n for group, n in counted if group.makes_links}
        draft.links, draft.weights = counted_cliques(linking)
    else:
        draft.links = cliques({group.members for group in groups if group.makes_links})
    return draft


def makes_links(n_members: int, n_people: int) -> bool:
    """Linking a huge conversation, or one of nearly everyone, would blind the detectors."""
    holds_most = n_members > LARGEST_SMALL_CONVERSATION and 2 * n_members > n_people
    return not holds_most and n_members <= LARGEST_LINKING_CONVERSATION


def too_large_note(group: Group) -> Note:
    words = f"has {count(len(group.members), 'person', 'people')}, too many to make links"
    if group.title is None:
        return Note(f"a conversation without a title {words}")
    return Note(f"the conversation {{}} {words}", repr(group.title))
