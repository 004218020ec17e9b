"""What every reader produces, and the last steps that they share."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from hideme.people.names import count, fold, tidy
from hideme.people.network import Conversation, Network
from hideme.people.notes import Note, weightless_notes
from hideme.readers.limits import MAX_LINKS, MAX_NAME_LENGTH, MAX_PEOPLE, within
from hideme_detectors.core.graph import Graph
from hideme_detectors.errors import HidemeError

ONLY_CONTACTS = (
    "it lists only your own contacts, with no links between them, and groups show only in who knows"
    " whom. A Messenger or Instagram message export, a mailbox (mbox), or a table with a row for"
    " each two people who know each other would work."
)
SEVERAL_GRAPHS = "it holds several graphs. Save the one that you mean in a file of its own."

_SERVICES = "facebook|instagram|messenger|linkedin"
_USERS = (
    "user|member|nutzer(?:in)?|benutzer|gebruiker|användare|utilisateur|usu[aá]ri[oa]|utente"
    "|użytkownik"
)
PLACEHOLDER = re.compile(
    rf"(?:{_SERVICES}|deleted|unknown|deactivated)[ _-]?(?:{_USERS}|account)"
    rf"|(?:{_USERS}) (?:d[eio] |d')?(?:{_SERVICES})a?"
    r"|\[deleted\]|\[removed\]|gelöschtes konto|compte supprimé|cuenta eliminada"
)
"""What services show for any deleted account, in folded spelling."""


WEIGHT_KEYS = ("weight", "value")
"""What graph formats call a link's weight. The first that a link has counts."""

Pair = tuple[Hashable, Hashable]


class Group(NamedTuple):
    """A conversation whose members are still positions in a draft's `names`."""

    title: str | None
    members: Collection[int]
    makes_links: bool


@dataclass
class Draft:
    names: list[str]
    """One for each person. Namesakes are told apart by `tags` when the draft is finished."""
    links: ArrayLike
    """Pairs of positions in `names`."""
    notes: list[Note] = field(default_factory=list)
    tags: Sequence[object] = ()
    in_order: bool = False
    """Whether the file lists its people, so that their order is its own."""
    other_files: list[Path] = field(default_factory=list)
    conversations: Sequence[Group] = ()
    has_groups: bool = False
    """Whether three or more people talk together, so that it is no mere list of contacts."""
    addresses: Mapping[str, int] = field(default_factory=dict)
    """The position in `names` of each mailbox's holder."""

    @classmethod
    def of_ids(
        cls,
        labels: Mapping[Hashable, object],
        links: Iterable[Pair],
        weightless: Collection[Pair] = (),
    ) -> Self:
        """From a file that gives each person an id, and perhaps a label to show in its place.

        The `weightless` pairs have weight 0: they are people, but not linked.
        """
        ends = list(chain.from_iterable(links))
        if weightless and not ends:
            raise HidemeError("all its links have weight 0, which is no link.")
        named = dict.fromkeys(chain(ends, *weightless))
        meant = _meant_ids(labels, [end for end in named if end not in labels])
        ids = list(dict.fromkeys([*labels, *meant.values()]))
        number = {key: node for node, key in enumerate(ids)}
        number |= {end: number[key] for end, key in meant.items()}
        notes = weightless_notes(len(weightless))
        if labels and (unlisted := len(ids) - len(labels)):
            notes.append(Note(f"{count(unlisted, 'person', 'people')} named in links only"))
        names = [_shown(key, labels.get(key)) for key in ids]
        return cls(names, list(map(number.__getitem__, ends)), notes, ids, in_order=True)

    def named_links(self) -> list[tuple[Hashable, Hashable]]:
        return [(self.names[a], self.names[b]) for a, b in np.reshape(self.links, (-1, 2)).tolist()]

    def finish(self) -> Network:
        links = np.asarray(self.links, np.int32).reshape(-1, 2)
        within(len(self.names), MAX_PEOPLE, "people")
        within(len(links), MAX_LINKS, "links")
        within(max(map(len, self.names), default=0), MAX_NAME_LENGTH, "characters in a name")
        names, notes = self._distinct_names()
        order = self._order(names)
        place = np.empty(len(names), np.int32)
        place[order] = np.arange(len(names))
        graph = Graph.from_links(place[links], len(names))
        if graph.n_links == 0 and all(group.makes_links for group in self.conversations):
            raise HidemeError("it has no links between people.")
        loops = int(np.count_nonzero(links[:, 0] == links[:, 1]))
        if repeats := len(links) - loops - graph.n_links:
            notes.append(Note(f"merged {count(repeats, 'repeated link')}", routine=True))
        if loops:
            notes.append(Note(f"dropped {count(loops, 'self-link')}", routine=True))
        conversations = tuple(
            Conversation(title, tuple(sorted(names[i] for i in members)), makes_links)
            for title, members, makes_links in self.conversations
        )
        people = [names[i] for i in order]
        return Network(people, graph, notes=(*self.notes, *notes), conversations=conversations)

    def names_by_address(self) -> dict[str, str]:
        """Who holds each mailbox, by their name in the finished network."""
        names = self._distinct_names()[0] if self.addresses else []
        return {address: names[position] for address, position in self.addresses.items()}

    def _order(self, names: list[str]) -> Sequence[int]:
        """Sorted where the file has no order of its own, so that moving rows changes nothing."""
        if all(map(str.isdecimal, names)):
            return sorted(range(len(names)), key=list(map(int, names)).__getitem__)
        if self.in_order:
            return range(len(names))
        return sorted(range(len(names)), key=names.__getitem__)

    def _distinct_names(self) -> tuple[list[str], list[Note]]:
        names, taken = list(self.names), set(self.names)
        if len(taken) == len(names):
            return names, []
        uses, seen = Counter(names), Counter[str]()
        for i, name in enumerate(self.names):
            if uses[name] > 1:
                seen[name] += 1
                tag = self.tags[i] if self.tags and self.tags[i] != "" else seen[name]
                names[i] = tidy(f"{name} ({tag})")
                while names[i] in taken:
                    names[i] += "+"
                taken.add(names[i])
        return names, [Note(f"kept {count(seen.total(), 'namesake')} apart")]


def _meant_ids(listed: Iterable[Hashable], unknown: list[Hashable]) -> dict[Hashable, Hashable]:
    """An id that was typed a little differently is still that person. Others are new people."""
    alike = defaultdict(list)
    for key in listed if unknown else ():
        alike[fold(str(key))].append(key)
    meant: dict[Hashable, Hashable] = {}
    new: dict[str, Hashable] = {}
    for key in unknown:
        if not (spelling := fold(str(key))):
            raise HidemeError("one of its links has an empty end.")
        twins = alike[spelling]
        meant[key] = twins[0] if len(twins) == 1 else new.setdefault(tidy(str(key)), key)
    return meant


def _shown(key: Hashable, label: object) -> str:
    return tidy("" if label is None else str(label)) or tidy(str(key))


def is_zero(weight: Any) -> bool:
    """Whether a weight, as a number or as text, says that there is no link."""
    try:
        return weight is not None and float(weight) == 0
    except (ValueError, TypeError, OverflowError):
        return False


def is_placeholder(name: str) -> bool:
    return bool(PLACEHOLDER.fullmatch(fold(name)))


def cliques(groups: Collection[Collection[int]]) -> ArrayLike:
    """A link between each two members of each group, without repeats."""
    within(sum(len(group) * (len(group) - 1) // 2 for group in groups), MAX_LINKS, "links")
    pairs = [np.empty(0, np.int64)]
    for size, alike in groupby(sorted(groups, key=len), len):
        members = np.array(list(map(sorted, alike)), np.int64)
        first, second = np.triu_indices(size, 1)
        pairs.append((members[:, first] << 32 | members[:, second]).ravel())
    return np.column_stack(np.divmod(np.unique(np.concatenate(pairs)), 2**32))


def favourite(spellings: Counter[str]) -> str:
    """The most frequent spelling. On a tie, one in mixed case."""
    return min(
        spellings, key=lambda name: (-spellings[name], name.islower() or name.isupper(), name)
    )
