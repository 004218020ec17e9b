"""Which addresses in a mailbox are its owner's."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from hideme.people.names import fold, listing
from hideme.people.notes import Note
from hideme.readers.conversations.mailheaders import Mail


@dataclass(frozen=True)
class Owner:
    mailboxes: list[str] = field(default_factory=list)
    """Those that are surely the owner's, the most used first."""
    doubted: list[str] = field(default_factory=list)

    def notes(self, spellings: Mapping[str, str]) -> list[Note]:
        notes = []
        sure = [spellings[mailbox] for mailbox in self.mailboxes]
        if len(sure) > 1:
            notes.append(Note("took {} for one person, the mailbox's owner", listing(sure, 5)))
        if self.doubted:
            doubted = [spellings[mailbox] for mailbox in self.doubted]
            words = "the mailbox's owner may also be {}; if so, say it as in --same {}={}"
            notes.append(Note(words, listing(doubted, 5, "or"), sure[0], doubted[0]))
        return notes


def find_owner(mails: Counter[Mail], names: Mapping[str, str], lists: Collection[str]) -> Owner:
    """Mail is delivered to the owner's addresses, and sent from them.

    A file can also join the mail of several people. So such an address is taken for the owner's
    only if it bears the owner's name, or has no name and never writes from elsewhere.
    """
    uses, writers = Counter[str](), set()
    for mail, times in mails.items():
        for address in mail.delivered_to[: 1 if mail.lists else None]:
            uses[address.mailbox] += times
        if mail.sender and mail.is_sent:
            uses[mail.sender.mailbox] += times
        elif mail.sender:
            writers.add(mail.sender.mailbox)
    used = sorted(uses.keys() - lists, key=lambda mailbox: (-uses[mailbox], mailbox))
    if not used:
        return Owner()
    named = (names[each] for each in used if names[each])
    name = fold(names[used[0]] if used[0] in writers else next(named, ""))
    namesakes = [each for each in names if name and fold(names[each]) == name]
    unnamed = {each for each in used if not names[each] and each not in writers}
    sure = [each for each in used if each in namesakes or each in unnamed] or used[:1]
    forwarding = _named_in_place_of(set(sure), mails)
    sure += [each for each in namesakes if each in forwarding and each not in sure]
    silent = [each for each, _ in forwarding.most_common() if each not in writers]
    doubted = dict.fromkeys([*used, *namesakes, *silent[:3]])
    return Owner(sure, [each for each in doubted if each not in sure and each not in lists])


def _named_in_place_of(owner: set[str], mails: Counter[Mail]) -> Counter[str]:
    """The recipients of mails that reached the owner without naming them: some may forward."""
    found = Counter[str]()
    for mail, times in mails.items():
        if mail.delivered_to and mail.delivered_to[0].mailbox in owner and not mail.lists:
            recipients = [each.mailbox for each in mail.recipients]
            if owner.isdisjoint(recipients):
                found.update(dict.fromkeys(recipients, times))
    return found
