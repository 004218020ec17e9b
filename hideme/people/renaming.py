"""Guess what the people who are missing from a newer graph are called there."""

import re
from collections.abc import Collection, Iterable

from hideme.people.names import Name, fold
from hideme.people.network import Network

_CANDIDATES = 25
_LIKE_ENOUGH = 80


def likely_new_names(
    network: Network, named: Iterable[Name], group: Collection[Name]
) -> dict[Name, Name]:
    """For those of `named` who are missing, someone of a like name who is not named already.

    A member's double must also know another member, or another member's double.
    """
    missing = [name for name in dict.fromkeys(named) if not network.knows(name)]
    taken = {network.spelling(name) for name in named if network.knows(name)}
    members = {network.spelling(name) for name in group if network.knows(name)}
    doubles = {
        old: [
            new
            for new in network.search(str(old), _CANDIDATES)
            if new not in taken and _are_alike(fold(str(old)), fold(str(new)))
        ]
        for old in missing
    }
    guesses: dict[Name, Name] = {}
    for old, candidates in doubles.items():
        peers = members.union(*(doubles[n] for n in missing if n != old and n in group))
        for new in candidates:
            fits = old not in group or len(group) == 1 or _knows_any(network, new, peers)
            if fits and new not in guesses.values():
                guesses[old] = new
                break
    return guesses


def _knows_any(network: Network, person: Name, others: Iterable[Name]) -> bool:
    return not network.nodes(others).isdisjoint(network.graph.neighbours(network.node(person)))


def _are_alike(old: str, new: str) -> bool:
    """A small change of spelling, words gained or lost, or another surname."""
    from rapidfuzz import fuzz

    if not set(re.findall(r"\d+", old)) <= set(re.findall(r"\d+", new)):  # P12 is not P13.
        return False
    before, after = (re.findall(r"[^\W\d_]+|\d+", name) for name in (old, new))
    is_part = set(before) <= set(after) or set(after) <= set(before)
    same_first_word = before[:1] == after[:1]
    return is_part or same_first_word or fuzz.ratio(old, new) >= _LIKE_ENOUGH
