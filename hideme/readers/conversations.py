"""What message exports and mailboxes share: everyone in one conversation is linked."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from hideme.names import count
from hideme.notes import Note
from hideme.readers.draft import Draft, cliques, favourite
from hideme.readers.limits import LARGEST_CONVERSATION, MAX_PEOPLE, within

Conversation = dict[str, str]
"""From what identifies each participant to the name shown for them, which may be empty."""


def link_participants(conversations: Iterable[Conversation], noun: str, tagged: bool) -> Draft:
    """`tagged` says that the identities are fit to tell namesakes apart in reports."""
    number: dict[str, int] = {}
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    groups, read, ignored = set(), 0, 0
    for people in conversations:
        if len(people) > LARGEST_CONVERSATION:
            ignored += 1
        elif len(people) > 1:
            read += 1
            groups.add(frozenset(number.setdefault(key, len(number)) for key in people))
            within(len(number), MAX_PEOPLE, "people")
            for key, name in people.items():
                spellings[key][name] += bool(name)
    names = [favourite(spellings[key]) or key for key in number]
    notes = [Note(f"linked the people in each of {count(read, noun)}", routine=True)]
    if ignored:
        notes.append(Note(f"ignored {ignored:,} with over {LARGEST_CONVERSATION} people"))
    return Draft(names, cliques(groups), notes, list(number) if tagged else ())
